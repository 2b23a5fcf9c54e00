"""The parts of the table's page, each drawn from one person's view."""

from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

from markupsafe import Markup
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from rulewright.kit import Panel, System, View
from rulewright.kit.state import Reads
from rulewright.table import Table, conditions, notes, prompts, requests, reviews, rolls
from rulewright.table.seating import JOIN_CODE
from rulewright.web.cache import Cache
from rulewright.web.giving_way import drawing, give_way
from rulewright.web.rendering import render
from rulewright.web.way_in import WayIn, way_in

SHOWN_PROMPTS = 100
SHOWN_FIELDS, SHOWN_FIELD_TEXT = 300, 100_000
"""The cast shows so many fields, or characters of them. The rest open one character at a time."""

_entries = Cache(2_000_000)


class _Drawn(NamedTuple):
    read: Reads
    digest: int
    """The HTML itself, for every viewer, would be most of the server's memory."""


class Screen:
    """For one viewer, since it remembers what it has drawn."""

    def __init__(self, table: Table, way_in: Callable[[str], WayIn | None] = lambda path: None) -> None:
        self._table = table
        self._way_in = way_in
        self._drawn: dict[str, _Drawn] = {}

    @classmethod
    def of(cls, table: Table, connection: HTTPConnection) -> "Screen":
        return cls(table, partial(way_in, connection))

    @property
    def tabs(self) -> dict[str, str]:
        own = {panel.id: panel.title for panel in self._table.system.panels if not panel.pinned}
        return {"roll": "Roll", **own, "cast": "Cast", "table": "Table"}

    @drawing()
    def panels(self, view: View) -> dict[str, str]:
        """HTML by the id of the element that holds it: all of them at first, and then those that differ."""
        changed = {}
        for name in ("prompts", *self.tabs):
            before = self._drawn.get(name)
            if before and before.read.agrees_with(view.state):
                continue
            watching, read = view.watched(give_way)
            html = self._panel(name, watching)
            self._drawn[name] = _Drawn(read, hash(html))
            if not before or before.digest != hash(html):
                changed[f"panel-{name}"] = html
        return changed

    def _panel(self, name: str, view: View) -> str:
        system, base = view.system, f"/tables/{self._table.charter.id}"
        draw = partial(render, view=view, actions=self._table.actions, base=base)

        def own(panel: Panel) -> str:
            return draw(f"{panel.id}.html", system.package, **panel.context(view))

        match name:
            case "prompts":
                every = prompts.waiting(view)
                waiting = [(each, prompts.odds_of(view, each)) for each in every[:SHOWN_PROMPTS]]
                pinned = Markup("".join(own(panel) for panel in system.panels if panel.pinned))
                pinned += Markup(
                    draw(
                        "panels/waiting.html",
                        requests=requests.pending(view)[:SHOWN_PROMPTS],
                        reviews=list(reviews.reviews(view).items())[:SHOWN_PROMPTS],
                    )
                )
                return draw(
                    "panels/prompts.html", waiting=waiting, more=len(every) - len(waiting), pinned=pinned
                )
            case "roll":
                return draw(
                    "panels/roll.html", traits={it.name: rolls.traits(view, it) for it in system.tests}
                )
            case "cast":
                fields = notes.fields(view)
                return draw(
                    "panels/cast.html", fields=fields, unfolded=_unfolded(view, fields), conditions=conditions
                )
            case "table":
                code, own_notes = view.state.get(JOIN_CODE), view.state.get(notes.NOTES, view.seat.id)
                invitation = code and self._way_in(f"{base}/join#code={code}")
                return draw(
                    "panels/table.html",
                    invitation=invitation,
                    notes=own_notes,
                    holding=view.state.get(reviews.HOLDING),
                )
        return own(next(panel for panel in system.panels if panel.id == name))

    def entries(self, events: Iterable[dict[str, Any]], view: View) -> str:
        return b"".join(_entry(view.system, event, view.seat.referee) for event in events).decode()


def _unfolded(view: View, fields: dict[str, dict[str, notes.Field]]) -> set[str]:
    """Return the ids of the characters whose fields fit on the page, the viewer's own first."""
    unfolded, count, length = set(), 0, 0
    for who in sorted(view.characters, key=lambda who: not view.controls(who)):
        own = fields.get(who.id, {}).values()
        text = sum(len(field.value) for field in own)
        if count + len(own) <= SHOWN_FIELDS and length + text <= SHOWN_FIELD_TEXT:
            unfolded.add(who.id)
            count += len(own)
            length += text
    return unfolded


def _entry(system: System, event: dict[str, Any], referee: bool) -> bytes:
    """Most people at a table are shown the same, so it is drawn once. The key is all that they may read."""

    def draw() -> bytes:
        lines = Markup(_lines(system, event["lines"], event["by"]).decode())
        return render("entry.html", event=event, lines=lines, referee=referee).encode()

    return _entries.answer(_digest(system.id, event, referee), draw)


def _lines(system: System, lines: list[dict[str, Any]], by: str) -> bytes:
    """Apart from the rest, since the referee's are mostly the same as the players'."""

    def draw() -> bytes:
        rulings = {ruling.id: ruling for ruling in system.rulings}
        return render("lines.html", lines=lines, by=by, rulings=rulings).encode()

    return _entries.answer(_digest(system.id, lines, by), draw)


def _digest(*parts: object) -> bytes:
    return sha256(to_json(parts)).digest()
