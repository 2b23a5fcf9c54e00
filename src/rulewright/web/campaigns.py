"""Exporting and importing a whole campaign."""

from typing import Any

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import Character, System, View
from rulewright.kit.memory import Work
from rulewright.table import Table
from rulewright.table.export import export
from rulewright.table.importing import MAX_FILE, MOVE_THE_STORE, Pages
from rulewright.web import access
from rulewright.web.api import handed_over
from rulewright.web.parts.stage import ROWS
from rulewright.web.rendering import draw_sheet
from rulewright.web.routing import stream
from rulewright.web.screen import Screen
from rulewright.web.story import draw_lines
from rulewright.web.uploads import OWN_LIMIT, save_body

_TOO_LARGE = f"That file is over the limit of {MAX_FILE // 2**20:,} MB. {MOVE_THE_STORE}"
_ABANDONED = "The file did not all arrive. Nothing was imported. Try again."


def export_table(request: Request) -> Response:
    """Send a table as a file. It is for the host and not for any referee, since it holds whispers too."""
    access.require_host(request)
    table = access.table_of(request)
    return stream(
        export(access.host_of(request).venue.store, table), "application/json", f"{table.charter.name}.json"
    )


async def import_table(request: Request) -> Response:
    """Take in an exported table. It waits on the disk and is checked in another process, so play goes on."""
    access.require_host(request)
    venue = access.host_of(request).venue
    with venue.receiving() as arrival:
        await save_body(request, arrival.file, MAX_FILE, too_large=_TOO_LARGE, abandoned=_ABANDONED)
        try:
            charter = await run_in_threadpool(venue.stage, arrival, DrawnPages)
        except anyio.BrokenWorkerProcess:
            raise InputError("The check of that file was stopped. Nothing was imported. Try again.") from None
        # Whoever gave up will try again, and would then have the table twice.
        if await request.is_disconnected():
            raise InputError(_ABANDONED)
        retry_key = request.query_params.get("retry_key")
        return await run_in_threadpool(lambda: handed_over(venue.adopt(charter, arrival.store, retry_key)))


class DrawnPages(Pages):
    """Draws a table with the templates that its people would get."""

    def __init__(self) -> None:
        self._screens: dict[str, Screen] = {}
        self._sheets: dict[Character, Work] = {}

    def panels(self, table: Table, view: View) -> None:
        """Draw the panels that differ from those last drawn for this seat."""
        self._screens.setdefault(view.seat.id, Screen(table)).panels(view)
        for who in view.own[ROWS:] if view.seat.referee else ():
            self._sheets[who] = view.recall((_draw_sheet, (who,)), self._sheets.get(who))

    def lines(self, system: System, lines: list[dict[str, Any]], by: str) -> None:
        """Draw an event's lines, and keep none of the HTML."""
        draw_lines(system, lines, by, {})


def _draw_sheet(view: View, who: Character) -> None:
    if subject := view.subject(who):
        draw_sheet(view.system, subject)


ROUTES = [
    Route("/api/tables/{table}/export", export_table),
    Route("/api/import", import_table, methods=["POST"], max_body_size=OWN_LIMIT),
]
