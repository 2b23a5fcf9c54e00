"""The parts of the table's page, each drawn from one person's view."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from ipaddress import ip_address
from typing import Any, NamedTuple

import segno
from markupsafe import Markup
from starlette.requests import HTTPConnection

from rulewright.kit import View
from rulewright.table import Table, notes, prompts, rolls
from rulewright.table.seating import JOIN_CODE
from rulewright.web.access import host_of
from rulewright.web.rendering import render


class Screen:
    def __init__(self, table: Table, way_in: Callable[[str], "WayIn | None"] = lambda path: None) -> None:
        self._table = table
        self._way_in = way_in

    @classmethod
    def of(cls, table: Table, connection: HTTPConnection) -> "Screen":
        return cls(table, partial(way_in, connection))

    @property
    def tabs(self) -> dict[str, str]:
        own = {panel.id: panel.title for panel in self._table.system.panels if not panel.pinned}
        return {"roll": "Roll", **own, "cast": "Cast", "table": "Table"}

    def panels(self, view: View) -> dict[str, str]:
        """HTML by the id of the element that holds it."""
        system = view.system
        shared = {"view": view, "actions": self._table.actions, "base": f"/tables/{self._table.charter.id}"}
        waiting = [(each, prompts.odds_of(view, each)) for each in prompts.waiting(view)]
        code = view.state.get(JOIN_CODE)
        invitation = code and self._way_in(f"{shared['base']}/join#code={code}")
        own_notes = view.state.get(notes.NOTES, view.seat.id)
        own = {
            panel: render(f"{panel.id}.html", system.package, **shared, **panel.context(view))
            for panel in system.panels
        }
        pinned = Markup("".join(html for panel, html in own.items() if panel.pinned))
        traits = {test.name: rolls.traits(view, test) for test in system.tests}
        return {
            "panel-prompts": render("panels/prompts.html", waiting=waiting, pinned=pinned, **shared),
            "panel-roll": render("panels/roll.html", traits=traits, **shared),
            "panel-cast": render("panels/cast.html", fields=notes.fields(view), **shared),
            "panel-table": render("panels/table.html", invitation=invitation, notes=own_notes, **shared),
            **{f"panel-{panel.id}": html for panel, html in own.items() if not panel.pinned},
        }

    def entries(self, events: Iterable[dict[str, Any]], view: View) -> str:
        rulings = {ruling.id: ruling for ruling in self._table.system.rulings}
        return render("entries.html", events=events, rulings=rulings, referee=view.seat.referee)


class WayIn(NamedTuple):
    link: str
    reachable: bool
    """Whether another device could open it."""

    @property
    def qr(self) -> Markup:
        return _qr(self.link)


def way_in(connection: HTTPConnection, path: str) -> WayIn:
    """A link for another device, to which this machine's name for itself would mean nothing."""
    url = connection.url
    here = f"{url.scheme.replace('ws', 'http')}://{url.netloc}"
    reachable = host_of(connection).phone_url if _is_loopback(url.hostname or "") else here
    return WayIn((reachable or here) + path, bool(reachable))


@lru_cache(maxsize=64)
def _qr(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
