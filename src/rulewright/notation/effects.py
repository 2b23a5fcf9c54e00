"""Modifiers with their numbers worked out, which is how rolling and odds both use them."""

import operator
from collections.abc import Callable, Iterable
from functools import partial

from rulewright.notation.operators import Number

# Mirrored, because `partial` puts the modifier's number on the left.
_TESTS = {"==": operator.eq, "<": operator.gt, "<=": operator.ge, ">": operator.lt, ">=": operator.le}


class Effect:
    __slots__ = ("kind", "matches", "number", "relation")

    def __init__(self, kind: str, relation: str, number: int) -> None:
        self.kind = kind
        self.relation = relation
        self.number = number
        self.matches: Callable[[Number | float], bool] = partial(_TESTS[relation], number)

    def among(self, values: range) -> range:
        """Those of some consecutive values that match."""
        start = self.number + (self.relation == ">") if "<" not in self.relation else values.start
        stop = self.number + (self.relation != "<") if ">" not in self.relation else values.stop
        return range(max(start, values.start), min(stop, values.stop))

    def clamp(self, value: int) -> int:
        return max(value, self.number) if self.kind == "min" else min(value, self.number)

    def kept(self, ranks: range) -> range:
        """The ranks that a keep or drop leaves, where the first rank is the highest die."""
        match self.kind:
            case "kh":
                return ranks[: self.number]
            case "dh":
                return ranks[self.number :]
            case "kl":
                return ranks[max(len(ranks) - self.number, 0) :]
            case _:
                return ranks[: max(len(ranks) - self.number, 0)]


def kept_ranks(keeps: Iterable[Effect], dice: int) -> range:
    ranks = range(dice)
    for keep in keeps:
        ranks = keep.kept(ranks)
    return ranks
