"""The fields that several actions share."""

from typing import Annotated

from rulewright.kit import Character, Who
from rulewright.systems.tugs.files.entries import NAME

Own = Annotated[Character, Who("Who", own=True)]
Anyone = Annotated[Character, Who("Who", own=False)]
Name = Annotated[str, NAME]
