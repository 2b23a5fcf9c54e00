"""The pages, and the fragments that their scripts ask for."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from rulewright.kit.parameters import Incomplete
from rulewright.kit.registry import find_system, system_ids
from rulewright.table.table import PAGE
from rulewright.web import access
from rulewright.web.api import post
from rulewright.web.rendering import page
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


ROUTES = [
    Route("/", home),
    Route("/games/{system}/rulings", rulings),
    Route("/tables/{table}", table_page),
    Route("/tables/{table}/join", join),
    Route("/tables/{table}/earlier", earlier),
    post("/tables/{table}/chances", chances),
]
