"""A distribution's figures, written for people."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from rulewright.chance import Distribution
from rulewright.chance.distribution import percent
from rulewright.notation.operators import Number

_LONGEST_DENOMINATOR = 10**15


class Summary(NamedTuple):
    label: str
    mean: str
    deviation: str
    unresolved: str
    """Empty when every outcome is listed."""
    success: str = ""
    """The chance of a 1, where the only other total is 0, as it is for a comparison."""

    def __str__(self) -> str:
        figures = (
            f"success {self.success}" if self.success else f"mean {self.mean}, deviation {self.deviation}"
        )
        return f"{figures}, unresolved {self.unresolved}" if self.unresolved else figures


def summarise(label: str, odds: Distribution[Number], *, is_test: bool) -> Summary:
    """Odds alone cannot tell a test that is certain from a plain 0 or 1."""
    mean, variance, unresolved = odds.mean, odds.variance, odds.unresolved
    return Summary(
        label,
        f"about {decimal(round(odds.listed_mean, 4))}" if mean is None else decimal(mean),
        decimal((Decimal(variance.numerator) / variance.denominator).sqrt()),
        decimal(unresolved) if unresolved else "",
        _success(odds) if odds.weights.keys() == {0, 1} or is_test else "",
    )


def _success(odds: Distribution[Number]) -> str:
    chance = odds.chance(1)
    fraction = "" if odds.unresolved else short_fraction(chance)
    return f"{percent(chance)} ({fraction})" if fraction else percent(chance)


def short_fraction(chance: Fraction) -> str:
    """A probability such as `5/9`, or nothing if it is too long to read or says no more than 0% or 100%."""
    return str(chance) if 1 < chance.denominator < _LONGEST_DENOMINATOR else ""


def decimal(number: Number | Decimal, places: int = 2) -> str:
    """A number for people, with no trailing zeros."""
    value = number if isinstance(number, Decimal) else Decimal(number.numerator) / number.denominator
    if value.adjusted() > 15 or (value and value.adjusted() < -places):
        return f"{value:.3g}"
    return f"{value:.{places}f}".rstrip("0").rstrip(".")
