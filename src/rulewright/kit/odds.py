"""Odds made ready to show: each outcome with its wording, its tone and its chance."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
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
        return self in (Tone.GREAT, Tone.GOOD)


def wording(outcome: str) -> str:
    """`dramatic_success` as "Dramatic success"."""
    return outcome.replace("_", " ").capitalize()


class Bar(NamedTuple):
    outcome: str
    tone: Tone
    chance: Fraction


@dataclass(frozen=True)
class Odds:
    label: str
    bars: tuple[Bar, ...]

    @classmethod
    def of(cls, label: str, distribution: Distribution[Any], tones: Mapping[Any, Tone]) -> "Odds":
        """Bars for the outcomes that can happen, in the order of `tones`."""
        bars = (Bar(str(outcome), tone, distribution.chance(outcome)) for outcome, tone in tones.items())
        return cls(label, tuple(bar for bar in bars if bar.chance))

    @property
    def success(self) -> Fraction:
        return sum((bar.chance for bar in self.bars if bar.tone.success), Fraction())

    def to_json(self) -> dict[str, Any]:
        outcomes = {bar.outcome: str(bar.chance) for bar in self.bars}
        return {"label": self.label, "outcomes": outcomes, "success": str(self.success)}
