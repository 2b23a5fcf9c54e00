"""A report as a chart. Each mark is the chance of one total, at any width."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rulewright.chance.distribution import exact, percent
from rulewright.charts.frame import Frame, Key, Place, line, series
from rulewright.notation.operators import Number
from rulewright.notation.report.table import Report

_ALWAYS_WHOLE = 42
"""With no more totals than this, even the rarest is drawn."""
_NARROWEST_GROUPED_BAR, _WIDEST_BAR = 4, 96
_PLAIN_BAR = 14
"""A bar wider than this never reaches over a whole number that cannot be rolled."""
_ROOM_FOR_A_DOT = 10
_CAPTIONS = {
    "exactly": "Chance of each total",
    "at-least": "Chance of at least",
    "at-most": "Chance of at most",
}


class _Point(NamedTuple):
    total: Number
    chance: Fraction

    def __str__(self) -> str:
        return f"{exact(self.total)}: {percent(self.chance)}"


def to_svg(report: Report, width: int = 640, *, figures: bool = True) -> str:
    """A chart: bars where there is room, and otherwise steps. Rare tails are left off.

    Its key names each roll and, with `figures`, gives its mean and deviation.
    """
    chart, caption = _Chart(report, width, figures), _CAPTIONS[report.view]
    title = f"{caption}: {'; '.join(label for label, _ in report.series)}"
    return chart.frame.svg(title, caption, chart.parts())


def heights(report: Report, most: int) -> list[int]:
    """The first roll as up to `most` even bars, from 0 to 100. Each is the likeliest total under it."""
    totals = report.likely_totals(most)
    gap = min((b - a for a, b in pairwise(totals)), default=1)
    span = totals[-1] - totals[0] + gap
    bars = [0] * min(span // gap, most)
    for total, weight in zip(totals, report.weights_of(0, totals), strict=True):
        at = (total - totals[0]) * len(bars) // span
        bars[at] = max(bars[at], weight)
    return [round(Fraction(100 * bar, max(bars))) for bar in bars]


class _Chart:
    def __init__(self, report: Report, width: int, figures: bool) -> None:
        self._report = report
        self._totals = totals = report.likely_totals(_ALWAYS_WHOLE)
        self._weights = [report.weights_of(index, totals) for index in range(len(report.series))]
        gap = min((b - a for a, b in pairwise(totals)), default=1)
        tallest = max(
            Fraction(max(weights), odds.denominator)
            for weights, (_, odds) in zip(self._weights, report.series, strict=True)
        )
        keys = [
            Key(each.label, str(each._replace(unresolved="")) if figures else "") for each in report.summaries
        ]
        margin = Fraction(gap, 2)
        self.frame = Frame(width, keys, tallest, totals[0] - margin, totals[-1] + margin)
        self._gap = self.frame.pixels(gap)
        self._tread = max(self.frame.pixels(min(gap, 1)), 1)
        room = min(max(self._tread, min(self._gap, _PLAIN_BAR * len(keys))) * 0.84, _WIDEST_BAR)
        self._bar = max(room / len(keys), 1)
        # A running chance holds between totals too, where bars would show none.
        self._bars = report.view == "exactly" and (len(keys) == 1 or self._bar >= _NARROWEST_GROUPED_BAR)

    def parts(self) -> Iterator[str]:
        yield from self.frame.numbers(self._totals)
        edges = [
            bisect_left(self._totals, self.frame.number_at(x))
            for x in range(self.frame.left, self.frame.right + 1)
        ]
        pixels = [range(start, stop) for start, stop in pairwise(edges) if start < stop]
        for index, weights in enumerate(self._weights):
            # Where totals share a pixel, the tallest would hide the rest.
            shown = (max(pixel, key=weights.__getitem__) for pixel in pixels)
            denominator = self._report.series[index][1].denominator
            points = [_Point(self._totals[at], Fraction(weights[at], denominator)) for at in shown]
            yield series(index, [*self._marks(index, points), self.frame.swatch(index, bars=self._bars)])

    def _marks(self, index: int, points: Sequence[_Point]) -> Iterator[str]:
        frame, possible = self.frame, [point for point in points if point.chance]
        if self._bars:
            aside = (index - (len(self._weights) - 1) / 2) * self._bar
            for point in possible:
                yield frame.column(frame.x(point.total) + aside, self._bar, point.chance, str(point))
        elif self._report.view == "exactly":
            yield line(_straightened(self._outline(possible)), index, shaded=True)
        else:
            yield line(_straightened(self._stairs(points)), index)
            if self._gap >= _ROOM_FOR_A_DOT:
                own = self._report.series[index][1].weights
                yield from (frame.dot(frame.x(p.total), p.chance, str(p)) for p in points if p.total in own)

    def _outline(self, points: Sequence[_Point]) -> Iterator[Place]:
        """The outline of bars that touch, which comes down to nought wherever a total cannot happen."""
        base, half = self.frame.base, self._tread / 2
        xs = [self.frame.x(point.total) for point in points]
        sides = [[x - half, x + half] for x in xs]
        reach = 1.5 * self._tread if self._tread > 1 else 2
        for before, after in pairwise(sides):
            if after[0] - before[0] < reach:
                before[1] = after[0] = (before[1] + after[0]) / 2
        for at, (left, right) in enumerate(sides):
            y = self.frame.y(points[at].chance)
            if at == 0 or sides[at - 1][1] != left:
                yield left, base
            yield from ((left, y), (right, y))
            if at + 1 == len(sides) or sides[at + 1][0] != right:
                yield right, base

    def _stairs(self, points: Sequence[_Point]) -> Iterator[Place]:
        """A chance of at least a total holds back to the total before, and one of at most on to the next."""
        xs = [self.frame.x(point.total) for point in points]
        half = self._tread / 2
        if self._report.view == "at-least":
            risers = [self.frame.left, *(x + half for x in xs)]
        else:
            risers = [*(x - half for x in xs), self.frame.right]
        for point, sides in zip(points, pairwise(risers), strict=True):
            yield from ((x, self.frame.y(point.chance)) for x in sides)


def _straightened(places: Iterator[Place]) -> list[Place]:
    """The same line without the places that it runs level through, which would break up its dashes."""
    kept: list[Place] = []
    for place in places:
        if len(kept) > 1 and kept[-2][1] == kept[-1][1] == place[1]:
            kept.pop()
        kept.append(place)
    return kept
