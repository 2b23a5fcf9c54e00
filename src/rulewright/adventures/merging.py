"""Merging two people's edits of one adventure."""

import re

from rulewright.kit import merge_texts

_BEFORE_HEADING = re.compile(r"^(?=## )", re.MULTILINE)


def merge_adventures(base: str, theirs: str, mine: str, *, keep_both: bool = False) -> str:
    """Return what `merge_texts` does, except that a section which `theirs` adds is kept in one piece.

    People often add at the same place, the end. Line by line, their sections would clash or be shuffled.
    """
    base, theirs, mine = (re.sub(r"\r\n?", "\n", text).rstrip() for text in (base, theirs, mine))
    rest, added = _take_added(base, theirs, mine)
    if not added or mine == base:
        return merge_texts(base, theirs, mine, keep_both=keep_both)
    opening, *sections = _BEFORE_HEADING.split(merge_texts(base, rest, mine, keep_both=keep_both))
    merged = opening
    for section in sections:
        merged = _with(merged, added.pop(_heading(section), "")) + section
    return _with(merged, "".join(added.values())).rstrip()


def _heading(section: str) -> str:
    return section.partition("\n")[0].strip()


def _headings(text: str) -> set[str]:
    return set(map(_heading, _BEFORE_HEADING.split(text)[1:]))


def _take_added(base: str, theirs: str, mine: str) -> tuple[str, dict[str, str]]:
    """Return `theirs` less the sections that only it has, and those by the heading that they come before."""
    if not _headings(base) <= _headings(theirs):
        return theirs, {}  # A section that looks new may be an old one renamed.
    known = _headings(base) | _headings(mine)
    rest, *sections = _BEFORE_HEADING.split(theirs)
    added: dict[str, str] = {}
    run = ""
    for section in sections:
        if (heading := _heading(section)) not in known:
            run += section
            continue
        if run:
            added[heading], run = added.get(heading, "") + run, ""
        rest += section
    return rest, {**added, "": run} if run else added


def _with(text: str, sections: str) -> str:
    return f"{text.rstrip()}\n\n{sections}".lstrip("\n") if sections else text
