"""Each chart is read back as a person reads it, by the labels on its axes, and held to its figures."""

from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from random import Random
from xml.etree import ElementTree

import pytest

from rulewright import odds
from rulewright.charts import Baseline, Series, sweep_svg
from rulewright.charts.scales import written
from rulewright.notation.report import VIEWS, Report, heights, to_svg

PHONE, LAPTOP = 330, 700
ROLLS = "(d20>=15)*(2d6+13) d6! d100 d6 2d6 4d6kh3 d6*10 2*d50 -d8! d6*d6 d4/2 d1000 30d6 d20>=20 d10-20 7"


class Reading:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        grid = zip(self.all("level"), self.all("grid"), strict=True)
        self.levels = [(Fraction(each.text[:-1]) / 100, numbers(line.get("d"))[1]) for each, line in grid]
        self.ticks = [(each.text, float(each.get("x"))) for each in self.all("tick")]

    def all(self, role, series=None):
        within = self.all(f"series series-{series + 1}")[0] if series is not None else self.root
        return [each for each in within.iter() if each.get("class") == role]

    def y(self, chance):
        return along(self.levels, chance)

    def x(self, number):
        return along([(Fraction(words), x) for words, x in self.ticks], number)

    def bars(self, series):
        """The middle, width and top of each."""
        sizes = [[float(bar.get(key)) for key in ("x", "width", "y")] for bar in self.all("column", series)]
        return [(x + width / 2, width, y) for x, width, y in sizes]

    def dots(self, series):
        return [(float(dot.get("cx")), float(dot.get("cy"))) for dot in self.all("dot", series)]

    def line(self, series):
        flat = [number for each in self.all("line", series) for number in numbers(each.get("points"))]
        return list(zip(flat[::2], flat[1::2], strict=True))


def numbers(text):
    return [float(each) for each in "".join(" " if c.isalpha() or c == "," else c for c in text).split()]


def along(scale, number):
    (low, start), (high, stop) = scale[0], scale[-1]
    return start + float((number - low) / (high - low)) * (stop - start)


def odds_chart(texts, view, width):
    report = Report([(text, odds(text)) for text in texts], view)
    return report, Reading(to_svg(report, width))


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
@pytest.mark.parametrize("seed", range(24))
def test_a_chart_of_odds_shows_every_figure_and_nothing_else(seed, width):
    random, view = Random(seed), VIEWS[seed % 3]
    texts = [random.choice(ROLLS.split()[:-1]), *random.sample(ROLLS.split(), random.randint(0, 2))]
    report, chart = odds_chart(texts, view, width)
    drawn, start, unit = report.likely_totals(42), chart.x(0), chart.x(1) - chart.x(0)
    # Totals that cannot happen are read too, wherever they are a whole number.
    totals = sorted({*drawn, *range(ceil(drawn[0]), floor(drawn[-1]) + 1)})
    for index, (_, roll) in enumerate(report.series):
        assert sum(roll.chance(total) for total in drawn) > 0.999
        figures = [
            (start + total * unit, chart.y(Fraction(weight, roll.denominator)), weight)
            for total, weight in zip(totals, report.weights_of(index, totals), strict=True)
        ]
        # Totals that share a pixel cannot be told apart.
        blur = 0.3 if unit > 2 else 1.7
        for x, y in chart.dots(index):
            assert any(abs(x - at) < 0.3 and abs(y - height) < 0.2 for at, height, _ in figures)
        if bars := chart.bars(index):
            assert view == "exactly"
            check_bars(bars, index - (len(texts) - 1) / 2, figures, blur)
        else:
            check_steps(chart.line(index), figures, blur, chart.y(0))


def check_bars(bars, aside, figures, blur):
    bars = [(x - aside * width, y) for x, width, y in bars]
    possible = [(x, y) for x, y, weight in figures if weight]
    for x, y in bars:  # The least chance is raised to one pixel.
        assert any(abs(x - at) < 0.3 and -0.2 < height - y < 1.2 for at, height in possible)
    for at, height in possible:
        assert any(abs(x - at) < blur and y < height + 0.2 for x, y in bars)


