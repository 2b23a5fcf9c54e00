"""The fields that several actions share."""

from typing import Annotated

from rulewright.kit import Character, Choice, Number, Text, Who
from rulewright.systems.timelord.rules.abilities import COMMON, SPECIAL
from rulewright.systems.timelord.rules.items import ORDINARY

Own = Annotated[Character, Who("Who", own=True)]
ItemName = Annotated[str, Text("Item", 200)]
Purchase = Annotated[
    str,
    Text(
        "Item",
        200,
        suggestions=lambda view: sorted(ORDINARY),
        help="Such as sword, or whip (blunt, Wounds 2).",
    ),
]
SpecialAbility = Annotated[str, Text("Special ability", 60, suggestions=lambda view: list(SPECIAL))]
Under = Annotated[
    str | None,
    Choice("Under", dict(zip(COMMON, COMMON, strict=True)), help="For one that is not on the list."),
]
Unrelated = Annotated[
    int,
    Number(
        "Unrelated", 0, 20, help="What the referee adds if the adventures did not teach it.", opposing=True
    ),
]
