"""The fields that several actions share."""

from typing import Annotated

from rulewright.kit import Amount, Character, Who
from rulewright.systems.tugs.files.entries import NAME

Own = Annotated[Character, Who("Who", own=True)]
Anyone = Annotated[Character, Who("Who", own=False)]
Name = Annotated[str, NAME]
Points = Annotated[str, Amount("Points", 200, help="A number, or dice such as 2d6-1.")]
