"""The JSON routes. The pages use the same ones."""

from collections.abc import Callable
from typing import NamedTuple
from weakref import ref

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rulewright.kit import Switch, Text
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.characters import Seat
from rulewright.table import Table
from rulewright.table.moves import list_moves
from rulewright.table.seating import JOIN_CODE
from rulewright.table.summary import summary
from rulewright.table.table import Viewer
from rulewright.web import access, cookies
from rulewright.web.routing import Body, post, post_at_table


async def health(request: Request) -> Response:
    return JSONResponse({"ok": True})


def host_session(request: Request, body: Body) -> Response:
    access.require_host(request)
    response = Response(status_code=204)
    access.remember_host(request, response)
    return response


def handed_over(table: Table) -> Response:
    """Return what the host needs to referee a table."""
    token, code = table.link(REFEREE_SEAT), table.view(REFEREE_SEAT).state.get(JOIN_CODE)
    return JSONResponse({"id": table.charter.id, "referee_token": token, "join_code": code})


def create_table(request: Request, body: Body) -> Response:
    access.require_host(request)
    venue = access.host_of(request).venue
    return handed_over(venue.create(*map(body.get, ("system", "name", "retry_key", "adventure"))))


def list_tables(request: Request) -> Response:
    access.require_host(request)
    charters = access.host_of(request).venue.store.charters()
    tables = [{"id": it.id, "system": it.system, "name": it.name, "created": it.created} for it in charters]
    return JSONResponse({"tables": tables})


def resume_table(request: Request, body: Body) -> Response:
    access.require_host(request)
    return handed_over(access.table_of(request))


def take_seat(request: Request, body: Body) -> Response:
    table = access.table_of(request)
    with access.guessing(request, table.charter.id):
        token = table.join(body.get("join_code"), body.get("name"), body.get("retry_key"))
    return JSONResponse({"token": token})


def seat_session(request: Request, body: Body) -> Response:
    table, _ = access.seated(request)
    response = Response(status_code=204)
    cookies.keep_seat(request, response, table, access.token_of(request, table))
    return response


class SeatLink(NamedTuple):
    """A new token for a seat."""

    token: str
    seat: Seat
    own: bool
    """Whether the seat is the asker's."""
    moved: bool
    """Whether the seat's other tokens were ended."""


def link_seat(request: Request, body: Body, reply: Callable[[SeatLink], Response]) -> Response:
    """Make a link to a seat, and return its `reply`. A browser that moves its own seat stays in it."""
    table, asker = access.seated(request)
    player = Text("The player").read(body.get("player") or "", None)
    move = Switch("Move").read(body.get("move", False), None)
    view = table.view(asker)
    seat = view.seat_called(player) if player else view.seat
    own = seat.id == asker
    keep = Switch("Keep").read(body.get("keep", False), None) and own
    token = table.link(asker, player, move=move, keeping=access.token_of(request, table) if keep else None)
    made = SeatLink(token, seat, own=own, moved=move)
    response = reply(made)
    if own and move and not keep and access.bearer(request) is None:
        cookies.keep_seat(request, response, table, made.token)
    return response


def link(request: Request, body: Body) -> Response:
    return link_seat(request, body, lambda made: JSONResponse({"token": made.token}))


def command(table: Table, seat: str, body: Body) -> Response:
    table.do(seat, body)
    return JSONResponse({"ok": True})


def odds(table: Table, viewer: Viewer, body: Body) -> Response:
    return JSONResponse({"odds": [each.to_json() for each in table.odds(viewer, body)]})


def events(request: Request) -> Response:
    table, viewer = access.watching(request)
    after = request.query_params.get("after", "")
    page = table.events(viewer, after)
    return JSONResponse({"events": page, "cursor": page[-1]["id"] if page else after})


def state(request: Request) -> Response:
    table, viewer = access.viewing(request)
    view = table.view(viewer)

    def draw() -> bytes:
        return bytes(JSONResponse({"name": table.charter.name, **summary(view)}).body)

    answer = access.host_of(request).limits.answers.answer(("state", ref(view)), draw)
    return Response(answer, media_type="application/json")


def moves(request: Request) -> Response:
    """Return the moves of the character in `?who=`, or else the seat's own."""
    table, viewer = access.viewing(request)
    who = request.query_params.get("who", "")

    def draw() -> bytes:
        return bytes(
            JSONResponse({"moves": [move.to_json() for move in list_moves(table, viewer, who)]}).body
        )

    answer = access.host_of(request).limits.answers.answer(("moves", ref(table.view(viewer)), who), draw)
    return Response(answer, media_type="application/json")


ROUTES = [
    post_at_table("/api/tables/{table}/commands", access.seated, command),
    post_at_table("/api/tables/{table}/odds", access.viewing, odds),
    post("/api/tables/{table}/links", link),
    Route("/api/health", health),
    post("/api/session", host_session),
    Route("/api/tables", list_tables),
    post("/api/tables", create_table),
    post("/api/tables/{table}/referee", resume_table),
    post("/api/tables/{table}/seats", take_seat),
    post("/api/tables/{table}/session", seat_session),
    Route("/api/tables/{table}/events", events),
    Route("/api/tables/{table}/state", state),
    Route("/api/tables/{table}/moves", moves),
]
