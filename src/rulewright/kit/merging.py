"""Merging two people's edits of one text, line by line."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from rulewright.errors import InputError
from rulewright.kit.names import printable

_PASSES = 6
"""How often the lines between matches are searched again. It keeps the time nearly linear."""


class Clash(InputError):
    """Two edits of one text change the same lines in different ways."""

    def __init__(self) -> None:
        super().__init__("The same lines have been changed since you began to edit. Nothing was saved.")


class _Edit(NamedTuple):
    """Lines that take the place of those from `start` up to `end`."""

    start: int
    end: int
    lines: list[str]


_Edits = dict[tuple[int, int], list[str]]
"""One side's new lines, by the `start` and `end` of those that they replace."""


def merge_texts(base: str, theirs: str, mine: str, *, keep_both: bool = False) -> str:
    """Return `base` with the changes that `theirs` and `mine` each make to it.

    Where they differ about the same lines it raises `Clash`, or with `keep_both` gives theirs and then mine.
    Line endings and the white space at the end are treated as a `Text` input treats them.
    """
    base, theirs, mine = map(_tidied, (base, theirs, mine))
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if keep_both and _grew_from(base, theirs) and _grew_from(theirs, mine):
        # One person typing on, whose last save is newer than their `base`.
        return mine
    old, their_lines, my_lines = (text.split("\n") if text else [] for text in (base, theirs, mine))
    edits = _combined(_edits(old, their_lines), _edits(old, my_lines), keep_both=keep_both)
    return "\n".join(_applied(old, edits)).rstrip()


def _tidied(text: str) -> str:
    return re.sub(r"\r\n?", "\n", printable(text)).rstrip()


def _combined(theirs: _Edits, mine: _Edits, *, keep_both: bool) -> Iterator[_Edit]:
    """Yield one edit for each place that either side has changed."""
    if not keep_both and (_adds_amid_removed(theirs, mine) or _adds_amid_removed(mine, theirs)):
        raise Clash
    for place, lines in sorted((theirs | mine).items()):
        their_lines = theirs.get(place, lines)
        if their_lines != lines and not keep_both:
            raise Clash
        yield _Edit(*place, lines if their_lines == lines else _both(their_lines, lines))


def _adds_amid_removed(edits: _Edits, other: _Edits) -> bool:
    """Return whether lines are added between two that the other side has removed, and so lose their place."""
    added = (start for start, end in edits if start == end)
    return any(other.get((at - 1, at)) == [] == other.get((at, at + 1)) for at in added)


def _both(theirs: list[str], mine: list[str]) -> list[str]:
    """Return the lines of both. Those that they share come once, as does one that was only typed further."""
    kept = []
    for start, end, lines in _differences(theirs, mine):
        their_text, my_text = "\n".join(theirs[start:end]), "\n".join(lines)
        if _grew_from(their_text, my_text):
            kept.append(_Edit(start, end, lines))
        elif not _grew_from(my_text, their_text):
            kept.append(_Edit(end, end, lines))
    return _applied(theirs, kept)


def _grew_from(short: str, long: str) -> bool:
    """Return whether `long` is `short` with something typed in at one place."""
    rest = short[_alike(short, long) :]
    return len(short) <= len(long) and long.endswith(rest)


def _applied(old: list[str], edits: Iterable[_Edit]) -> list[str]:
    lines, done = [], 0
    for edit in edits:
        lines += old[done : edit.start] + edit.lines
        done = edit.end
    return lines + old[done:]


def _edits(old: list[str], new: list[str]) -> _Edits:
    """Return the differences in their smallest pieces: one line changed or removed, or lines added."""
    edits = {}
    for start, end, lines in _differences(old, new):
        for offset in range(end - start):
            edits[start + offset, start + offset + 1] = lines[offset : offset + 1]
        if added := lines[end - start :]:
            edits[end, end] = added
    return edits


def _differences(old: list[str], new: list[str], offset: int = 0, passes: int = _PASSES) -> Iterator[_Edit]:
    """Yield the runs of lines that differ. `difflib` would take minutes where many lines are alike."""
    head = _alike(old, new)
    tail = _alike(reversed(old[head:]), reversed(new[head:]))
    old, new, offset = old[head : len(old) - tail], new[head : len(new) - tail], offset + head
    matches = _matches(old, new) if passes and old and new else []
    if not matches:
        if old or new:
            yield _Edit(offset, offset + len(old), new)
        return
    old_start = new_start = 0
    for old_end, new_end in [*matches, (len(old), len(new))]:
        if (old_start, new_start) != (old_end, new_end):
            yield from _differences(
                old[old_start:old_end], new[new_start:new_end], offset + old_start, passes - 1
            )
        old_start, new_start = old_end + 1, new_end + 1


def _alike(old: Iterable[str], new: Iterable[str]) -> int:
    """Return how many lines or characters are the same from the start."""
    return sum(1 for _ in takewhile(bool, map(eq, old, new)))


def _matches(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Return pairs of places with the same line, in order. As in patience diff, unique lines lead."""
    places: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, lines in enumerate((old, new)):
        for place, line in enumerate(lines):
            places[line][side].append(place)
    shared = [(in_old, in_new) for in_old, in_new in places.values() if in_old and in_new]
    unique = [(in_old, in_new) for in_old, in_new in shared if len(in_old) == len(in_new) == 1]
    return _longest_in_order(sorted(pair for both in unique or shared for pair in zip(*both, strict=False)))


def _longest_in_order(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return as many of the pairs as can be kept with their second numbers rising."""
    lowest_ends: list[int] = []
    ranks = []
    for _, number in pairs:
        rank = bisect_left(lowest_ends, number)
        lowest_ends[rank : rank + 1] = [number]
        ranks.append(rank)
    kept: list[tuple[int, int]] = []
    for pair, rank in zip(reversed(pairs), reversed(ranks), strict=True):
        if rank == len(lowest_ends) - len(kept) - 1:
            kept.append(pair)
    return kept[::-1]
