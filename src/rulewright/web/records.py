"""What a group takes away between evenings: transcripts, sheets and the whole campaign."""

from collections import deque
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import Subject, System
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Table, transcript
from rulewright.table.export import MAX_EXPORT, export, import_campaign
from rulewright.table.summary import summary
from rulewright.web import access
from rulewright.web.api import handed_over
from rulewright.web.rendering import page, render_slowly, stylesheet
from rulewright.web.routing import stream
from rulewright.web.screen import Screen


def _transcript(request: Request, *, saved: bool) -> Response:
    table, viewer = access.viewing(request)
    view = table.view(viewer)
    pieces = render_slowly(
        "transcript.html",
        charter=table.charter,
        view=view,
        entries=transcript.entries(table, viewer),
        # A saved file has no server to ask for its look.
        inline_style=stylesheet("rulewright.web") if saved else None,
    )
    return stream(pieces, "text/html", f"{table.charter.name}.html" if saved else None)


def transcript_text(request: Request) -> Response:
    table, viewer = access.viewing(request)
    return stream(transcript.as_text(table, viewer), "text/plain", f"{table.charter.name}.txt")


def _subject(request: Request) -> tuple[System, Subject[Any]]:
    table, viewer = access.viewing(request)
    view = table.view(viewer)
    who = view.character(request.path_params["who"])
    if subject := view.subject(who):
        return table.system, subject
    raise InputError(f"{who.name} has no sheet that you may read.")


def sheet_page(request: Request) -> Response:
    system, subject = _subject(request)
    return page("sheet_page.html", system=system, subject=subject, table=request.path_params["table"])


def sheet_file(request: Request) -> Response:
    system, subject = _subject(request)
    assert system.sheets
    return stream([system.sheets.write(subject.sheet)], "application/toml", f"{subject.sheet.name}.toml")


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
    Route("/tables/{table}/transcript", partial(_transcript, saved=False)),
    Route("/api/tables/{table}/transcript.html", partial(_transcript, saved=True)),
    Route("/api/tables/{table}/transcript.txt", transcript_text),
    Route("/tables/{table}/sheets/{who}", sheet_page),
    Route("/api/tables/{table}/sheets/{who}", sheet_file),
    Route("/api/tables/{table}/export", export_table),
    Route("/api/import", import_table, methods=["POST"], max_body_size=MAX_EXPORT),
]
