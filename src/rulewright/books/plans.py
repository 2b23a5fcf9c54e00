"""Thousands of best choices, as the few rules that a reader could follow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rulewright.books.book import Book, Choice, Counter, Section
from rulewright.books.solving import Decision


class Plan(NamedTuple):
    section: Section
    choice: Choice
    when: str
    """Empty if it is always the choice here."""


def plans(book: Book, decisions: Iterable[Decision]) -> Iterator[Plan]:
    """They hold for the states that the `decisions` cover, and say nothing of others."""
    for section, group in groupby(decisions, lambda each: each.section):
        here = list(group)
        counters = _deciding([each for each in book.rules.counters if each.name in here[0].counters], here)
        if not counters:
            yield Plan(section, here[0].choice, "")
            continue
        *narrow, wide = counters
        rows: defaultdict[tuple[int, ...], dict[int, Choice]] = defaultdict(dict)
        for each in here:
            rows[_values(narrow, each)][each.counters[wide.name]] = each.choice
        for values, row in sorted(rows.items()):
            fixed = [_span(counter, value, value) for counter, value in zip(narrow, values, strict=True)]
            runs = [(choice, list(run)) for choice, run in groupby(sorted(row), row.__getitem__)]
            for choice, run in runs:
                varying = [_span(wide, run[0], run[-1])] if len(runs) > 1 else []
                yield Plan(section, choice, ", ".join(fixed + varying))


def _deciding(counters: Sequence[Counter], decisions: Sequence[Decision]) -> list[Counter]:
    """Enough counters to tell which choice is best, the one with the widest range last."""
    kept = sorted(counters, key=lambda counter: counter.most - counter.least)
    for counter in reversed(kept.copy()):
        others = [each for each in kept if each is not counter]
        seen: dict[tuple[int, ...], Choice] = {}
        if all(seen.setdefault(_values(others, each), each.choice) is each.choice for each in decisions):
            kept = others
    return kept


def _values(counters: Sequence[Counter], decision: Decision) -> tuple[int, ...]:
    return tuple(decision.counters[counter.name] for counter in counters)


def _span(counter: Counter, least: int, most: int) -> str:
    if counter.is_item:
        return counter.title if least else f"no {counter.title}"
    return f"{counter.title} {least}" if least == most else f"{counter.title} {least} to {most}"