def check_steps(line, figures, blur, floor):
    assert all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(line)), "a slope reads as chances between"
    treads = [(a[0], b[0], a[1]) for a, b in pairwise(line) if a[0] < b[0]]
    for at, height, _ in figures:
        read = [y for left, right, y in treads if left - blur <= at <= right + blur] or [floor]
        if blur < 1:
            assert read == pytest.approx([height] * len(read), abs=0.2)
        assert min(read) < height + 0.2
    for left, right, y in treads:
        under = [height for at, height, _ in figures if left - blur <= at <= right + blur]
        assert not under or any(abs(y - height) < 0.2 for height in under) or y == floor


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
def test_a_d100_is_level_and_a_d6_beside_it_is_a_sixth(width):
    _, chart = odds_chart(["d100", "d6"], "exactly", width)
    for index, chance in enumerate([Fraction(1, 100), Fraction(1, 6)]):
        levels = sorted({y for _, y in chart.line(index)})
        assert levels == pytest.approx([chart.y(chance), chart.y(0)], abs=0.1)


def test_the_small_chart_in_chat_is_level_for_a_d100_and_keeps_gaps():
    assert heights(Report([("", odds("d100"))]), 30) == [100] * 30
    assert heights(Report([("", odds("(d2-1)*(d2+2)"))]), 30) == [100, 0, 0, 50, 50]


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
@pytest.mark.parametrize("seed", range(12))
def test_a_sweep_shows_every_figure_interval_and_baseline(seed, width):
    random, top = Random(seed), 0.9 / 10 ** (seed % 3)
    values = random.sample(range(-5, 30), random.randint(4, 9))
    drawn = []
    for label in ["win", "lose", "both fall"][: random.randint(1, 3)]:
        chances = [random.uniform(0.1, 1) * top for _ in values]
        drawn.append(Series(label, chances, [(each * 0.9, each * 1.1) for each in chances]))
    words, baseline = seed % 2, Baseline("as it was", random.random() * top)
    named = [chr(70 + value) for value in values] if words else values
    chart = Reading(sweep_svg(named, drawn, width, caption="expense", baseline=baseline))

    places = [dict(chart.ticks)[each] if words else chart.x(each) for each in named]
    intervals = iter(chart.all("interval"))
    for index, series in enumerate(drawn):
        marks = [(x, y) for x, _, y in chart.bars(index)] if words else chart.dots(index)
        aside = (index - (len(drawn) - 1) / 2) * chart.bars(index)[0][1] if words else 0
        assert chart.line(index) == ([] if words else sorted(marks))
        for mark, place, chance, ends in zip(marks, places, series.chances, series.intervals, strict=True):
            assert mark == pytest.approx((place + aside, chart.y(chance)), abs=0.3)
            whisker = numbers(next(intervals).get("d"))[:3]
            assert whisker == pytest.approx([mark[0], *map(chart.y, ends)], abs=0.3)
    assert numbers(chart.all("baseline")[0].get("d"))[1] == pytest.approx(chart.y(baseline.chance), abs=0.2)


@pytest.mark.parametrize("values", [[3], ["<b>\0"], ["a very long name for a choice"] * 9, [0, "none"]])
@pytest.mark.parametrize("chances", [[], [0], [1]])
def test_a_sweep_may_be_short_unfinished_or_certain(values, chances):
    chart = Reading(sweep_svg(values, [Series("<win>", chances)], PHONE, caption="a & b"))
    assert len(chart.ticks) == len(values)
    assert len(chart.dots(0) + chart.bars(0)) == len(chances)
    assert {"<win>", "a & b"} < set(chart.root.itertext())


def test_a_label_is_never_rounded():
    labelled = [0, 1200, Fraction(15, 1000), Fraction(1002, 1000), Fraction(-1, 3), 3 * 10**40, 10**9 + 1]
    assert " ".join(map(written, labelled)) == "0 1200 0.015 1.002 -1/3 3e+40 1000000001"
