"""The work budget. Prices are rough seconds, reckoned from sizes alone so that a refusal is repeatable."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, TypeVar

from rulewright.chance import Distribution
from rulewright.errors import TooMuchWork
from rulewright.notation.operators import Number

Item = TypeVar("Item")
Odds = Distribution[Any]
Progress = Callable[[float], None]
Pace = Callable[[range], Iterable[int]]
"""Hands out the turns of a main loop, as `Work.pace` does."""

DEFAULT_BUDGET = 30.0
TABLE_BUDGET = 0.4
"""A budget for a server that others are waiting on."""

LOOP = 2e-7
"""One turn of a simple loop."""
_BIT_PAIR = 1.7e-12
"""Long multiplication, for each pair of bits."""
_KARATSUBA = 2100
"""The bits from which Python multiplies by Karatsuba's method."""
_PLANNING = 0.6
_PLANNING_SHARE = _PLANNING / DEFAULT_BUDGET
_STEP = 40 * LOOP
"""Planning one step."""
_LONG_WAIT = 0.7
_MAX_BITS = 8 * 400_000_000
"""The memory that one step's odds may take."""
VAST = 10**15
"""Sizes are cut down to this before they meet a float, which a bigger integer might overflow."""


def multiplying(bits: float, other_bits: float = 0) -> float:
    """The price of one turn of a loop that multiplies integers of these sizes, or adds those of one size."""
    if bits < other_bits:
        bits, other_bits = other_bits, bits
    if other_bits > _KARATSUBA:
        other_bits = _KARATSUBA * (other_bits / _KARATSUBA) ** 0.585
    return LOOP + bits * (other_bits + 30) * _BIT_PAIR


def summing_up(outcomes: int, bits: int) -> float:
    """The price of the running totals, mean and deviation of some odds."""
    return outcomes * 8 * multiplying(bits)


class Step:
    """Odds that `job` has yet to work out, with as much of their shape as pricing needs."""

    __slots__ = ("bits", "job", "odds", "ordered", "outcomes", "price", "span")
    job: Callable[[], Odds]
    odds: Odds
    price: float

    def __init__(self, outcomes: int, span: int | None, bits: int, ordered: bool = False) -> None:
        self.outcomes = span if span and span < outcomes else outcomes
        self.span = span if span and span < VAST else None
        """How many whole numbers the outcomes range over. None if they may be fractions, or are far apart."""
        self.bits = bits
        """The size of the denominator."""
        self.ordered = ordered
        """Whether the outcomes are sure to be listed lowest first."""


def known(odds: Odds, span: int | None, ordered: bool = False) -> Step:
    """A step that is already done."""
    step = Step(len(odds.weights), span, odds.denominator.bit_length(), ordered)
    step.odds = odds
    return step


def certain(value: Number) -> Step:
    return known(Distribution({value: 1}, 1), 1 if type(value) is int else None)


class Work:
    """One query's steps. Planning has a small allowance of its own, so that any refusal comes quickly."""

    _watcher: Progress | None = None
    _done = _current = 0.0

    def __init__(self, budget: float) -> None:
        self._left = budget
        self.allowance = budget * _PLANNING_SHARE if budget > DEFAULT_BUDGET else _PLANNING
        self._steps: list[Step] = []

    def spend(self, price: float) -> None:
        """Pay for something that planning is about to do."""
        self.allowance -= price
        self._left -= price
        if not (self.allowance >= 0 and self._left >= 0):  # Written so as to refuse a budget of NaN too.
            raise _too_much()

    def later(self, step: Step, price: float, job: Callable[[], Odds]) -> Step:
        """Plan for `job` to give the odds of `step`, after every step planned so far."""
        if step.outcomes * (800 + step.bits) > _MAX_BITS:
            raise _too_much()
        step.job, step.price = job, price + step.outcomes * LOOP
        self._left -= step.price
        self.spend(_STEP)
        self._steps.append(step)
        return step

    def now(self, plan: Callable[[], Step]) -> Odds:
        """Plan and do at once something that the rest of the planning depends on."""
        waiting, self._steps = self._steps, []
        step = plan()
        if self._steps:
            price = sum(each.price for each in self._steps)
            self._left += price
            self.spend(price)
            self.finish()
        self._steps = waiting
        return step.odds

    def finish(self, afterwards: float = 0, progress: Progress | None = None) -> None:
        """Do all that was planned, if there is enough left for what the caller must do `afterwards`."""
        if afterwards > self._left:
            raise _too_much()
        if progress and (price := sum(step.price for step in self._steps)) > _LONG_WAIT:
            self._watcher = lambda done: progress(min(done / price, 0.99))
        self._done = 0.0
        self._steps.reverse()
        while self._steps:
            step = self._steps.pop()
            if self._watcher:
                self._watcher(self._done)
            self._current = step.price
            step.odds = step.job()
            self._done += step.price
            del step.job  # This frees the odds that only it needed.
        if progress and self._watcher:
            progress(1.0)

    def pace(self, items: Collection[Item]) -> Iterable[Item]:
        """The items of a step's main loop, reporting progress if anyone is watching."""
        watcher = self._watcher
        if watcher is None:
            return items
        return _watched(items, lambda share: watcher(self._done + self._current * share))


def paced(items: Collection[Item], price: float, progress: Progress | None) -> Iterable[Item]:
    """Some items that cost `price` in all, reporting progress if that is long enough to wait for."""
    return _watched(items, progress) if progress and price > _LONG_WAIT else items


def _watched(items: Collection[Item], progress: Progress) -> Iterator[Item]:
    stride = len(items) // 100 + 1
    for index, item in enumerate(items):
        if index % stride == 0:
            progress(index / len(items))
        yield item
    progress(1.0)


def _too_much() -> TooMuchWork:
    return TooMuchWork("These odds are past the work budget. Ask about fewer dice, or dice with fewer sides.")
