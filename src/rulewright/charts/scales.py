"""Round numbers for an axis."""

from decimal import Context, Decimal
from fractions import Fraction
from itertools import count, pairwise
from math import ceil, floor

Number = int | Fraction

LETTER = 8
"""About how many pixels wide one is."""


def round_step(least: Fraction) -> Number:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    first = (Decimal(least.numerator) / least.denominator).adjusted()
    steps = (digit * Fraction(10) ** power for power in count(first) for digit in (1, 2, 5))
    step = next(step for step in steps if step >= least)
    return int(step) if step >= 1 else step


def written(number: Number) -> str:
    """A number as `12`, `0.015`, `3e+40` or `1/3`. Rounding would put a label in the wrong place."""
    digits = Context(prec=number.numerator.bit_length() + number.denominator.bit_length())
    value = digits.normalize(digits.divide(number.numerator, number.denominator))
    if value != number:
        return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}"
    plain = f"{value:f}"
    return plain if len(plain) < 8 else min(plain, f"{value:e}", key=len)


def ticks(low: Number, high: Number, pixels: float, *, whole: bool) -> list[Number]:
    """As many round numbers from `low` to `high` as can be written along so many `pixels`."""
    if low == high:
        return [low]
    step = round_step((high - low) * Fraction(3 * LETTER / pixels))
    step = max(step, 1) if whole else step
    while True:
        found = [each * step for each in range(ceil(Fraction(low, step)), floor(Fraction(high, step)) + 1)]
        if len(found) < 2 or apart(found, pixels, high - low):
            return found
        step = round_step(step * Fraction(3, 2))


def apart(numbers: list[Number], pixels: float, span: Number) -> bool:
    """Whether labels at these rising numbers keep apart, where `span` takes so many `pixels`."""
    need = LETTER * (max(len(written(each)) for each in numbers) + 1.5)
    return all(Fraction(b - a, span) * pixels >= need for a, b in pairwise(numbers))
