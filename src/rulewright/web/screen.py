"""The parts of the table's page, each drawn from one person's view."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup
from pydantic_core import from_json, to_json
from starlette.requests import HTTPConnection

from rulewright.kit import Panel, View
from rulewright.kit.registry import find_system
from rulewright.kit.state import Watched
from rulewright.table import Table, notes, prompts, rolls
from rulewright.table.seating import JOIN_CODE
from rulewright.web.rendering import render
from rulewright.web.way_in import WayIn, way_in


class _Drawn(NamedTuple):
    read: Watched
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

    def panels(self, view: View) -> dict[str, str]:
        """HTML by the id of the element that holds it: all of them at first, and then those that differ."""
        changed = {}
        for name in ("prompts", *self.tabs):
            before = self._drawn.get(name)
            if before and before.read.agrees_with(view.state):
                continue
            watching, read = view.watched()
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
                waiting = [(each, prompts.odds_of(view, each)) for each in prompts.waiting(view)]
                pinned = Markup("".join(own(panel) for panel in system.panels if panel.pinned))
                return draw("panels/prompts.html", waiting=waiting, pinned=pinned)
            case "roll":
                return draw(
                    "panels/roll.html", traits={it.name: rolls.traits(view, it) for it in system.tests}
                )
            case "cast":
                return draw("panels/cast.html", fields=notes.fields(view))
            case "table":
                code, own_notes = view.state.get(JOIN_CODE), view.state.get(notes.NOTES, view.seat.id)
                invitation = code and self._way_in(f"{base}/join#code={code}")
                return draw("panels/table.html", invitation=invitation, notes=own_notes)
        return own(next(panel for panel in system.panels if panel.id == name))

    def entries(self, events: Iterable[dict[str, Any]], view: View) -> str:
        return "".join(_entry(view.system.id, to_json(event), view.seat.referee) for event in events)


@lru_cache(maxsize=128)
def _entry(game: str, event: bytes, referee: bool) -> str:
    """Most people at a table are shown the same, so it is drawn once. The key is all that they may read."""
    shown = from_json(event)
    lines = _lines(game, to_json(shown["lines"]), shown["by"])
    return render("entry.html", event=shown, lines=lines, referee=referee)


@lru_cache(maxsize=128)
def _lines(game: str, lines: bytes, by: str) -> Markup:
    """Apart from the rest, since the referee's are mostly the same as the players'."""
    rulings = {ruling.id: ruling for ruling in find_system(game).rulings}
    return Markup(render("lines.html", lines=from_json(lines), by=by, rulings=rulings))
