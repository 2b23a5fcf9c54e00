"""A report as SVG. It has no styles of its own, so a page with a strict policy can inline and recolour it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from itertools import pairwise
from math import ceil, floor

from rulewright.notation.errors import UNPRINTABLE
from rulewright.notation.operators import Number
from rulewright.notation.report.table import Report, Row, decimal, round_step

_WIDTH = 640
_LEFT, _RIGHT = 56, 616
_PLOT_HEIGHT = 260
_LINE = 24
_MOST_ROWS = 120
_MOST_GROUPED_BARS = 60
# Mid tones, which stand out on a light page and on a dark one. Dashes tell lines apart without colour.
_COLOURS = ("#c2553d", "#3f83bd", "#4c9466", "#b5852a", "#9669c2", "#7f8a8f")
_DASHES = ("none", "8 4", "2 4", "10 4 2 4")
_CAPTIONS = {
    "exactly": "Chance of each total",
    "at-least": "Chance of at least",
    "at-most": "Chance of at most",
}


def to_svg(report: Report) -> str:
    """A chart with a key: bars where there is room, and otherwise lines. Rare tails are left off."""
    return "\n".join(_Chart(report).elements()) + "\n"


class _Chart:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._rows = [row for row in report.rows(_MOST_ROWS) if not row.tail]
        self._totals = [self._total(row) for row in self._rows]
        self._gap = min((b - a for a, b in pairwise(self._totals)), default=1)
        self._low = self._totals[0] - Fraction(self._gap, 2)
        self._range = self._totals[-1] - self._totals[0] + self._gap
        tallest = max(max(row.chances) for row in self._rows)
        self._tick = round_step(tallest / 5)
        self._ceiling = ceil(tallest / self._tick) * self._tick
        self._top = _LINE * len(report.series) + 28
        self._base = self._top + _PLOT_HEIGHT
        self._bars = len(report.series) == 1 or len(self._rows) * len(report.series) <= _MOST_GROUPED_BARS

    def _total(self, row: Row) -> Number:
        return {"at-least": row.low, "at-most": row.high}.get(
            self._report.view, Fraction(row.low + row.high, 2)
        )

    def _x(self, total: Number) -> float:
        return _LEFT + float((total - self._low) / self._range) * (_RIGHT - _LEFT)

    def _y(self, chance: Number) -> float:
        return self._base - float(chance / self._ceiling) * _PLOT_HEIGHT

    def elements(self) -> Iterator[str]:
        caption = _CAPTIONS[self._report.view]
        if self._report.view == "exactly" and any(row.low != row.high for row in self._rows):
            caption = "Chance of each range of totals"
        title = _safe(f"{caption}: {'; '.join(label for label, _ in self._report.series)}")
        height = self._base + 56
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="odds-chart" width="{_WIDTH}" height="{height}" '
            f'viewBox="0 0 {_WIDTH} {height}" role="img" fill="currentColor" '
            f'font-family="system-ui, sans-serif" font-size="14"><title>{title}</title>'
        )
        yield from self._axes()
        yield _text((_LEFT + _RIGHT) / 2, self._base + 46, caption, "middle", "caption")
        for index in range(len(self._report.series)):
            yield f'<g class="series series-{index + 1}" color="{_COLOURS[index % len(_COLOURS)]}">'
            yield from self._bars_of(index) if self._bars else self._line_of(index)
            yield "</g>"
        yield from self._key()
        yield "</svg>"

    def _axes(self) -> Iterator[str]:
        for level in range(int(self._ceiling / self._tick) + 1):
            y = self._y(level * self._tick)
            opacity = 0.15 if level else 0.6
            line = f"M{_LEFT} {y:.1f}H{_RIGHT}"
            yield f'<path class="grid" d="{line}" stroke="currentColor" opacity="{opacity}"/>'
            yield _text(_LEFT - 8, y + 5, f"{decimal(100 * level * self._tick)}%", "end", "tick")
        widest = max(len(decimal(self._rows[0].low)), len(decimal(self._rows[-1].high)))
        step = round_step(Fraction(self._range * (widest + 1) * 10, _RIGHT - _LEFT))
        if all(row.low.denominator == 1 for row in self._rows):
            step = max(step, 1)
        for multiple in range(
            ceil(self._totals[0] / Fraction(step)), floor(self._totals[-1] / Fraction(step)) + 1
        ):
            yield _text(self._x(multiple * step), self._base + 20, decimal(multiple * step), "middle", "tick")

    def _bars_of(self, index: int) -> Iterator[str]:
        columns = len(self._report.series)
        width = (
            min(max(float(self._gap / Fraction(self._range)) * (_RIGHT - _LEFT) * 0.84, 1.5), 96) / columns
        )
        for row, total in zip(self._rows, self._totals, strict=True):
            if chance := row.chances[index]:
                x, y = self._x(total) + (index - columns / 2) * width, min(self._y(chance), self._base - 1)
                hint = _safe(f"{row.label}: {row.percents[index]}")
                yield (
                    f'<rect class="bar" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" '
                    f'height="{self._base - y:.1f}"><title>{hint}</title></rect>'
                )
        yield f'<rect x="{_LEFT}" y="{_LINE * index + 12}" width="24" height="12"/>'

    def _line_of(self, index: int) -> Iterator[str]:
        points = [
            (self._x(total), self._y(row.chances[index]))
            for row, total in zip(self._rows, self._totals, strict=True)
            if row.chances[index] or self._report.view != "exactly"
        ]
        key = [(_LEFT, _LINE * index + 18), (_LEFT + 24, _LINE * index + 18)]
        yield _path(points, index)
        yield _path(key, index)
        if len(points) <= _MOST_GROUPED_BARS:
            yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3"/>' for x, y in points)

    def _key(self) -> Iterator[str]:
        for index, (label, mean, deviation, _) in enumerate(self._report.summaries):
            y = _LINE * index + 23
            yield _text(_LEFT + 32, y, label if len(label) <= 32 else f"{label[:31]}…", "start", "key")
            yield _text(_RIGHT, y, f"mean {mean}, deviation {deviation}", "end", "figures")


def _path(points: Sequence[tuple[float, float]], index: int) -> str:
    listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline class="line" points="{listed}" fill="none" '
        f'stroke="currentColor" stroke-width="2.5" stroke-linejoin="round" '
        f'stroke-dasharray="{_DASHES[index % len(_DASHES)]}"/>'
    )


def _text(x: float, y: float, words: str, anchor: str, role: str) -> str:
    return f'<text class="{role}" x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{_safe(words)}</text>'


def _safe(words: str) -> str:
    return escape(UNPRINTABLE.sub(" ", words))
