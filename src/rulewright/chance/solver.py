"""Exact odds for any rule: run it once for every way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import combinations_with_replacement
from math import comb, factorial, lcm, prod
from typing import Any, NamedTuple, TypeVar

from rulewright.chance.dice import Dice, Drawable
from rulewright.chance.distribution import Distribution
from rulewright.chance.merging import merge_weights
from rulewright.errors import TooMuchWork

T = TypeVar("T", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)
Rolled = TypeVar("Rolled", bound=Hashable)

MAX_BRANCHES = 500_000
_MERGES_IN_A_BRANCH = 10
"""Merging two values is about a tenth of the work of running a rule once."""


def solve(function: Callable[[Dice], T], *, max_branches: int = MAX_BRANCHES) -> Distribution[T]:
    """The exact odds of each result of `function`, which must be pure."""
    return _Query(max_branches).solve(function)


class _Fork(NamedTuple):
    """The ways that one step can go: outcomes with their weights."""

    branches: Sequence[tuple[Any, int]]
    denominator: int


class _Query:
    """What one question's branches share: the steps already solved, and the work left."""

    def __init__(self, max_branches: int) -> None:
        self._limit = self._left = max_branches
        self._forks: dict[Hashable, _Fork] = {}

    def spend(self, branches: int) -> None:
        self._left -= branches
        if self._left < 0:
            raise TooMuchWork(f"These odds need over {self._limit:,} cases. Ask about fewer dice.")

    def fork(self, key: Hashable, odds: Callable[[], Distribution[Any]]) -> _Fork:
        if key not in self._forks:
            solved = odds()
            self._forks[key] = _Fork(list(solved.weights.items()), solved.denominator)
        return self._forks[key]

    def solve(self, function: Callable[["_Path"], T]) -> Distribution[T]:
        # Paths of different lengths have different denominators, so they are tallied apart.
        tallies: defaultdict[int, Counter[T]] = defaultdict(Counter)
        path = _Path(self)
        while True:
            self.spend(1)
            result = function(path)
            tallies[path.denominator][result] += path.weight
            if not path.turn():
                break
        denominator = lcm(*tallies)
        weights: Counter[T] = Counter()
        for part, tally in tallies.items():
            weights.update({result: weight * (denominator // part) for result, weight in tally.items()})
        return Distribution(dict(weights), denominator)

    def tally(
        self,
        roll: Callable[[Dice, Item], Rolled],
        items: Iterable[Item],
        merge: Callable[[T, Rolled], T],
        start: T,
        until: Callable[[T], bool] | None,
    ) -> Distribution[T]:
        """Return the odds of `Dice.tally`. Each item's roll is solved once, and no rule is run again."""
        weights, denominator = {start: 1}, 1
        for item in items:
            stopped = {value: weights.pop(value) for value in list(filter(until, weights))} if until else {}
            if not weights:
                return Distribution(stopped, denominator)
            fork = self.fork((roll, (item,), ()), partial(self._solve_item, roll, item))
            self.spend(len(weights) * len(fork.branches) // _MERGES_IN_A_BRANCH)
            weights = merge_weights(merge, weights, dict(fork.branches))
            denominator *= fork.denominator
            for value, weight in stopped.items():
                weights[value] = weights.get(value, 0) + weight * fork.denominator
        return Distribution(weights, denominator)

    def _solve_item(self, roll: Callable[[Dice, Item], Rolled], item: Item) -> Distribution[Rolled]:
        return self.solve(lambda dice: roll(dice, item))


class _Path(Dice):
    """Dice that walk one path through a rule's forks, and turn to the next like an odometer."""

    def __init__(self, query: _Query) -> None:
        self._query = query
        self._forks: list[_Fork] = []
        self._taken: list[int] = []
        self._depth = 0
        self.weight = self.denominator = 1

    def turn(self) -> bool:
        """Get ready for the next path, if there is one."""
        while self._taken and self._taken[-1] + 1 == len(self._forks[-1].branches):
            self._taken.pop()
            self._forks.pop()
        if not self._taken:
            return False
        self._taken[-1] += 1
        self._depth = 0
        self.weight = self.denominator = 1
        return True

    def _take(self, key: Hashable, odds: Callable[[], Distribution[T]]) -> T:
        if self._depth == len(self._taken):
            self._forks.append(self._query.fork(key, odds))
            self._taken.append(0)
        fork = self._forks[self._depth]
        outcome: T
        outcome, weight = fork.branches[self._taken[self._depth]]
        self._depth += 1
        self.weight *= weight
        self.denominator *= fork.denominator
        return outcome

    def roll(self, sides: int, mark: str | None = None) -> int:
        return self._take(sides, lambda: Distribution(dict.fromkeys(range(1, sides + 1), 1)))

    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        def odds() -> Distribution[tuple[int, ...]]:
            self._query.spend(comb(count + sides - 1, count))
            hands = combinations_with_replacement(range(sides, 0, -1), count)
            return Distribution({hand: _orderings(hand) for hand in hands})

        return self._take((count, sides), odds)

    def draw(self, drawable: Drawable[T]) -> T:
        return self._take(drawable, drawable.odds)

    def fold(self, step: Callable[[Dice, T, Item], T], items: Iterable[Item], start: T) -> T:
        steps = tuple(items)

        def after(before: Distribution[T], item: Item) -> Distribution[T]:
            key = object()
            return self._query.solve(lambda path: path.follow(step, path._take(key, lambda: before), item))

        def odds() -> Distribution[T]:
            carried = Distribution({start: 1})
            for item in steps:
                carried = after(carried, item)
            return carried

        return self._take(("fold", step, steps, start), odds)

    def tally(
        self,
        roll: Callable[[Dice, Item], Rolled],
        items: Iterable[Item],
        merge: Callable[[T, Rolled], T],
        start: T,
        until: Callable[[T], bool] | None = None,
    ) -> T:
        steps = tuple(items)
        key = ("tally", roll, steps, merge, start, until)
        return self._take(key, lambda: self._query.tally(roll, steps, merge, start, until))

    def follow(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        key = (function, args, tuple(kwargs.items()))
        return self._take(key, lambda: self._query.solve(lambda dice: function(dice, *args, **kwargs)))

    def note(self, text: str, *, secret: bool, ruling: str | None = None) -> None:
        """Words have no bearing on odds."""


def _orderings(hand: tuple[int, ...]) -> int:
    return factorial(len(hand)) // prod(map(factorial, map(hand.count, set(hand))))
