"""Exact odds, as integer weights over one denominator."""

import operator
from collections.abc import Callable, Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, repeat
from math import lcm
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar, cast

T = TypeVar("T", bound=Hashable, covariant=True)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)

Number: TypeAlias = int | Fraction
Numeric: TypeAlias = "Distribution[Number]"
Operand: TypeAlias = "Distribution[Number] | Number"


class Distribution(Generic[T]):
    """Each outcome has `weights[outcome]` chances in `denominator`.

    Where dice can explode without end the weights fall short of the denominator, by `unresolved`. Then `mean`
    gives the true mean if it is known, and `open_top` says that all that is missing lies above all that is
    listed.

    Operators treat their two sides as independent rolls: `d6 - d6` is not 0.
    """

    __slots__ = ("_mean", "denominator", "open_top", "weights")

    def __init__(
        self,
        weights: Mapping[T, int],
        denominator: int | None = None,
        *,
        mean: Fraction | None = None,
        open_top: bool = False,
    ) -> None:
        self.weights = weights
        self.denominator = sum(weights.values()) if denominator is None else denominator
        self.open_top = open_top
        self._mean = mean

    def chance(self, outcome: Hashable) -> Fraction:
        """The probability of exactly this outcome."""
        return Fraction(self.weights.get(cast("T", outcome), 0), self.denominator)

    def chances(self) -> dict[T, Fraction]:
        """Every outcome with its probability."""
        return {outcome: Fraction(weight, self.denominator) for outcome, weight in self.weights.items()}

    @property
    def unresolved(self) -> Fraction:
        """The probability that the list leaves out, where dice can explode without end."""
        return Fraction(self.denominator - sum(self.weights.values()), self.denominator)

    def at_most(self: Numeric, target: Number) -> Fraction:
        """The probability of `target` or less."""
        weight = sum(weight for outcome, weight in self.weights.items() if outcome <= target)
        return Fraction(weight, self.denominator)

    def at_least(self: Numeric, target: Number) -> Fraction:
        """The probability of `target` or more."""
        weight = sum(weight for outcome, weight in self.weights.items() if outcome >= target)
        return Fraction(weight, self.denominator) + (self.unresolved if weight and self.open_top else 0)

    def quantile(self: Numeric, share: Fraction | float) -> Number:
        """The lowest outcome that `share` of all rolls do not exceed: 0.5 gives the median."""
        outcomes = sorted(self.weights)
        needed = Fraction(share) * self.denominator
        for outcome, weight in zip(
            outcomes, accumulate(map(self.weights.__getitem__, outcomes)), strict=True
        ):
            if weight >= needed:
                return outcome
        raise ValueError(f"The listed outcomes do not make up {share} of all rolls.")

    @property
    def mean(self: Numeric) -> Fraction | None:
        """The exact mean, or None where the list is endless and its mean is not known."""
        return self._mean if self.unresolved else _moment(self.weights, 1)

    @property
    def listed_mean(self: Numeric) -> Fraction:
        """The mean of the outcomes that are listed, which is `mean` when nothing is unresolved."""
        return _moment(self.weights, 1)

    @property
    def variance(self: Numeric) -> Fraction:
        """The variance of the outcomes that are listed."""
        return _moment(self.weights, 2) - self.listed_mean**2

    @property
    def deviation(self: Numeric) -> float:
        """The standard deviation of the outcomes that are listed."""
        variance = self.variance
        return float((Decimal(variance.numerator) / variance.denominator).sqrt())

    def map(self, function: Callable[[T], U]) -> "Distribution[U]":
        """The odds of `function(outcome)`."""
        weights: dict[U, int] = {}
        for outcome, weight in self.weights.items():
            image = function(outcome)
            weights[image] = weights.get(image, 0) + weight
        return Distribution(weights, self.denominator)

    def combine(self, other: "Distribution[U]", function: Callable[[T, U], V]) -> "Distribution[V]":
        """The odds of `function(mine, theirs)`, for one independent roll of each."""
        weights: dict[V, int] = {}
        for mine, my_weight in self.weights.items():
            for theirs, their_weight in other.weights.items():
                image = function(mine, theirs)
                weights[image] = weights.get(image, 0) + my_weight * their_weight
        return Distribution(weights, self.denominator * other.denominator)

    def __add__(self: Numeric, other: Operand) -> Numeric:
        return _linear(operator.add, self, other)

    def __radd__(self: Numeric, other: Number) -> Numeric:
        return _linear(operator.add, other, self)

    def __sub__(self: Numeric, other: Operand) -> Numeric:
        return _linear(operator.sub, self, other)

    def __rsub__(self: Numeric, other: Number) -> Numeric:
        return _linear(operator.sub, other, self)

    def __mul__(self: Numeric, other: Operand) -> Numeric:
        return _linear(operator.mul, self, other)

    def __rmul__(self: Numeric, other: Number) -> Numeric:
        return _linear(operator.mul, other, self)

    def __truediv__(self: Numeric, other: Operand) -> Numeric:
        return self * _lift(other).map(lambda divisor: Fraction(1, divisor))

    def __rtruediv__(self: Numeric, other: Number) -> Numeric:
        return _lift(other) / self

    def __floordiv__(self: Numeric, other: Operand) -> Numeric:
        return self.combine(_lift(other), operator.floordiv)

    def __rfloordiv__(self: Numeric, other: Number) -> Numeric:
        return _lift(other) // self

    def __neg__(self: Numeric) -> Numeric:
        return 0 - self

    def __abs__(self: Numeric) -> Numeric:
        return self.map(lambda outcome: max(outcome, -outcome))

    def __lt__(self: Numeric, other: Operand) -> "Distribution[bool]":
        return _compare(operator.lt, self, other)

    def __le__(self: Numeric, other: Operand) -> "Distribution[bool]":
        return _compare(operator.le, self, other)

    def __gt__(self: Numeric, other: Operand) -> "Distribution[bool]":
        return _compare(operator.gt, self, other)

    def __ge__(self: Numeric, other: Operand) -> "Distribution[bool]":
        return _compare(operator.ge, self, other)

    def equals(self, other: Hashable) -> "Distribution[bool]":
        """The odds that a roll equals `other`: an outcome, or a roll of another distribution."""
        return self.combine(
            other if isinstance(other, Distribution) else Distribution({other: 1}), operator.eq
        )

    def __eq__(self, other: object) -> bool:
        """Whether the two give each outcome the same probability."""
        if not isinstance(other, Distribution):
            return NotImplemented
        return self._possible() == other._possible()

    def __hash__(self) -> int:
        return hash(self._possible())

    def __bool__(self) -> NoReturn:
        raise TypeError("A distribution is neither true nor false. Ask for its .chance(True).")

    def __repr__(self) -> str:
        weights = ", ".join(f"{outcome!r}: {exact(weight)}" for outcome, weight in self.weights.items())
        return f"Distribution({{{weights}}}, {exact(self.denominator)})"

    def _possible(self) -> frozenset[tuple[T, Fraction]]:
        return frozenset((outcome, chance) for outcome, chance in self.chances().items() if chance)


