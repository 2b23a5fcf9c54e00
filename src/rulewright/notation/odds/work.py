"""The work budget. Prices are rough seconds, reckoned from sizes alone so that a refusal is repeatable."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, TypeVar

from rulewright.chance import Distribution
from rulewright.errors import TooMuchWork

Item = TypeVar("Item")
Odds = Distribution[Any]
Progress = Callable[[float], None]

DEFAULT_BUDGET = 30.0
TABLE_BUDGET = 0.4
"""A budget for a server that others are waiting on."""

LOOP = 2e-7
"""One turn of a simple loop."""
_DIGIT = 1.5e-9
"""One operation on one of the 30-bit digits that Python's integers are made of."""
_PLANNING_SHARE = 1 / 40
_LONG_WAIT = 0.7
_MAX_BYTES = 400_000_000
_VAST = 10**18
"""Sizes are cut down to this before they meet a float, which a bigger integer might overflow."""


def adding(bits: float) -> float:
    """The price of one turn of a loop that adds or scales an integer of this size."""
    return LOOP + bits / 30 * _DIGIT


def multiplying(bits: float, other_bits: float) -> float:
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    # Python changes from long multiplication to Karatsuba's at 70 digits.
    return LOOP + long * min(short, 70 * (short / 70) ** 0.585) * _DIGIT


def size(count: int) -> int:
    return min(count, _VAST)


class Step:
    """Odds that are yet to be worked out, with as much of their shape as pricing needs."""

    __slots__ = ("bits", "odds", "outcomes", "span")
    odds: Odds

    def __init__(self, outcomes: int, span: int | None, bits: int) -> None:
        self.outcomes = size(outcomes if span is None else min(outcomes, span))
        self.span = None if span is None else size(span)
        """How many whole numbers run from the lowest outcome to the highest. None for fractions."""
        self.bits = size(bits)
        """The size of the denominator."""


def known(odds: Odds) -> Step:
    """A step that is already done."""
    outcomes = odds.weights
    whole = set(map(type, outcomes)) == {int}
    step = Step(
        len(outcomes), max(outcomes) - min(outcomes) + 1 if whole else None, odds.denominator.bit_length()
    )
    step.odds = odds
    return step


class Work:
    """One query's steps. Planning has a small allowance of its own, so that any refusal comes quickly."""

    def __init__(self, budget: float, progress: Progress | None = None) -> None:
        self._budget = budget
        self._progress = progress
        self.allowance = min(budget, max(budget, DEFAULT_BUDGET) * _PLANNING_SHARE)
        self._total = 0.0
        self._steps: deque[tuple[Step, float, Callable[[], Odds]]] = deque()
        self._watcher: Progress | None = None
        self._done = self._current = 0.0

    def spend(self, price: float) -> None:
        """Pay for something that planning is about to do."""
        self.allowance -= price
        self.reserve(price)
        if self.allowance < 0:
            raise _too_much()

    def reserve(self, price: float) -> None:
        self._total += price
        if self._total > self._budget:
            raise _too_much()

    def later(self, step: Step, price: float, job: Callable[[], Odds]) -> Step:
        """Plan for `job` to give the odds of `step`, after every step planned so far."""
        if step.outcomes * (100 + step.bits // 8) > _MAX_BYTES:
            raise _too_much()
        price += step.outcomes * adding(step.bits)
        self.spend(40 * LOOP)
        self.reserve(price)
        self._steps.append((step, price, job))
        return step

    def now(self, plan: Callable[[], Step]) -> Odds:
        """Plan and do at once something that the rest of the planning depends on."""
        waiting, self._steps = self._steps, deque()
        step = plan()
        price = sum([price for _, price, _ in self._steps])
        self._total -= price
        self.spend(price)
        self._run()
        self._steps = waiting
        return step.odds

    def finish(self) -> None:
        """Do all that was planned."""
        if self._progress and (price := sum(price for _, price, _ in self._steps)) > _LONG_WAIT:
            progress = self._progress
            self._watcher = lambda done: progress(min(done / price, 1.0))
        self._done = 0.0
        self._run()
        if self._watcher:
            self._watcher(self._budget)

    def pace(self, items: Collection[Item]) -> Iterable[Item]:
        """The items of a step's main loop, reporting progress if anyone is watching."""
        return self._watched(items, self._watcher) if self._watcher else items

    def _watched(self, items: Collection[Item], watcher: Progress) -> Iterator[Item]:
        stride = len(items) // 100 + 1
        for index, item in enumerate(items):
            if index % stride == 0:
                watcher(self._done + self._current * index / len(items))
            yield item

    def _run(self) -> None:
        while self._steps:
            # Letting go of each job frees the odds that only it needed.
            step, self._current, job = self._steps.popleft()
            if self._watcher:
                self._watcher(self._done)
            step.odds = job()
            self._done += self._current


def _too_much() -> TooMuchWork:
    return TooMuchWork("These odds are past the work budget. Ask about fewer dice, or dice with fewer sides.")
