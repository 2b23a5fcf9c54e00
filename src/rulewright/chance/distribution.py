"""Exact odds, as integer weights over one denominator."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Distribution(Generic[T]):
    """Each outcome has `weights[outcome]` chances in `denominator`."""

    __slots__ = ("denominator", "weights")

    def __init__(self, weights: Mapping[T, int], denominator: int | None = None) -> None:
        self.weights = weights
        self.denominator = sum(weights.values()) if denominator is None else denominator

    def chance(self, outcome: T) -> Fraction:
        """The probability of exactly this outcome."""
        return Fraction(self.weights.get(outcome, 0), self.denominator)

    def chances(self) -> dict[T, Fraction]:
        """Every outcome with its probability."""
        return {outcome: Fraction(weight, self.denominator) for outcome, weight in self.weights.items()}

    @property
    def unresolved(self) -> Fraction:
        """The probability that the list leaves out, where dice can explode without end."""
        return 1 - Fraction(sum(self.weights.values()), self.denominator)

    def map(self, function: Callable[[T], U]) -> "Distribution[U]":
        """The odds of `function(outcome)`."""
        weights: dict[U, int] = {}
        for outcome, weight in self.weights.items():
            image = function(outcome)
            weights[image] = weights.get(image, 0) + weight
        return Distribution(weights, self.denominator)
