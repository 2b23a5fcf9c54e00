"""The fields that several of ICON's tests, tools and commands share."""

import re
from typing import Annotated

from rulewright.kit import Character, Number, Switch, Text, View, Who
from rulewright.systems.icon.drama import DIFFICULTIES, HINDRANCES, MOST_COURAGE, Hand


class _Amount(Text):
    """Dice, or a plain number of points, which JSON will not have put in quotes."""

    def read(self, value: object, view: View | None) -> str:
        return super().read(str(value) if isinstance(value, int) else value, view)


DAMAGE = _Amount("Damage", 60, help="Points, or dice: 2d6+3.")
IMMEDIATE = Switch("Immediate", rare=True, help="It takes no time, so it is not one of the round’s actions.")
POOL = Number("Pool", 1, 12, help="As many dice as the attribute.")
SKILL = Number("Skill", 0, 20, help="Or the specialization, if it applies.")
COURAGE = Number("Courage", 0, MOST_COURAGE, rare=True, help="Points spent, each worth 1.")

Pool = Annotated[int, POOL]
SkillLevel = Annotated[int, SKILL]
Difficulty = Annotated[int, Number("Difficulty", 0, 99, DIFFICULTIES, opposing=True)]
Resistance = Annotated[int, Number("Resistance", 1, 999, help="Fitness + Vitality + armour.")]
Total = Annotated[int, Number("Total", 1, 999, help="What the results must add up to.")]
Tries = Annotated[int, Number("Tries", 1, 20, help="How often each may roll.")]

PoorVisibility = Annotated[bool, Switch(HINDRANCES["poor_visibility"], rare=True)]
OffHand = Annotated[bool, Switch(HINDRANCES["off_hand"], rare=True)]
ZeroGravity = Annotated[bool, Switch(HINDRANCES["zero_gravity"], rare=True)]
Immediate = Annotated[bool, IMMEDIATE]

Own = Annotated[Character, Who("Who", own=True)]
Reason = Annotated[str, Text("What for", 200)]


def read_numbers(text: str) -> Hand | None:
    """`3+2` is 3 dice and a skill of 2, for someone with no sheet."""
    found = re.fullmatch(r"\s*(\d+) ?(?:d6?)? ?(?:\+ ?(\d+))?\s*", text, re.IGNORECASE)
    return Hand(POOL.read(found[1], None), SKILL.read(found[2] or 0, None)) if found else None
