"""Attacks a round, and a referee's own table for them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rulewright import InputError
from rulewright.kit import Choice, Number, Text, fold, quoted

RATES = {rate: Fraction(rate) for rate in ("1/2", "1", "3/2", "2", "5/2", "3", "4", "5", "6")}
DIVIDE = "divide"


@dataclass(frozen=True, eq=False)
class Rate(Choice[str]):
    """An input for attacks a round."""

    def read(self, value: object, view: Any) -> str:
        """Return the rate, which may be as the books print it, `2/1`, or as a spreadsheet does, `1.5`."""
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
        """What may be typed, for a refusal."""
        return f"{DIVIDE}, or a table such as 3/2=7, 2=5"

    def read(self, value: object, view: Any) -> str:
        """Return the table in its standard form."""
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
    """Return the TUs between attacks at a rate, if the referee's table has it."""
    gaps = (pair.partition("=") for pair in table.split(", "))
    return next((int(gap) for listed, _, gap in gaps if listed == rate), None)
