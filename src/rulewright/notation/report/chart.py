"""A report as SVG. It has no styles of its own, so a page with a strict policy can inline and recolour it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from itertools import pairwise
from math import ceil, floor

from rulewright.notation.errors import UNPRINTABLE
from rulewright.notation.operators import Number
from rulewright.notation.report.figures import decimal, round_step
from rulewright.notation.report.table import Report, Row

_LEFT, _MARGIN = 52, 16
_LETTER = 8
"""About how wide one is."""
_LINE = 24
_NARROWEST_BAR, _NARROWEST_GROUPED_BAR = 5, 9
# Mid tones, which stand out on a light page and on a dark one. Dashes tell lines apart without colour.
_COLOURS = ("#c2553d", "#3f83bd", "#4c9466", "#b5852a", "#9669c2", "#7f8a8f")
_DASHES = ("none", "8 4", "2 4", "10 4 2 4")
_CAPTIONS = {
    "exactly": "Chance of each total",
    "at-least": "Chance of at least",
    "at-most": "Chance of at most",
}


def to_svg(report: Report, width: int = 640, *, figures: bool = True) -> str:
    """A chart: bars where there is room, and otherwise lines. Rare tails are left off.

    Its key names each roll and, with `figures`, gives its mean and deviation.
    """
    return "\n".join(_Chart(report, width, figures).elements()) + "\n"


class _Chart:
    def __init__(self, report: Report, width: int, figures: bool) -> None:
        self._report, self._width, self._figures = report, width, figures
        self._right, self._across = width - _MARGIN, width - _MARGIN - _LEFT
        self._height = 100 + width // 4
        self._rows = [row for row in report.rows(self._across // _NARROWEST_BAR) if not row.tail]
        self._totals = [self._total(row) for row in self._rows]
        self._gap = min((b - a for a, b in pairwise(self._totals)), default=1)
        self._low = self._totals[0] - Fraction(self._gap, 2)
        self._range = self._totals[-1] - self._totals[0] + self._gap
        tallest = max(max(row.chances) for row in self._rows)
        self._tick = round_step(tallest / 5)
        self._ceiling = ceil(tallest / self._tick) * self._tick
        self._top = _LINE * len(report.series) + 28
        self._base = self._top + self._height
        self._most_marks = self._across // _NARROWEST_GROUPED_BAR
        self._bars = len(report.series) == 1 or len(self._rows) * len(report.series) <= self._most_marks

    def _total(self, row: Row) -> Number:
        return {"at-least": row.low, "at-most": row.high}.get(
            self._report.view, Fraction(row.low + row.high, 2)
        )

    def _x(self, total: Number) -> float:
        return _LEFT + float((total - self._low) / self._range) * self._across

    def _y(self, chance: Number) -> float:
        return self._base - float(chance / self._ceiling) * self._height

    def elements(self) -> Iterator[str]:
        caption = _CAPTIONS[self._report.view]
        if self._report.view == "exactly" and any(row.low != row.high for row in self._rows):
            caption = "Chance of each range of totals"
        title = _safe(f"{caption}: {'; '.join(label for label, _ in self._report.series)}")
        width, height = self._width, self._base + 56
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="odds-chart" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" fill="currentColor" '
            f'font-family="system-ui, sans-serif" font-size="14"><title>{title}</title>'
        )
        yield from self._axes()
        yield _text((_LEFT + self._right) / 2, self._base + 46, caption, "middle", "caption")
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
            line = f"M{_LEFT} {y:.1f}H{self._right}"
            yield f'<path class="grid" d="{line}" stroke="currentColor" opacity="{opacity}"/>'
            yield _text(_LEFT - 8, y + 5, f"{decimal(100 * level * self._tick)}%", "end", "tick")
        widest = max(len(decimal(self._rows[0].low)), len(decimal(self._rows[-1].high)))
        step = round_step(Fraction(self._range * (widest + 1) * 10, self._across))
        if all(row.low.denominator == 1 for row in self._rows):
            step = max(step, 1)
        for multiple in range(
            ceil(self._totals[0] / Fraction(step)), floor(self._totals[-1] / Fraction(step)) + 1
        ):
            yield _text(self._x(multiple * step), self._base + 20, decimal(multiple * step), "middle", "tick")

    def _bars_of(self, index: int) -> Iterator[str]:
        columns = len(self._report.series)
        width = min(max(float(self._gap / Fraction(self._range)) * self._across * 0.84, 1.5), 96) / columns
        for row, total in zip(self._rows, self._totals, strict=True):
            if chance := row.chances[index]:
                x, y = self._x(total) + (index - columns / 2) * width, min(self._y(chance), self._base - 1)
                hint = _safe(f"{row.label}: {row.percents[index]}")
                yield (
                    f'<rect class="column" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" '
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
        if len(points) <= self._most_marks:
            yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3"/>' for x, y in points)

    def _key(self) -> Iterator[str]:
        for index, summary in enumerate(self._report.summaries):
            y, label = _LINE * index + 23, summary.label
            figures = str(summary._replace(unresolved="")) if self._figures else ""
            room = max((self._across - 32) // _LETTER - len(figures), 8)
            yield _text(
                _LEFT + 32, y, label if len(label) <= room else f"{label[: room - 1]}…", "start", "key"
            )
            if figures:
                yield _text(self._right, y, figures, "end", "figures")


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
