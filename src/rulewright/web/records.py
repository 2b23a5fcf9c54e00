"""What a group takes away between evenings: transcripts and sheets."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import Subject, System
from rulewright.table import transcript
from rulewright.web import access
from rulewright.web.rendering import page, render_slowly, stylesheet
from rulewright.web.routing import stream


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


ROUTES = [
    Route("/tables/{table}/transcript", partial(_transcript, saved=False)),
    Route("/api/tables/{table}/transcript.html", partial(_transcript, saved=True)),
    Route("/api/tables/{table}/transcript.txt", transcript_text),
    Route("/tables/{table}/sheets/{who}", sheet_page),
    Route("/api/tables/{table}/sheets/{who}", sheet_file),
]
