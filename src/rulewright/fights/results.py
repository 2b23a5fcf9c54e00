"""What a program is told of a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from rulewright.kit.forecast.exact.report import ExactForecast
from rulewright.kit.forecast.report import Forecast, Report
from rulewright.kit.forecast.tally import Ending

Figure = TypeVar("Figure")


class Interval(NamedTuple):
    """A simulated figure, with the ends of its 95% interval."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Result(Generic[Figure]):
    """How a fight ends for the first side. Its figures are fractions if it is exact, or else intervals."""

    win: Figure
    lose: Figure
    draw: Figure
    """Both sides fall together."""
    undecided: Figure
    """It never ends or, in a simulation, was given up."""
    length: Figure | None
    """The mean, in `unit`s. It is None if an exact fight may never end."""
    unit: str
    falls: Mapping[str, Figure]
    """By name."""
    moves: Mapping[str, Fraction]
    """With best play, the chance of winning after each move that could be made now, the best first."""
    tactic: str
    """How everyone fought, in words."""
    _report: Report = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """Return it as `rulewright forecast --json` prints it."""
        return self._report.to_json()


def result_of(report: Report) -> Result[Any]:
    """Return a report as a program is given it."""
    question, endings = report.question, (Ending.WIN, Ending.LOSE, Ending.DRAW, Ending.UNDECIDED)
    everyone = (*question.sides[0], *question.sides[1])
    figures: list[Any]
    if isinstance(report, ExactForecast):
        figures = [
            *map(report.exact_chance, endings),
            report.outcome.length,
            *map(report.exact_falls, everyone),
        ]
        moves = dict(report.options)
    else:
        assert isinstance(report, Forecast)
        estimates = (*map(report.chance, endings), report.length, *map(report.falls, everyone))
        figures, moves = [Interval(*each[:3]) for each in estimates], {}
    win, lose, draw, undecided, length, *falls = figures
    by_name = dict(zip((who.name for who in everyone), falls, strict=True))
    return Result(
        win, lose, draw, undecided, length, question.tactic.unit, by_name, moves, question.wording, report
    )
