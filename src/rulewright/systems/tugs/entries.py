"""What the readers of settings, sheets and skill lists share."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rulewright.errors import InputError
from rulewright.kit import Choice, Problem, Text
from rulewright.kit.document import Entry, Section
from rulewright.kit.names import fold
from rulewright.systems.tugs.setting import Index
from rulewright.systems.tugs.skills import Category, Difficulty

NAME = Text("Name", 60)
ABOUT = Text("About", 4000, lines=True)
DIFFICULTY = Choice("Difficulty", {each: each[0] for each in Difficulty})
"""The text marks a difficulty by its first letter, so that is read too."""
CATEGORY = Choice("Category", {each: each[0] for each in Category})
_LIST = Text("A list of names", 2000)


def named(section: Section, most: int) -> dict[str, Entry]:
    """A table whose keys are the writer's own, by their tidied names."""
    entries = list(section)
    if len(entries) > most:
        raise InputError(f"[{section.owner.place}] has {len(entries):,} entries, and the limit is {most:,}.")
    names = ((replace(entry, value=entry.key).read(NAME), entry) for entry in entries)
    found = {}
    for name, entry in names:
        if name is not None and not fold(name):
            entry.problem("bad-value", "This has no name. Give it one.")
        elif name:
            found[name] = entry
    return found


def names_in(entries: Iterable[Entry], index: Index[Any]) -> list[tuple[str, Entry]]:
    """The names in a list, or in one text with commas between, as the setting spells them."""
    found = []
    for entry in entries:
        text = entry.read(_LIST) or ""
        parts = [text] if index.has(text) else re.split("[,;]", text)
        found += [(index.spelt(part.strip()), entry) for part in parts if fold(part)]
    return found


def known(name: str, entry: Entry, index: Index[Any]) -> bool:
    if name not in index:
        entry.problem(f"unknown-{index.what}", index.unknown(name, len(entry.findings.problems)))
    return name in index


def placed(problems: Iterable[Problem], root: Section) -> list[Problem]:
    """Each with the line of its place, such as `skills.Ride`, or else of the table that should hold it."""

    def line(place: str) -> int | None:
        table, _, key = place.partition(".")
        entry = root.entry(table)
        inner = entry.value.entry(key) if entry and isinstance(entry.value, Section) else None
        found = inner or entry
        return found.line if found else None

    return [replace(problem, line=problem.line or line(problem.place)) for problem in problems]


def by_line(problem: Problem) -> int:
    return problem.line or 0
