"""What a tally says, with how sure it is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any, ClassVar, NamedTuple

from rulewright.chance import Distribution
from rulewright.kit.characters import Character, Role
from rulewright.kit.forecast.question import Question, Z
from rulewright.kit.forecast.tally import Ending, Tally
from rulewright.kit.names import counted, listed
from rulewright.kit.odds import Tone

_TONES = {
    Ending.WIN: Tone.GOOD,
    Ending.DRAW: Tone.PLAIN,
    Ending.UNDECIDED: Tone.PLAIN,
    Ending.LOSE: Tone.AWFUL,
}
_NAMED = 3


def fraction_text(value: Fraction) -> str:
    """Return a fraction in figures. Python's own way refuses one of more than 4,300 digits."""
    return f"{Decimal(value.numerator):f}" + (
        f"/{Decimal(value.denominator):f}" if value.denominator > 1 else ""
    )


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float
    exact: Fraction | None = None

    @classmethod
    def of_share(cls, count: int, out_of: int) -> "Estimate":
        """Wilson's interval, which stays honest near 0 and 1."""
        centre = (count + Z**2 / 2) / (out_of + Z**2)
        reach = Z * sqrt(count * (out_of - count) / out_of + Z**2 / 4) / (out_of + Z**2)
        return cls(count / out_of, max(centre - reach, 0), min(centre + reach, 1))

    @classmethod
    def exactly(cls, value: Fraction) -> "Estimate":
        """Return a figure that is known, and so has no interval."""
        return cls(float(value), float(value), float(value), value)

    @property
    def percent(self) -> str:
        """Its value as a percentage. An exact chance is never rounded to none or all."""
        if self.exact is not None and 0 < self.exact < 1 and not 0.0005 <= self.value < 0.9995:
            return "<0.1%" if self.value < 0.5 else ">99.9%"
        return f"{self.value:.1%}"

    @property
    def fraction(self) -> str:
        """Its exact value, if it has one."""
        return "" if self.exact is None else fraction_text(self.exact)

    @property
    def interval(self) -> str:
        """Its 95% interval, in words."""
        return f"{self.low * 100:.1f} to {self.high:.1%}" if self.low < self.high else ""

    def to_json(self) -> dict[str, str]:
        """Decimal strings, since only what is exact is written as a fraction."""
        return {
            name: f"{figure:.4f}" for name, figure in zip(("estimate", "low", "high"), self, strict=False)
        }


class Row(NamedTuple):
    """One line of a report."""

    label: str
    tone: Tone
    estimate: Estimate


class Report(ABC):
    """What a simulation and an exact answer both say."""

    question: Question
    exact: ClassVar[bool]

    @abstractmethod
    def chance(self, ending: Ending) -> Estimate:
        """Return the chance of one ending."""

    @abstractmethod
    def falls(self, who: Character) -> Estimate:
        """Return the chance that a character falls."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Return the report for a program."""

    @property
    @abstractmethod
    def caveat(self) -> str:
        """The sentence that says how far it can be trusted."""

    @property
    @abstractmethod
    def duration(self) -> str:
        """How long the fight takes, in words."""

    @property
    @abstractmethod
    def mean_length(self) -> str:
        """The same in brief, for a table."""

    @property
    @abstractmethod
    def undecided(self) -> str:
        """The label for a fight that no one wins."""

    @property
    def title(self) -> str:
        """Who fights whom."""
        return f"{_named(self.question.sides[0])} against {_named(self.question.sides[1])}"

    @property
    def endings(self) -> list[Row]:
        """Each side's victory, and any other ending that came about."""
        first, second = map(_victory, self.question.sides)
        labels = {
            Ending.WIN: first,
            Ending.LOSE: second,
            Ending.DRAW: "Both sides fall",
            Ending.UNDECIDED: self.undecided,
        }
        return [
            Row(label, _TONES[ending], self.chance(ending))
            for ending, label in labels.items()
            if self.chance(ending).value or ending in (Ending.WIN, Ending.LOSE)
        ]

    @property
    def fallen(self) -> list[Row]:
        """A row for each character, with its chance of falling."""
        sides = zip(self.question.sides, (Tone.AWFUL, Tone.PLAIN), strict=True)
        return [Row(who.name, tone, self.falls(who)) for side, tone in sides for who in side]

    def _asked(self) -> dict[str, Any]:
        question, (first, second) = self.question, self.question.sides
        return {
            "exact": self.exact,
            "tactic": question.wording,
            "changed_rulings": list(question.changed),
            "side": [who.name for who in first],
            "against": [who.name for who in second],
        }


