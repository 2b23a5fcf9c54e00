"""Odds made ready to show: each outcome with its wording, its tone and its chance."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from rulewright.chance import Distribution


class Tone(StrEnum):
    """How an outcome sits with whoever rolled."""

    GREAT = "great"
    GOOD = "good"
    PLAIN = "plain"
    BAD = "bad"
    AWFUL = "awful"

    @property
    def success(self) -> bool:
        """Whether it counts towards the chance of success."""
        return self in _SUCCESSES


_SUCCESSES = (Tone.GREAT, Tone.GOOD)


def wording(outcome: str) -> str:
    """Return an outcome as it is shown: "Dramatic success" for `dramatic_success`."""
    return outcome.replace("_", " ").capitalize()


Ending = Callable[..., str | None]
"""Takes the referee's `Scene` after an action, plays on by the game's own actions, and returns the outcome.

It returns None to be called again. Equal states merge between calls, so small steps keep the cases few.
"""


class Bar(NamedTuple):
    """One outcome and its chance."""

    outcome: str
    tone: Tone
    chance: Fraction


@dataclass(frozen=True)
class Odds:
    """The exact chance of each way that something can end, under a label that says what is assumed."""

    label: str
    bars: tuple[Bar, ...]
    ending: Ending | None = field(default=None, compare=False, repr=False)
    """How play reaches one of these outcomes, if it is not by a `Scene.roll` under the same label.

    The conformance suite plays it with every fall of the dice, and holds the bars to what comes out.
    """
    caption: str = field(default="", compare=False)
    """A word for a button to show under the chance, where that is not plainly the chance of its move."""

    @classmethod
    def of(cls, label: str, distribution: Distribution[Any], tones: Mapping[Any, Tone]) -> "Odds":
        """Return the odds of the outcomes that can happen, in the order of `tones`."""
        bars = (Bar(str(outcome), tone, distribution.chance(outcome)) for outcome, tone in tones.items())
        return cls(label, tuple(bar for bar in bars if bar.chance))

    @property
    def success(self) -> Fraction:
        """The chance of a good or great outcome."""
        good = [bar.chance for bar in self.bars if bar.tone in _SUCCESSES]
        return reduce(add, good) if good else Fraction()

    def to_json(self) -> dict[str, Any]:
        """Return the odds for a program, with each chance as a fraction in a string."""
        outcomes = {bar.outcome: str(bar.chance) for bar in self.bars}
        return {"label": self.label, "outcomes": outcomes, "success": str(self.success)}
