"""The parts of the table's page, each drawn from one person's view."""

from collections.abc import Iterable
from functools import cached_property
from ipaddress import ip_address
from typing import Any

import segno
from markupsafe import Markup
from starlette.requests import HTTPConnection

from rulewright.kit import View
from rulewright.table import Table, prompts, rolls
from rulewright.web.access import host_of
from rulewright.web.rendering import render


class Screen:
    def __init__(self, table: Table, connection: HTTPConnection) -> None:
        self._table = table
        self._connection = connection

    @property
    def tabs(self) -> dict[str, str]:
        own = {panel.id: panel.title for panel in self._table.system.panels if not panel.pinned}
        return {"roll": "Roll", **own, "cast": "Cast", "table": "Table"}

    def panels(self, view: View) -> dict[str, str]:
        """HTML by the id of the element that holds it."""
        system = view.system
        shared = {"view": view, "actions": self._table.actions, "base": f"/tables/{self._table.charter.id}"}
        waiting = [(each, prompts.odds_of(view, each)) for each in prompts.waiting(view)]
        invitation = self._invitation if view.seat.referee else None
        own = {
            panel: render(f"{panel.id}.html", system.package, **shared, **panel.context(view))
            for panel in system.panels
        }
        pinned = Markup("".join(html for panel, html in own.items() if panel.pinned))
        traits = {test.name: rolls.traits(view, test) for test in system.tests}
        return {
            "panel-prompts": render("panels/prompts.html", waiting=waiting, pinned=pinned, **shared),
            "panel-roll": render("panels/roll.html", traits=traits, **shared),
            "panel-cast": render("panels/cast.html", **shared),
            "panel-table": render("panels/table.html", invitation=invitation, **shared),
            **{f"panel-{panel.id}": html for panel, html in own.items() if not panel.pinned},
        }

    def entries(self, events: Iterable[dict[str, Any]]) -> str:
        rulings = {ruling.id: ruling for ruling in self._table.system.rulings}
        return render("entries.html", events=events, rulings=rulings)

    @cached_property
    def _invitation(self) -> dict[str, Any]:
        url, charter = self._connection.url, self._table.charter
        here = f"{url.scheme.replace('ws', 'http')}://{url.netloc}"
        reachable = host_of(self._connection).phone_url if _is_loopback(url.hostname or "") else here
        link = f"{reachable or here}/tables/{charter.id}/join#code={charter.join_code}"
        code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", title="QR code of the join link")
        return {"link": link, "qr": Markup(code) if reachable else None}


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
