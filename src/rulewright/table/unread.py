"""What a seat has yet to read, and a recap of it. Only what the seat may see is counted."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from rulewright.errors import InputError
from rulewright.kit import View
from rulewright.kit.names import counted, listed
from rulewright.table.events import Event
from rulewright.table.table import Table
from rulewright.table.transcript import Strikes

MAX_COUNTED = 500
"""Events that the seat may see, from the latest back."""
_MOST_NAMED = 4
_MOST_OWN, _SHORT = 2, 120
"""Sentences about the reader's own characters, and the length of one that suits a recap."""

Shown = dict[str, Any]


def check_shown(table: Table, view: View, event: str) -> None:
    """Refuse an id, unless it is empty or this person may see its event. A secret one is as none."""
    found = table.log.get(event) if event else None
    if event and not (found and found.shown_to(view)):
        raise InputError("There is no such event at this table. Give an id from its log.")


def mark_read(table: Table, seat: str, event: str) -> None:
    """Note that a seat has read up to an event."""
    check_shown(table, table.view(seat), event)
    table.read_marks.advance(seat, event)


def unread(table: Table, seat: str) -> dict[str, Any]:
    """Return a seat's mark, and what others have added since. With no mark, nothing is unread."""
    view, mark = table.view(seat), table.read_marks.get(seat)
    since = takewhile(lambda event: event.id != mark, table.log.read(backwards=True))
    seen, news, standing, strikes = 0, [], [], Strikes()
    latest, own = mark or "", _naming([] if view.seat.referee else [who.name for who in view.own])
    for event, shown in _shown(since if mark is not None else (), view):
        latest = latest if seen else event.id
        if (seen := seen + 1) > MAX_COUNTED:
            break
        strikes.note(shown)
        if _is_news(event, seat):
            news.append(event.id)
            standing += [] if strikes.of(shown) else [_gist(shown, own)]
    first = news[-1] if news else None
    if more := seen > MAX_COUNTED:
        onwards = _shown(table.log.read(mark or ""), view)
        first = next((event.id for event, _ in onwards if _is_news(event, seat)), None)
    recap = list(_recap(standing[::-1]))
    return {"read": mark, "first": first, "latest": latest, "count": len(news), "more": more, "recap": recap}


def _shown(events: Iterable[Event], view: View) -> Iterator[tuple[Event, Shown]]:
    return ((event, shown) for event in events if (shown := event.shown_to(view)))


def _is_news(event: Event, seat: str) -> bool:
    return event.seat != seat and not event.corrects


def _naming(names: list[str]) -> re.Pattern[str] | None:
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)") if names else None


def _gist(event: Shown, own: re.Pattern[str] | None) -> Shown:
    """Return the little that a recap needs, since an event may be megabytes long."""
    lines = event["lines"]
    told = (line["text"] for line in lines if line["kind"] == "story" and len(line["text"]) <= _SHORT)
    return {
        "by": event["by"],
        "said": lines[0]["kind"] == "talk" and ("whisper" if "to" in lines[0] else "post"),
        "rolled": lines[0]["kind"] != "talk" and any(line["kind"] == "dice" for line in lines),
        "scenes": [line["text"] for line in lines if line.get("scene") is True],
        "handouts": [str(line["handout"]) for line in lines if "handout" in line],
        "own": [text for text in told if own and own.search(text)][-_MOST_OWN:],
        "endings": [line["text"] for line in lines if line.get("banner")],
    }


def _recap(gists: list[Shown]) -> Iterator[str]:
    for key, noun in (("scenes", "scene"), ("handouts", "handout")):
        if names := list(dict.fromkeys(name for each in gists for name in each[key])):
            yield f"{'A new ' + noun if len(names) == 1 else f'New {noun}s'}: {_latest(names)}"
    yield from [ending for each in gists for ending in each["endings"]][-1:]
    yield from [text for each in gists for text in each["own"]][-_MOST_OWN:]
    for noun in ("whisper", "post"):
        if authors := [each["by"] for each in gists if each["said"] == noun]:
            yield f"{counted(len(authors), noun)} from {_latest(list(dict.fromkeys(authors)))}"
    if rolls := sum(each["rolled"] for each in gists):
        yield counted(rolls, "roll")


def _latest(names: list[str]) -> str:
    others = len(names) - _MOST_NAMED
    return listed([*names[-_MOST_NAMED:], f"{others} more"] if others > 0 else names)
