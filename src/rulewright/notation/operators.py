"""What each operator and function means. Rolling and odds both read these tables."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import cast

Number = int | Fraction


def simplest(number: Number) -> Number:
    """A whole number as an `int`, however it was reached."""
    return number.numerator if number.denominator == 1 else number


COMPARISONS: dict[str, Callable[[Number, Number], Number]] = {
    "==": lambda a, b: int(a == b),
    "!=": lambda a, b: int(a != b),
    "<": lambda a, b: int(a < b),
    "<=": lambda a, b: int(a <= b),
    ">": lambda a, b: int(a > b),
    ">=": lambda a, b: int(a >= b),
}

BINARY: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "and": lambda a, b: int(a != 0 and b != 0),
    "or": lambda a, b: int(a != 0 or b != 0),
    "min": min,
    "max": max,
    **COMPARISONS,
}

UNARY: dict[str, Callable[[Number], Number]] = {
    "+": lambda a: a,
    "-": lambda a: -a,
    "not": lambda a: int(a == 0),
    "abs": cast("Callable[[Number], Number]", abs),
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda a: (2 * a + 1) // 2,
}
