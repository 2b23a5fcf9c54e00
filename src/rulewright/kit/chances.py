"""A roll that is about to be made. The same value is rolled in play and solved for the odds."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Generic, TypeVar, cast

from rulewright.chance import Dice, Distribution, TracedDice, solve
from rulewright.kit.odds import Ending, Odds, Tone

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

    def odds(self, ending: Ending | None = None) -> Odds:
        """Return its exact odds. Give an `ending` unless the action itself rolls this chance."""
        return Odds(self.label, self._solved.bars, ending)

    def draw(self, dice: Dice) -> Outcome:
        """Return an outcome by its exact odds, in one step and with no working. This is for forecasts."""
        return cast(Outcome, dice.draw(self._solved))

    @cached_property
    def _solved(self) -> "_Solved":
        return _solve(self.rule, self.arguments, tuple(self.tones.items()))


class _Solved:
    """A rule's odds, which can be drawn from as if they were one die."""

    def __init__(self, distribution: Distribution[str], tones: Mapping[str, Tone]) -> None:
        self.bars = Odds.of("", distribution, tones).bars
        self._distribution = distribution
        self._outcomes = list(distribution.weights)
        self._thresholds = list(accumulate(distribution.weights.values()))

    def roll(self, dice: TracedDice, /) -> str:
        return self._outcomes[bisect_left(self._thresholds, dice.roll(self._thresholds[-1]))]

    def odds(self) -> Distribution[str]:
        return self._distribution


@lru_cache(maxsize=4096)
def _solve(
    rule: Callable[..., str], arguments: tuple[Hashable, ...], tones: tuple[tuple[str, Tone], ...]
) -> _Solved:
    """Solve a rule once, since every screen asks the same questions again after every command."""
    return _Solved(solve(lambda dice: rule(dice, *arguments)), dict(tones))
