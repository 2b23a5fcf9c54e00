"""The fields that several of ICON's tests, tools and commands share."""

from typing import Annotated

from rulewright.kit import Character, Number, Switch, Text, Who
from rulewright.systems.icon.files.phrases import COURAGE_SPENT, POOL, SKILL
from rulewright.systems.icon.rules.checks import DIFFICULTIES, HINDRANCES
from rulewright.systems.icon.rules.combat import RANGES

IMMEDIATE = Switch("Immediate", rare=True, help="It takes no time, so it is not one of the round’s actions.")

Courage = Annotated[int, COURAGE_SPENT]
Range = Annotated[int, Number("Range", 0, 99, RANGES, help="Or its difficulty.")]
Pool = Annotated[int, POOL]
SkillLevel = Annotated[int, SKILL]
Difficulty = Annotated[int, Number("Difficulty", 0, 99, DIFFICULTIES, opposing=True, reference="reference")]
Resistance = Annotated[int, Number("Resistance", 1, 999, help="Fitness + Vitality + armour.")]
Total = Annotated[int, Number("Total", 1, 999, help="What the results must add up to.")]
Tries = Annotated[int, Number("Tries", 1, 20, help="How often each may roll.")]

PoorVisibility = Annotated[bool, Switch(HINDRANCES["poor_visibility"], rare=True)]
OffHand = Annotated[bool, Switch(HINDRANCES["off_hand"], rare=True)]
ZeroGravity = Annotated[bool, Switch(HINDRANCES["zero_gravity"], rare=True)]
Immediate = Annotated[bool, IMMEDIATE]

Own = Annotated[Character, Who("Who", own=True)]
Purchase = Annotated[
    str, Text("Buy", 400, help="As a sheet has it: Dodge 2, Security (Alarms) 1 (2), Logic +1, Ally.")
]
Remark = Annotated[str, Text("Remark", 200, rare=True)]
Reason = Annotated[str, Text("What for", 200)]
CallOff = Annotated[bool, Switch("Call off open attacks and dodges")]


def remarked(title: str, remark: str) -> str:
    """Return a title with the sender's remark, if they made one."""
    return f"{title} ({remark})" if remark else title
