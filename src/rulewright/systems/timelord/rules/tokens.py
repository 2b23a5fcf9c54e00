"""Tokens: two of a value merge into one of the next. None splits, and each pays only for its own value."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

_STARTING = {1: 8, 2: 4, 3: 8}


def starting_tokens(rolls: Iterable[int]) -> Counter[int]:
    """Return how many tokens of each value a companion starts with, given the four gaps."""
    return Counter(_STARTING) + Counter({1: sum(rolls)})


@dataclass(frozen=True)
class Payment:
    """How a build is paid for."""

    merges: dict[int, int]
    """How many tokens of each value are made from pairs of the value below. No more are made than needed."""
    left: dict[int, int]
    short: int
    """How many more 1s it would take."""


def pay(tokens: Counter[int], costs: Iterable[int]) -> Payment:
    """Return the merges that pay for these costs, and what is left or lacking."""
    wanted = Counter(costs)
    merges, left, lacking = {}, {}, 0
    for value in range(max([*wanted, *tokens]), 0, -1):
        spare = tokens[value] - wanted[value] - 2 * lacking
        lacking = max(-spare, 0)
        if spare > 0:
            left[value] = spare
        elif lacking and value > 1:
            merges[value] = lacking
    return Payment(dict(sorted(merges.items())), dict(sorted(left.items())), lacking)


class Outlay(NamedTuple):
    """Costs in 1s, summed over the items up to value 1, up to value 2, and of any value.

    No starting token is above 3, so these three sums decide whether a build can be paid for. They add, which
    lets a search merge builds that differ only in which ability has which value.
    """

    ones: int = 0
    twos: int = 0
    all: int = 0

    @classmethod
    def of(cls, costs: Iterable[int]) -> "Outlay":
        """Return the outlay for items of these values."""
        outlay = cls()
        for cost in costs:
            outlay = outlay.plus(cost)
        return outlay

    def plus(self, cost: int) -> "Outlay":
        """Return the outlay with one more item."""
        worth = (1 << cost) // 2
        return Outlay(self.ones + worth * (cost <= 1), self.twos + worth * (cost <= 2), self.all + worth)

    def within(self, purse: "Outlay") -> bool:
        """Return whether a purse can pay for it."""
        return self.ones <= purse.ones and self.twos <= purse.twos and self.all <= purse.all
