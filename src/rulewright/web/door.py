"""The ways in: the front page, the page on which a player takes a seat, and links to a seat."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.kit.registry import failures, systems
from rulewright.web import access
from rulewright.web.api import new_token
from rulewright.web.books import offers
from rulewright.web.rendering import page
from rulewright.web.routing import Body, post
from rulewright.web.way_in import way_in


def home(request: Request) -> Response:
    host = access.host_of(request)
    draw = partial(page, "home.html", systems={system.id: system for system in systems()}, books=offers())
    try:
        access.require_host(request)
    except access.Stranger:
        return draw(hosting=False)
    return draw(
        hosting=True, charters=host.venue.store.charters(), phone_url=host.phone_url, failures=failures()
    )


def join(request: Request) -> Response:
    table = access.table_of(request)
    seat = table.seat_for(access.token_of(request, table))
    return page("join.html", charter=table.charter, system=table.system, seat=seat and table.view(seat).seat)


def seat_link(request: Request, body: Body) -> Response:
    table, seat = access.seated(request)
    way = way_in(request, f"/tables/{table.charter.id}#token={new_token(table, seat, body)}")
    return page("dialogs/link.html", way=way, player=body.get("player"))


ROUTES = [
    Route("/", home),
    Route("/tables/{table}/join", join),
    post("/tables/{table}/link", seat_link),
]