def exact(number: Number) -> str:
    """A number as `7` or `5/9`, even one with more digits than `str` will write."""
    numerator = str(Decimal(number.numerator))
    return numerator if number.denominator == 1 else f"{numerator}/{Decimal(number.denominator)}"


def percent(chance: Fraction, places: int = 1) -> str:
    """A probability as people read it. Only the impossible is `0%`, and only the certain is `100%`."""
    return percent_of(chance.numerator, chance.denominator, places)


def percent_of(weight: int, denominator: int, places: int = 1) -> str:
    """`percent`, for a fraction that would be slow to reduce."""
    if weight in (0, denominator):
        return "100%" if weight else "0%"
    whole = 100 * 10**places
    units = (2 * weight * whole + denominator) // (2 * denominator)
    sign = "<" if units == 0 else ">" if units == whole else ""
    return f"{sign}{Decimal(min(max(units, 1), whole - 1)).scaleb(-places):f}%"


def _moment(weights: Mapping[Number, int], power: int) -> Fraction:
    # Over one denominator, since adding fractions one by one reduces each partial sum.
    grain = lcm(*map(operator.attrgetter("denominator"), weights))
    outcomes = weights if grain == 1 else [int(outcome * grain) for outcome in weights]
    total = sum(map(operator.mul, map(pow, outcomes, repeat(power)), weights.values()))
    return Fraction(total, grain**power * sum(weights.values()))


def _lift(operand: Operand) -> Numeric:
    if isinstance(operand, Distribution):
        return operand
    if isinstance(operand, int | Fraction):
        return Distribution({operand: 1})
    raise TypeError(f"Exact odds need an int, a Fraction or a Distribution, not {type(operand).__name__}.")


def _linear(function: Callable[[Any, Any], Any], left: Operand, right: Operand) -> Numeric:
    """An operator that means pass through, so that a true mean outlives an endless list."""
    left, right = _lift(left), _lift(right)
    result = left.combine(right, function)
    weights = {
        (int(total) if total == int(total) else total): w for total, w in sorted(result.weights.items())
    }
    if not result.unresolved:
        return Distribution(weights, result.denominator)
    means = left.mean, right.mean
    open_top = _rises(function, left, right) or _rises(lambda a, b: function(b, a), right, left)
    return Distribution(
        weights, result.denominator, mean=None if None in means else function(*means), open_top=open_top
    )


def _rises(function: Callable[[Any, Any], Any], roll: Numeric, other: Numeric) -> bool:
    """Whether `other` is a fixed number that keeps the open top of `roll` above all that is listed."""
    fixed = next(iter(other.weights))
    return roll.open_top and other.chance(fixed) == 1 and function(1, fixed) > function(0, fixed)


def _compare(function: Callable[[Any, Any], bool], left: Numeric, right: Operand) -> Distribution[bool]:
    right = _lift(right)
    return _closed(left, right).combine(_closed(right, left), function)


def _closed(roll: Numeric, other: Numeric) -> Numeric:
    """If all that `roll` leaves unlisted is higher than `other` can be, it compares like any such number."""
    top = max(roll.weights)
    if not roll.open_top or other.unresolved or max(other.weights) > top:
        return roll
    return Distribution({**roll.weights, top + 1: roll.denominator - sum(roll.weights.values())})
