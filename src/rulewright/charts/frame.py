"""What every chart has: a key, a scale of chances that starts at nought, and marks in each series' colour."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from html import escape
from math import ceil
from typing import NamedTuple

from rulewright.charts.scales import LETTER, Number, apart, round_step, ticks, written

Place = tuple[float, float]

LINE = 22
_MARGIN = 16
_SWATCH = 24
# Mid tones, which stand out on a light page and on a dark one. Dashes tell lines apart without colour.
_COLOURS = ("#c2553d", "#3f83bd", "#4c9466", "#b5852a", "#9669c2", "#7f8a8f")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "13 3", "4 4")


class Key(NamedTuple):
    label: str
    figures: str = ""


class Frame:
    """The room for a chart whose greatest chance is `tallest`, and whose numbers run from `low` to `high`."""

    def __init__(
        self, width: int, keys: Sequence[Key], tallest: Number | float, low: Number, high: Number
    ) -> None:
        self.width, self._keys = width, keys
        self._low, self._span = low, high - low
        tick = round_step(Fraction(tallest or 1) / 5)
        self._levels = [each * tick for each in range(ceil(Fraction(tallest or 1) / tick) + 1)]
        self.left = 20 + LETTER * max(len(_percent(level)) for level in self._levels)
        self.right = width - _MARGIN
        self.across = self.right - self.left
        self.top = LINE * len(keys) + 28
        self.base = self.top + 110 + width // 4

    def x(self, number: Number) -> float:
        return self.left + self.pixels(number - self._low)

    def y(self, chance: Number | float) -> float:
        return self.base - float(Fraction(chance) / self._levels[-1]) * (self.base - self.top)

    def pixels(self, length: Number) -> float:
        return float(Fraction(length, self._span)) * self.across

    def number_at(self, x: int) -> Number:
        return self._low + Fraction((x - self.left) * self._span, self.across)

    def numbers(self, drawn: Sequence[Number]) -> Iterator[str]:
        """Labels for the foot: each of the rising numbers `drawn` if there is room, or else round ones."""
        if len(drawn) > self.across // LETTER or not apart(list(drawn), self.across, self._span):
            whole = all(each.denominator == 1 for each in drawn)
            drawn = ticks(drawn[0], drawn[-1], self.pixels(drawn[-1] - drawn[0]), whole=whole)
        for number in drawn:
            x, words = self.x(number), written(number)
            if LETTER * len(words) / 2 <= min(x, self.width - x):
                yield f'<path class="notch" d="M{x:.1f} {self.base}v4" stroke="currentColor" opacity="0.6"/>'
                yield text(x, self.base + 20, words, "middle", "tick")

    def svg(self, title: str, caption: str, parts: Iterable[str], foot: float = 20) -> str:
        """The whole chart, with `foot` pixels for the labels between the plot and its caption."""
        height = round(self.base + foot + 36)
        middle = (self.left + self.right) / 2
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="odds-chart" width="{self.width}" '
            f'height="{height}" viewBox="0 0 {self.width} {height}" role="img" fill="currentColor" '
            f'font-family="system-ui, sans-serif" font-size="14">{hint(title)}',
            *self._grid(),
            *parts,
            *self._key(),
            text(middle, height - 10, shortened(caption, self.across), "middle", "caption"),
            "</svg>\n",
        ]
        return "\n".join(lines)

    def swatch(self, index: int, *, bars: bool) -> str:
        y = LINE * index + 18
        if bars:
            return f'<rect x="{self.left}" y="{y - 6}" width="{_SWATCH}" height="12"/>'
        return line([(self.left, y), (self.left + _SWATCH, y)], index, "swatch")

    def rule(self, index: int, chance: Number | float, words: str) -> str:
        """A level across the plot, in the ink of the page, with its place in the key."""
        level = f"M{self.left} {self.y(chance):.1f}H{self.right}"
        ink = 'stroke="currentColor" stroke-width="1.5" stroke-dasharray="5 4"'
        return (
            f'<path class="baseline" d="{level}" {ink}>{hint(words)}</path>\n'
            f'<path d="M{self.left} {LINE * index + 18}h{_SWATCH}" {ink}/>'
        )

    def column(self, middle: float, width: float, chance: Number | float, words: str) -> str:
        """A bar. What can happen is never too low to see."""
        y = min(self.y(chance), self.base - 1) if chance else self.base
        return (
            f'<rect class="column" x="{middle - width / 2:.2f}" y="{y:.1f}" width="{width:.2f}" '
            f'height="{self.base - y:.1f}">{hint(words)}</rect>'
        )

    def dot(self, x: float, chance: Number | float, words: str) -> str:
        return f'<circle class="dot" cx="{x:.1f}" cy="{self.y(chance):.1f}" r="3.5">{hint(words)}</circle>'

    def _grid(self) -> Iterator[str]:
        for level in self._levels:
            y, opacity = self.y(level), 0.15 if level else 0.6
            path = f"M{self.left} {y:.1f}H{self.right}"
            yield f'<path class="grid" d="{path}" stroke="currentColor" opacity="{opacity}"/>'
            yield text(self.left - 8, y + 5, _percent(level), "end", "level")

    def _key(self) -> Iterator[str]:
        start = self.left + _SWATCH + 8
        for index, (label, figures) in enumerate(self._keys):
            y, room = LINE * index + 23, self.right - start - LETTER * len(figures)
            yield text(start, y, shortened(label, room), "start", "key")
            if figures:
                yield text(self.right, y, figures, "end", "figures")


def series(index: int, marks: Iterable[str]) -> str:
    colour = _COLOURS[index % len(_COLOURS)]
    return "\n".join([f'<g class="series series-{index + 1}" color="{colour}">', *marks, "</g>"])


def line(places: Iterable[Place], index: int, role: str = "line", *, shaded: bool = False) -> str:
    listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    fill = 'fill-opacity="0.18"' if shaded else 'fill="none"'
    return (
        f'<polyline class="{role}" points="{listed}" {fill} stroke="currentColor" stroke-width="2" '
        f'stroke-linejoin="round" stroke-dasharray="{_DASHES[index % len(_DASHES)]}"/>'
    )


def text(x: float, y: float, words: str, anchor: str, role: str, *, slanted: bool = False) -> str:
    turn = f' transform="rotate(-60 {x:.1f} {y:.1f})"' if slanted else ""
    return f'<text class="{role}" x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{turn}>{_safe(words)}</text>'


def hint(words: str) -> str:
    return f"<title>{_safe(words)}</title>"


def shortened(words: str, pixels: float) -> str:
    room = max(int(pixels / (LETTER - 1)), 8)
    return words if len(words) <= room else f"{words[: room - 1]}…"


def _percent(chance: Number) -> str:
    return f"{written(100 * chance)}%"


def _safe(words: str) -> str:
    return escape("".join(letter if letter.isprintable() else " " for letter in words))
