"""Exporting and importing a whole campaign."""

from pathlib import Path
from typing import Any

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import System, View
from rulewright.table import Table
from rulewright.table.export import export
from rulewright.table.importing import MAX_FILE, MOVE_THE_STORE, Pages
from rulewright.web import access
from rulewright.web.api import handed_over
from rulewright.web.routing import stream
from rulewright.web.screen import Screen
from rulewright.web.story import draw_lines

_SILENCE = 30
"""Seconds after which an upload that has stalled is given up, since it keeps out any other."""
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
        await _save_body(request, arrival.file)
        try:
            charter = await run_in_threadpool(venue.stage, arrival, DrawnPages)
        except anyio.BrokenWorkerProcess:
            raise InputError("The check of that file was stopped. Nothing was imported. Try again.") from None
        # Whoever gave up will try again, and would then have the table twice.
        if await request.is_disconnected():
            raise InputError(_ABANDONED)
        return await run_in_threadpool(lambda: handed_over(venue.adopt(charter, arrival.store)))


async def _save_body(request: Request, path: Path) -> None:
    declared = request.headers.get("content-length", "")
    _check_size(int(declared) if declared.isdecimal() else 0)
    chunks, size = request.stream(), 0
    try:
        async with await anyio.open_file(path, "wb") as file:
            while True:
                with anyio.fail_after(_SILENCE):
                    chunk = await anext(chunks, b"")
                if not chunk:
                    return
                size += len(chunk)
                _check_size(size)
                await file.write(chunk)
    except (ClientDisconnect, TimeoutError):
        raise InputError(_ABANDONED) from None


def _check_size(size: int) -> None:
    if size > MAX_FILE:
        limit = f"That file is over the limit of {MAX_FILE // 2**20:,} MB. {MOVE_THE_STORE}"
        raise HTTPException(413, limit.removesuffix("."))


class DrawnPages(Pages):
    """Draws a table with the templates that its people would get."""

    def __init__(self) -> None:
        self._screens: dict[str, Screen] = {}

    def panels(self, table: Table, view: View) -> None:
        """Draw the panels that differ from those last drawn for this seat."""
        self._screens.setdefault(view.seat.id, Screen(table)).panels(view)

    def lines(self, system: System, lines: list[dict[str, Any]], by: str) -> None:
        """Draw an event's lines, and keep none of the HTML."""
        draw_lines(system, lines, by, {})


ROUTES = [
    Route("/api/tables/{table}/export", export_table),
    # The handler keeps the true limit, so that its refusal can say what to do.
    Route("/api/import", import_table, methods=["POST"], max_body_size=2**63),
]
