"""Several distributions side by side, in as many rows as there is room for."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, groupby
from typing import Literal, NamedTuple, get_args

from rulewright.chance import Distribution
from rulewright.chance.distribution import exact, percent_of
from rulewright.charts.scales import round_step
from rulewright.errors import InputError, TooMuchWork
from rulewright.notation.odds.work import LOOP, Progress, multiplying, paced, summing_up
from rulewright.notation.operators import Number
from rulewright.notation.report.figures import Summary, summarise

View = Literal["exactly", "at-least", "at-most"]
VIEWS: tuple[View, ...] = get_args(View)

_TAIL = Fraction(1, 4000)
"""How much of each end may be gathered into one row, when there are too many."""


class Row(NamedTuple):
    """The totals from `low` to `high`, with a cell for each distribution."""

    label: str
    low: Number
    high: Number
    chances: tuple[Fraction, ...]
    percents: tuple[str, ...]
    tail: bool
    """Whether it gathers the rare totals at one end."""


class Report:
    """Labelled distributions, seen as the chance of `exactly`, `at-least` or `at-most` each total.

    `tests` are the labels of those that succeed or fail.
    Listing every total can cost more than finding the odds did, so it has a `budget` and `progress` too.
    """

    def __init__(
        self,
        series: Iterable[tuple[str, Distribution[Number]]],
        view: View = "exactly",
        *,
        tests: Collection[str] = (),
        budget: float = 1.0,
        progress: Progress | None = None,
    ) -> None:
        self.series = tuple(series)
        self.view = view
        self._tests = tests
        self._budget = budget
        self._progress = progress
        if view not in VIEWS or not self.series:
            raise InputError(f"A report needs some odds, and one of the views {', '.join(VIEWS)}.")
        self._columns = [_Column(odds) for _, odds in self.series]
        listed = [column.outcomes for column in self._columns]
        self._outcomes = sorted(dict.fromkeys(chain(*listed))) if len(listed) > 1 else listed[0]

    def seen(self, view: View) -> "Report":
        """The same odds in another view."""
        other = copy(self)
        other.view = view
        return other

    @cached_property
    def summaries(self) -> list[Summary]:
        price = sum(summing_up(len(odds.weights), odds.denominator.bit_length()) for _, odds in self.series)
        return [
            summarise(label, odds, is_test=label in self._tests)
            for label, odds in paced(self.series, price, self._progress)
        ]

    @property
    def size(self) -> int:
        """How many totals there are."""
        return len(self._outcomes)

    def rows(self, most: int | None = None) -> list[Row]:
        """A row for every total or, to fit in `most` rows, for each of some even ranges and the two tails."""
        outcomes = self._outcomes
        if most is None or self._fits(most):
            return [self._row(outcome, outcome) for outcome in (outcomes if most else self._every())]
        start, stop = self._between_tails()
        room = max(most - 2, 2)
        if stop - start <= room:
            ranges = [(outcome, outcome) for outcome in outcomes[start:stop]]
        else:
            step = round_step(Fraction(outcomes[stop - 1] - outcomes[start], room - 1))
            # Ranges are whole steps, so that the first and last are no narrower than the rest.
            start = bisect_left(outcomes, outcomes[start] // step * step)
            stop = bisect_left(outcomes, (outcomes[stop - 1] // step + 1) * step)
            runs = (list(run) for _, run in groupby(outcomes[start:stop], lambda outcome: outcome // step))
            ranges = [(run[0], run[-1]) for run in runs]
        rows = [self._row(low, high) for low, high in ranges]
        if start:
            rows.insert(0, self._row(outcomes[0], outcomes[start - 1], "or less"))
        if stop < len(outcomes):
            rows.append(self._row(outcomes[stop], outcomes[-1], "or more"))
        return rows

    def weights(self) -> Iterator[tuple[Number, list[int]]]:
        """Every total, with its weight in this view out of each distribution's denominator."""
        for outcome in self._every():
            yield outcome, [column.weight(self.view, outcome, outcome) for column in self._columns]

    def likely_totals(self, most: int) -> Sequence[Number]:
        """Every total or, if there are over `most`, all but the two rare tails."""
        return self._outcomes if self._fits(most) else self._outcomes[slice(*self._between_tails())]

    def weights_of(self, index: int, totals: Iterable[Number]) -> list[int]:
        """The weight of each of these totals in this view, out of one distribution's denominator."""
        column = self._columns[index]
        return [column.weight(self.view, total, total) for total in totals]

    def _fits(self, most: int) -> bool:
        return len(self._outcomes) <= most and not any(odds.unresolved for _, odds in self.series)

    def _between_tails(self) -> tuple[int, int]:
        return (
            bisect_left(self._outcomes, min(column.quantile(_TAIL) for column in self._columns)),
            bisect_right(self._outcomes, max(column.quantile(1 - _TAIL) for column in self._columns)),
        )

    def _every(self) -> Iterable[Number]:
        sizes = [column.denominator.bit_length() for column in self._columns]
        price = len(self._outcomes) * sum(40 * LOOP + 6 * multiplying(bits, bits) for bits in sizes)
        if price > self._budget:
            raise TooMuchWork(
                "Listing all these odds is past the work budget. Ask for a chart, or fewer dice."
            )
        return paced(self._outcomes, price, self._progress)

    def _row(self, low: Number, high: Number, tail: str = "") -> Row:
        if self.view != "exactly" or low == high:
            label = exact(high if self.view == "at-most" else low)
        elif tail:
            label = f"{exact(high if tail == 'or less' else low)} {tail}"
        else:
            label = f"{exact(low)} to {exact(high)}"
        chances = tuple(
            Fraction(each.weight(self.view, low, high), each.denominator) for each in self._columns
        )
        percents = tuple(
            each.percent(chance, low, high) for each, chance in zip(self._columns, chances, strict=True)
        )
        return Row(label, low, high, chances, percents, bool(tail))


class _Column:
    """Running totals of one distribution, so that any range costs two look-ups."""

    def __init__(self, odds: Distribution[Number]) -> None:
        self.denominator = odds.denominator
        self.outcomes = sorted(odds.weights)
        self._below = [0, *accumulate(map(odds.weights.__getitem__, self.outcomes))]
        self._open_top = odds.open_top

    def quantile(self, share: Fraction) -> Number:
        return self.outcomes[bisect_left(self._below, -(-self._below[-1] * share // 1)) - 1]

    def weight(self, view: View, low: Number, high: Number) -> int:
        under = self._below[bisect_left(self.outcomes, low)]
        through = self._below[bisect_right(self.outcomes, high)]
        if view == "at-least":
            return (
                self.denominator if self._open_top and low <= self.outcomes[-1] else self._below[-1]
            ) - under
        return through if view == "at-most" else through - under

    def percent(self, chance: Fraction, low: Number, high: Number) -> str:
        past_the_list = low > self.outcomes[-1] or (high < self.outcomes[0] and not self._open_top)
        missing = self.denominator - self._below[-1]
        if not chance and missing and past_the_list:
            return percent_of(missing, self.denominator)  # Unlisted, which is not to say impossible.
        return percent_of(chance.numerator, chance.denominator)
