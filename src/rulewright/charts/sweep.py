"""A sweep of chances: joined dots over numbers, and bars over words, which have no between."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from rulewright.chance.distribution import percent
from rulewright.charts.frame import Frame, Key, line, series, shortened, text
from rulewright.charts.scales import LETTER, Number, written

_WIDEST_BAR = 56
_LONGEST_SLANT = 112


class Series(NamedTuple):
    """A chance from 0 to 1 for each value, and if they are simulated, the two ends of each one's interval."""

    label: str
    chances: Sequence[Number | float]
    intervals: Sequence[tuple[float, float]] | None = None


class Baseline(NamedTuple):
    """A chance to compare with, drawn across the whole chart."""

    label: str
    chance: Number | float


def sweep_svg(
    values: Sequence[Number | str],
    drawn: Sequence[Series],
    width: int = 640,
    *,
    caption: str,
    baseline: Baseline | None = None,
) -> str:
    """Each series over the `values`, which the `caption` names. A series may stop short of the last."""
    sweep = _Sweep(values, drawn, width, baseline)
    title = f"{'; '.join(each.label for each in drawn)}: the chance by {caption}"
    return sweep.frame.svg(title, caption, sweep.parts(), sweep.foot)


class _Sweep:
    def __init__(
        self, values: Sequence[Number | str], drawn: Sequence[Series], width: int, baseline: Baseline | None
    ) -> None:
        self._drawn, self._baseline = drawn, baseline
        self._names = [each if isinstance(each, str) else written(each) for each in values]
        numbers = [each for each in values if not isinstance(each, str)]
        self._bars = len(numbers) < len(values)
        self._places: Sequence[Number] = range(len(values)) if self._bars else numbers
        self._rising = sorted(set(self._places))
        margin = Fraction(min((b - a for a, b in pairwise(self._rising)), default=1), 2)
        keys = [Key(each.label) for each in drawn]
        heights = [chance for each in drawn for chance in each.chances]
        heights += [high for each in drawn for _, high in each.intervals or ()]
        if baseline:
            keys.append(Key(baseline.label, _percent(baseline.chance)))
            heights.append(baseline.chance)
        tallest = min(max(heights, default=1), 1)
        self.frame = Frame(width, keys, tallest, self._rising[0] - margin, self._rising[-1] + margin)
        self.foot: float
        self._labels, self.foot = self._words() if self._bars else ([*self.frame.numbers(self._rising)], 20)

    def parts(self) -> Iterator[str]:
        yield from self._labels
        for index, each in enumerate(self._drawn):
            yield series(index, [*self._marks(index, each), self.frame.swatch(index, bars=self._bars)])
        for index, each in enumerate(self._drawn):
            # Over a bar, an interval in the bar's own colour would lose its lower half.
            yield "\n".join(self._intervals(index, each)) if self._bars else ""
        if self._baseline:
            label, chance = self._baseline
            yield self.frame.rule(len(self._drawn), chance, f"{label}: {_percent(chance)}")

    def _bar_width(self) -> float:
        return min(0.8 * self.frame.pixels(1) / len(self._drawn), _WIDEST_BAR)

    def _x(self, index: int, at: int) -> float:
        aside = (index - (len(self._drawn) - 1) / 2) * self._bar_width() if self._bars else 0
        return self.frame.x(self._places[at]) + aside

    def _marks(self, index: int, each: Series) -> Iterator[str]:
        frame = self.frame
        if not self._bars:
            places = sorted((self._x(index, at), frame.y(chance)) for at, chance in enumerate(each.chances))
            yield line(places, index)
            yield from self._intervals(index, each)
        for at, chance in enumerate(each.chances):
            x, words = self._x(index, at), f"{each.label} at {self._names[at]}: {_percent(chance)}"
            if each.intervals:
                words += " ({} to {})".format(*map(_percent, each.intervals[at]))
            yield (
                frame.column(x, self._bar_width(), chance, words)
                if self._bars
                else frame.dot(x, chance, words)
            )

    def _intervals(self, index: int, each: Series) -> Iterator[str]:
        for at, ends in enumerate(each.intervals or ()):
            x = self._x(index, at)
            low, high = (self.frame.y(min(max(end, 0), 1)) for end in ends)
            path = f"M{x:.1f} {low:.1f}V{high:.1f}M{x - 5:.1f} {low:.1f}h10M{x - 5:.1f} {high:.1f}h10"
            yield f'<path class="interval" d="{path}" stroke="currentColor" stroke-width="1.25"/>'

    def _words(self) -> tuple[list[str], float]:
        """Each word under its bars, broken or slanted if need be, and how tall they stand."""
        frame = self.frame
        room = max(int(frame.pixels(1) / LETTER), 1)
        broken = [wrap(name, room, break_long_words=False) for name in self._names]
        if all(len(lines) <= 3 and all(len(each) <= room for each in lines) for lines in broken):
            labels = [
                text(frame.x(at), frame.base + 20 + 16 * row, words, "middle", "tick")
                for at, lines in enumerate(broken)
                for row, words in enumerate(lines)
            ]
            return labels, 4 + 16 * max(map(len, broken))
        names = [shortened(name, _LONGEST_SLANT) for name in self._names]
        labels = [
            text(frame.x(at) + 4, frame.base + 14, name, "end", "tick", slanted=True)
            for at, name in enumerate(names)
        ]
        return labels, 14 + 0.8 * LETTER * max(map(len, names))


def _percent(chance: Number | float) -> str:
    return percent(Fraction(min(max(chance, 0), 1)))
