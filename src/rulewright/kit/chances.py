"""A roll that is about to be made. The same value is rolled in play and solved for the odds."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, Generic, TypeVar

from rulewright.chance import Dice, Distribution, Drawable, TracedDice, solve
from rulewright.kit.odds import Bar, Ending, Odds, Tone

T = TypeVar("T", bound=Hashable)
Outcome = TypeVar("Outcome", bound=str)


@dataclass(frozen=True)
class Chance(Generic[Outcome]):
    """A pure rule with its arguments, which must be hashable. Hand it to `Scene.roll`."""

    label: str
    """What its odds are shown under, such as "To wake"."""
    tones: Mapping[Outcome, Tone]
    rule: Callable[..., Outcome]
    """Takes dice, then the arguments."""
    arguments: tuple[Hashable, ...]

    def roll(self, dice: Dice) -> Outcome:
        """Apply the rule with these dice."""
        return self.rule(dice, *self.arguments)

    def odds(self, ending: Ending | None = None, caption: str = "") -> Odds:
        """Return its exact odds. Give an `ending` unless the action itself rolls this chance."""
        return Odds(
            self.label, _bars(solved(self.rule, *self.arguments), *self.tones.items()), ending, caption
        )

    def draw(self, dice: Dice) -> Outcome:
        """Return an outcome by its exact odds, in one step and with no working. This is for forecasts."""
        return dice.draw(self._solved)

    @cached_property
    def _solved(self) -> Drawable[Outcome]:
        return solved(self.rule, *self.arguments)


class _Solved(Generic[T]):
    def __init__(self, distribution: Distribution[T]) -> None:
        self._distribution = distribution
        self._results = list(distribution.weights)
        self._thresholds = list(accumulate(distribution.weights.values()))

    def roll(self, dice: TracedDice, /) -> T:
        return self._results[bisect_left(self._thresholds, dice.roll(self._thresholds[-1]))]

    def odds(self) -> Distribution[T]:
        return self._distribution


def solved(rule: Callable[..., T], *arguments: Hashable) -> Drawable[T]:
    """Return a rule's odds as something that `Dice.draw` rolls as one die.

    They are remembered, since screens and forecasts ask the same questions again and again.
    """
    return _solve(rule, arguments)


@lru_cache(maxsize=4096)
def _solve(rule: Callable[..., Any], arguments: tuple[Hashable, ...]) -> _Solved[Any]:
    return _Solved(solve(lambda dice: rule(dice, *arguments)))


@lru_cache(maxsize=4096)
def _bars(rule: Drawable[str], *tones: tuple[str, Tone]) -> tuple[Bar, ...]:
    return Odds.of("", rule.odds(), dict(tones)).bars
