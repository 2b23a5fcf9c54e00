"""The values that cards and commands share, among them amounts that may be rolled."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Annotated

from rulewright.chance import Dice
from rulewright.errors import InputError
from rulewright.kit import Choice, Number, Text, View
from rulewright.kit.inputs import whole_number
from rulewright.kit.names import fold, quoted
from rulewright.notation import NotationError, parse

LAST_TU = 10**7
MOST = 100_000
"""Of hit points, damage or rounds."""
RATES = {rate: Fraction(rate) for rate in ("1/2", "1", "3/2", "2", "5/2", "3", "4", "5", "6")}
DIVIDE = "divide"

_BUDGET = 0.02
"""Seconds for an amount's odds, which are found as it is read: enough for 100d6."""


@dataclass(frozen=True, eq=False)
class Amount(Text):
    """A number or dice, such as `4` or `1d4+1`, in its canonical form."""

    @property
    def accepts(self) -> str:
        return f"a number from 1 to {MOST:,}, or dice such as 1d4+1"

    def read(self, value: object, view: View | None) -> str:
        number = whole_number(value)
        text = super().read(value if number is None else str(number), view)
        text = re.sub(r"(?i)(?<=\d) ?d ?(?=\d)", "d", text)
        # Monster manuals print 1d8 as 1-8, which the dice language would take for a subtraction.
        text = re.sub(r"^1 ?[-–−] ?(\d+)$", r"1d\1", text)
        if re.fullmatch(r"\d+ ?[-–−] ?\d+", text):
            raise InputError(f"{self.label} {text} could be rolled several ways. Write its dice, as in 2d4.")
        try:
            expression = parse(text)
        except NotationError:
            raise self.refusal(value, self.accepts) from None
        if not 1 <= max(expression.odds(budget=_BUDGET).weights) <= MOST:
            raise self.refusal(value, self.accepts)
        return str(expression)


def roll_amount(dice: Dice, amount: str) -> int:
    """Rounded down, and never below 0."""
    return max(floor(dice.draw(parse(amount))), 0)


@lru_cache(maxsize=1024)
def average(amount: str) -> float:
    return float(parse(amount).odds().listed_mean) if amount else 0


@dataclass(frozen=True, eq=False)
class Rate(Choice[str]):
    """Also as the books print it, `2/1`, and as a spreadsheet turns it, `1.5`."""

    def read(self, value: object, view: View | None) -> str:
        text = str(value).replace(" ", "")
        if re.fullmatch(r"\d(/[12]|\.\d)", text):
            text = str(Fraction(text))
        return super().read(text, view)


RATE = Rate("Attacks a round", dict(zip(RATES, RATES, strict=True)), rare=True)


@dataclass(frozen=True, eq=False)
class RateTable(Text):
    """A referee's own TUs between attacks, for any of the rates."""

    @property
    def accepts(self) -> str:
        return f"{DIVIDE}, or a table such as 3/2=7, 2=5"

    def read(self, value: object, view: View | None) -> str:
        text = super().read(value, view)
        if fold(text) in ("", DIVIDE):
            return DIVIDE
        gaps: dict[str, int] = {}
        for pair in filter(None, re.split(r"[\s,;]+", re.sub(r"\s*[=:]\s*", "=", text))):
            typed, equals, gap = pair.partition("=")
            if not equals:
                raise self.refusal(value, self.accepts)
            rate = RATE.read(typed, None)
            if rate in gaps:
                raise InputError(f"The rate {quoted(rate)} is given twice. Keep one.")
            gaps[rate] = Number(f"The TUs for rate {rate}", 1, 1000).read(gap, None)
        return ", ".join(f"{rate}={gaps[rate]}" for rate in RATES if rate in gaps) or DIVIDE


def own_gap(table: str, rate: str) -> int | None:
    """The TUs between attacks at a rate, if the referee's table has it."""
    gaps = (pair.partition("=") for pair in table.split(", "))
    return next((int(gap) for listed, _, gap in gaps if listed == rate), None)


@dataclass(frozen=True, eq=False)
class Unseen(Number):
    """A number that a page sends by itself, so no default form shows it."""

    widget = "none"


SPEED = Number("Speed", 0, 1000, help="For a blow. Bare hands are 5.")
CASTING_TIME = Number("Casting time", 0, MOST, help="For a spell.")
HIT_POINTS = Number("Hit points", 1, MOST)

At = Annotated[int | None, Unseen("The TU that the sender saw", 0, LAST_TU + 100 * MOST)]