@dataclass(frozen=True)
class Forecast(Report):
    """The answer to a question, from the fights so far."""

    question: Question
    tally: Tally

    exact = False

    @property
    def undecided(self) -> str:
        """The label for a fight that was given up."""
        return f"Undecided after {self.question.tactic.longest:,} {self.question.tactic.unit}s"

    @property
    def finished(self) -> bool:
        """Whether every fight has been played."""
        return self.tally.fights == self.question.fights

    @property
    def caveat(self) -> str:
        """The sentence that says it is a simulation."""
        played = f"{self.tally.fights:,}" + ("" if self.finished else f" of {self.question.fights:,}")
        return f"A simulation, with 95% intervals: {played} fights from seed {self.question.seed}."

    def chance(self, ending: Ending) -> Estimate:
        """Return the chance of one ending."""
        return Estimate.of_share(self.tally.endings[ending], self.tally.fights)

    def falls(self, who: Character) -> Estimate:
        """Return the chance that a character falls."""
        return Estimate.of_share(self.tally.fights - self.tally.survivors[who.id], self.tally.fights)

    @property
    def length(self) -> Estimate:
        """The mean."""
        lengths = Distribution(self.tally.lengths)
        mean, reach = float(lengths.listed_mean), Z * lengths.deviation / sqrt(max(self.tally.fights - 1, 1))
        return Estimate(mean, max(mean - reach, 0), mean + reach)

    @property
    def mean_length(self) -> str:
        """The mean with its unit."""
        return f"{self.length.value:.1f} {self.question.tactic.unit}s"

    @property
    def deciles(self) -> tuple[int, ...]:
        """The lengths that a tenth, a half and nine tenths of the fights do not pass."""
        return tuple(int(Distribution(self.tally.lengths).quantile(Fraction(it, 10))) for it in (1, 5, 9))

    @property
    def duration(self) -> str:
        """How long the fight takes, in words."""
        (mean, low, high, _), (short, _, long) = self.length, self.deciles
        usual = f"from {short} to {long}" if short < long else counted(short, self.question.tactic.unit)
        return (
            f"It lasts {mean:.1f} {self.question.tactic.unit}s on average ({low:.1f} to {high:.1f}). "
            f"Eight fights in ten take {usual}."
        )

    def to_json(self) -> dict[str, Any]:
        """Return the report for a program."""
        question, (first, second) = self.question, self.question.sides
        deciles = dict(zip(("tenth", "median", "nine_tenths"), self.deciles, strict=True))
        return {
            **self._asked(),
            "seed": question.seed,
            "fights": self.tally.fights,
            "planned": question.fights,
            "confidence": "0.95",
            "outcomes": {str(ending): self.chance(ending).to_json() for ending in Ending},
            "length": {"unit": question.tactic.unit, **self.length.to_json(), **deciles},
            "falls": [{"who": who.name, **self.falls(who).to_json()} for who in (*first, *second)],
        }


def _named(side: list[Character]) -> str:
    more = len(side) - _NAMED + 1
    return listed(
        [who.name for who in side]
        if more < 2
        else [*(who.name for who in side[: _NAMED - 1]), f"{more} more"]
    )


def _victory(side: list[Character]) -> str:
    if len(side) == 1:
        return f"{side[0].name} wins"
    return "The party wins" if all(who.role is Role.PARTY for who in side) else f"{side[0].name}’s side wins"
