"""Exporting and importing a whole campaign."""

from collections import deque

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Table, transcript
from rulewright.table.export import MAX_EXPORT, export, import_campaign
from rulewright.table.summary import summary
from rulewright.web import access
from rulewright.web.api import handed_over
from rulewright.web.routing import stream
from rulewright.web.screen import Screen


def export_table(request: Request) -> Response:
    """For the host and not for any referee, since it holds the players' whispers too."""
    access.require_host(request)
    table = access.table_of(request)
    return stream(
        export(access.host_of(request).venue.store, table), "application/json", f"{table.charter.name}.json"
    )


async def import_table(request: Request) -> Response:
    access.require_host(request)
    venue, file = access.host_of(request).venue, await request.body()
    return await run_in_threadpool(lambda: handed_over(import_campaign(venue, file, _try_out)))


def _try_out(table: Table) -> None:
    table.seat_for("")
    for seat in table.view(REFEREE_SEAT).seats:
        view, screen = table.view(seat.id), Screen(table)
        summary(view)
        screen.panels(view)
        screen.entries(table.events_before(seat.id), view)
    deque(transcript.as_text(table, REFEREE_SEAT), maxlen=0)


ROUTES = [
    Route("/api/tables/{table}/export", export_table),
    Route("/api/import", import_table, methods=["POST"], max_body_size=MAX_EXPORT),
]
