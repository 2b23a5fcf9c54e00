"""A few words for an event, to go on the button that undoes or redoes it."""

import re

from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.lines import Line
from rulewright.table.events import Event

LONGEST = 60
"""Characters."""

_CLOCK = re.compile(r"\w+ \d+")
_HEADING = re.compile(r"\w+( \d+|: \d*d\d.*)?")
"""A title that names no one, like "Turn 3", "Damage" or "Damage: 2d6"."""


def headline(event: Event) -> str:
    """Return what an event did, in a short line that the referee may read."""
    lines = [line for line in event.lines if line.audience.admits(REFEREE_SEAT)]
    if event.overrules:
        text = f"The overruling of {_most_telling(lines[1:], event)}"
    else:
        text = _most_telling(lines, event)
    text = text.removesuffix(".")
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1].rstrip()}…"


def _most_telling(lines: list[Line], event: Event) -> str:
    """Return the first line. If that is a mere heading, return what came of it, or else what was tried."""
    if not lines:
        return event.do
    if not _is_heading(lines[0], event):
        return lines[0].text
    last_title = max(place for place, line in enumerate(lines) if line.kind == "title")
    results = [line for line in lines[last_title:] if line.kind == "story"]
    attempts = [line for line in lines if line.kind == "title" and not _is_heading(line, event)]
    if attempts and _CLOCK.fullmatch(lines[last_title].text):
        # The clock has moved on after the deeds, and what follows is only what comes next.
        return attempts[0].text
    if attempts[1:] and _CLOCK.fullmatch(lines[0].text):
        return f"All of {lines[0].text}"
    return (results or attempts or lines)[0].text


def _is_heading(line: Line, event: Event) -> bool:
    """Return whether a line is a title that names no character, or that its game marks as a `heading`."""
    return line.kind == "title" and bool(
        line.details.get("heading") or _HEADING.fullmatch(line.text) or line.text.startswith(f"{event.by}:")
    )
