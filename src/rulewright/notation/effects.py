"""Modifiers with their numbers worked out, which is how rolling and odds both use them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rulewright.notation.operators import COMPARISONS, Number
from rulewright.notation.tree import Modifier, Node


class Effect(NamedTuple):
    kind: str
    relation: str
    number: int

    def matches(self, value: Number) -> bool:
        return COMPARISONS[self.relation](value, self.number) == 1

    def among(self, values: range) -> range:
        """Those of some consecutive values that match."""
        start = self.number + (self.relation == ">") if "<" not in self.relation else values.start
        stop = self.number + (self.relation != "<") if ">" not in self.relation else values.stop
        start = min(max(start, values.start), values.stop)
        return range(start, max(start, min(stop, values.stop)))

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


def resolve(modifiers: Iterable[Modifier], highest: int, evaluate: Callable[[Node], Number]) -> list[Effect]:
    """The effects of `modifiers` on dice whose top face is `highest`."""
    return [
        Effect(kind, relation, highest if number is None else int(evaluate(number)))
        for kind, relation, number, _, _ in modifiers
    ]
