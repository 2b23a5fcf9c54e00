"""Amounts that may be rolled, such as damage of `4` or `2d6-1`."""

from dataclasses import dataclass
from functools import lru_cache
from math import floor

from rulewright.chance import Dice, Distribution, TracedDice
from rulewright.kit.audience import Audience
from rulewright.kit.inputs import Text
from rulewright.kit.odds import Tone
from rulewright.kit.scene import Scene
from rulewright.kit.view import View
from rulewright.notation import TABLE_BUDGET, Expression, parse

MAX_AMOUNT = 1_000_000


@dataclass(frozen=True, eq=False)
class Amount(Text):
    """An input for dice, or for a number, which a program may send as one."""

    def read(self, value: object, view: View | None) -> str:
        """Return the amount as text."""
        return super().read(str(value) if isinstance(value, int) else value, view)


def draw_amount(dice: Dice, amount: str) -> int:
    """Roll an amount in a rule. It rounds down, and stops at 0 so that a blow is never a cure."""
    return dice.draw(_points(amount))


def roll_amount(scene: Scene, amount: str, unit: str, *, seen: Audience, known: Audience) -> int:
    """Roll an amount at the table, and return what stands after any overruling.

    The total is logged for `seen`, as in "7 damage". The dice would give the formula away, so go to `known`.
    """
    with scene.rolling(seen=known, known=known, secret=known) as dice:
        rolled = draw_amount(dice, amount)
    return overrule_amount(scene, rolled, unit, seen=seen, known=known)


def overrule_amount(scene: Scene, rolled: int, unit: str, *, seen: Audience, known: Audience) -> int:
    """Log a total that has been rolled, and return what stands after any overruling."""
    total = _clamp(int(scene.overrule(str(rolled), ())))
    scene.conclude(seen, str(total), Tone.PLAIN, f"{total:,} {unit}")
    if total != rolled:
        scene.write(known, "note", f"The referee overrules the dice, which said: {rolled}.")
    return total


@dataclass(frozen=True, eq=False)
class _Points:
    """An expression whose totals are whole points. The solver draws it in one step."""

    expression: Expression

    def roll(self, dice: TracedDice, /) -> int:
        return _clamp(floor(self.expression.roll(dice)))

    def odds(self) -> Distribution[int]:
        return self.expression.odds(budget=TABLE_BUDGET).map(lambda total: _clamp(floor(total)))


@lru_cache(maxsize=1024)
def _points(amount: str) -> _Points:
    return _Points(parse(amount))


def _clamp(points: int) -> int:
    return max(0, min(points, MAX_AMOUNT))
