"""The pages, and the fragments that their scripts ask for."""

from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import Subject, System
from rulewright.kit.parameters import Incomplete
from rulewright.kit.registry import find_system, system_ids
from rulewright.table.table import PAGE
from rulewright.web import access
from rulewright.web.api import post
from rulewright.web.rendering import page, stylesheet
from rulewright.web.screen import Screen


def home(request: Request) -> Response:
    host = access.host_of(request)
    hosting = access.is_host(request)
    return page(
        "home.html",
        hosting=hosting,
        systems={name: find_system(name) for name in system_ids()},
        charters=host.venue.store.charters() if hosting else [],
        phone_url=host.phone_url,
    )


def rulings(request: Request) -> Response:
    return page("rulings.html", system=find_system(request.path_params["system"]))


def game_style(request: Request) -> Response:
    return Response(stylesheet(find_system(request.path_params["system"])), media_type="text/css")


def _subject(request: Request) -> tuple[System, Subject[Any]]:
    table, seat = access.seated(request)
    view = table.view(seat)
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
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(subject.sheet.name, safe='')}.toml"
    }
    return Response(system.sheets.write(subject.sheet), media_type="application/toml", headers=headers)


def join(request: Request) -> Response:
    table = access.table_of(request)
    try:
        seat = table.view(access.seated(request)[1]).seat
    except access.Stranger:
        seat = None
    return page("join.html", charter=table.charter, system=table.system, seat=seat)


def table_page(request: Request) -> Response:
    table, seat = access.seated(request)
    screen, events = Screen(table, request), table.events_before(seat)
    view = table.view(seat)
    return page(
        "table.html",
        charter=table.charter,
        view=view,
        tabs=screen.tabs,
        panels=screen.panels(view),
        entries=screen.entries(events),
        cursor=events[-1]["id"] if events else "",
        earlier=len(events) == PAGE,
        undo=table.next_undo(seat),
    )


def earlier(request: Request) -> Response:
    table, seat = access.seated(request)
    events = table.events_before(seat, request.query_params.get("before", ""))
    return HTMLResponse(Screen(table, request).entries(events))


def chances(request: Request, body: dict[str, Any]) -> Response:
    table, seat = access.seated(request)
    try:
        return page("chances.html", chances=table.odds(seat, body))
    except Incomplete:
        return HTMLResponse("")
    except InputError as error:
        return page("chances.html", chances=[], reason=str(error))


ROUTES = [
    Route("/", home),
    Route("/games/{system}/rulings", rulings),
    Route("/games/{system}/style.css", game_style),
    Route("/tables/{table}", table_page),
    Route("/tables/{table}/sheets/{who}", sheet_page),
    Route("/api/tables/{table}/sheets/{who}", sheet_file),
    Route("/tables/{table}/join", join),
    Route("/tables/{table}/earlier", earlier),
    post("/tables/{table}/chances", chances),
]
