"""Thousands of best choices, as the few rules that a reader could follow."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from rulewright.books.book import Book, Choice, Counter, Section
from rulewright.books.solving import Decision

_Box = dict[str, tuple[float, float]]
"""The least and the most of some counters."""


class Plan(NamedTuple):
    section: Section
    choice: Choice
    when: str
    """Empty if it is always the choice here."""


def plans(book: Book, decisions: Iterable[Decision]) -> Iterator[Plan]:
    """A section's exceptions, and then its usual choice. They hold in the states that `decisions` cover."""
    counters = {counter.name: counter for counter in book.rules.counters}
    for section, group in groupby(decisions, lambda each: each.section):
        here = list(group)
        (usual, _), *others = Tally(each.choice for each in here).most_common()
        for choice, _ in others:
            left = [each for each in here if each.choice is choice]
            rivals = [each for each in here if each.choice is not choice]
            while left:
                box = _widest(left, rivals, counters)
                yield Plan(
                    section, choice, "with " + ", ".join(_span(counters[name], *box[name]) for name in box)
                )
                left = [each for each in left if not _inside(each, box)]
        yield Plan(section, usual, "otherwise" if others else "")


def every_plan(book: Book, decisions: Iterable[Decision]) -> Iterator[Plan]:
    """One for each decision."""
    counters = {counter.name: counter for counter in book.rules.counters}
    for section, values, choice, _ in decisions:
        spans = ", ".join(_span(counters[name], value, value) for name, value in values.items())
        yield Plan(section, choice, spans and f"with {spans}")


def _widest(left: Sequence[Decision], rivals: Sequence[Decision], counters: Mapping[str, Counter]) -> _Box:
    """Grow a box round the first that is left, one counter at a time, as far as takes in no rival."""
    seed = left[0].counters
    box: _Box = {name: (value, value) for name, value in seed.items()}
    for name in sorted(seed, key=lambda name: counters[name].most - counters[name].least):
        del box[name]
        blocked = [rival.counters[name] for rival in rivals if _inside(rival, box)]
        if blocked:
            below = max((value for value in blocked if value < seed[name]), default=-inf)
            box[name] = (below + 1, min((value for value in blocked if value > seed[name]), default=inf) - 1)
    # An edge is drawn at a value that occurs, and not just short of the nearest rival.
    members = [each.counters for each in left if _inside(each, box)]
    return {
        name: (
            min(each[name] for each in members) if box[name][0] > -inf else -inf,
            max(each[name] for each in members) if box[name][1] < inf else inf,
        )
        for name in seed
        if name in box
    }


def _inside(decision: Decision, box: _Box) -> bool:
    return all(least <= decision.counters[name] <= most for name, (least, most) in box.items())


def _span(counter: Counter, least: float, most: float) -> str:
    if counter.is_item:
        return counter.title if least > 0 else f"no {counter.title}"
    if least == -inf or most == inf:
        return f"{counter.title} {most} or less" if most < inf else f"{counter.title} {least} or more"
    return f"{counter.title} {least}" if least == most else f"{counter.title} {least} to {most}"
