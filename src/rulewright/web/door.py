"""The ways in: the front page, the page on which a player takes a seat, and links to a seat."""

from contextlib import suppress
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.adventures.shelf import shipped
from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.characters import Seat
from rulewright.kit.registry import failures, systems
from rulewright.table import Table
from rulewright.web import access, cookies
from rulewright.web.api import SeatLink, link_seat
from rulewright.web.books import offers
from rulewright.web.rendering import page
from rulewright.web.routing import Body, json_body, post
from rulewright.web.way_in import way_in


def home(request: Request) -> Response:
    """Return the front page. The host sees every table, and anyone else only those where they sit."""
    host, seats = access.host_of(request), _seats_by_table(request)
    try:
        access.require_host(request)
    except access.Stranger:
        hosting = False
    else:
        hosting = True
    charters = host.venue.store.charters() if hosting or seats else []
    return page(
        "home.html",
        hosting=hosting,
        charters=[charter for charter in charters if hosting or charter.id in seats],
        seats=seats,
        systems={system.id: system for system in systems()},
        failures=failures() if hosting else [],
        adventures=shipped(*systems()),
        books=offers(),
        phone_url=host.phone_url,
    )


def _seats_by_table(request: Request) -> dict[str, list[Seat]]:
    venue, found = access.host_of(request).venue, {}
    for table_id in cookies.tables_of(request)[-cookies.MAX_HELD :]:
        # Servers on one computer share their cookies, so the table may not be here.
        with suppress(InputError):
            if seats := _seats_at(request, venue.table(table_id)):
                found[table_id] = seats
    return found


def _seats_at(request: Request, table: Table) -> list[Seat]:
    return [table.view(seat).seat for seat in cookies.seats_at(request, table)]


def join(request: Request) -> Response:
    """Return the page on which a player takes a seat, or goes back to one."""
    table = access.table_of(request)
    return page("join.html", charter=table.charter, system=table.system, seats=_seats_at(request, table))


def seat_link(request: Request, body: Body) -> Response:
    """Return the dialog that shows a new link to a seat."""
    return link_seat(request, body, partial(_link_dialog, request))


def _link_dialog(request: Request, link: SeatLink) -> Response:
    way = way_in(request, f"/tables/{access.table_of(request).charter.id}#token={link.token}")
    return page("dialogs/link.html", way=way, link=link)


async def discord(request: Request) -> Response:
    """Return the dialog with a code for this seat on Discord. With `untie`, first untie the channel."""
    table, seat = access.seated(request)
    bridge = access.host_of(request).discord
    if bridge and (await json_body(request)).get("untie"):
        access.refereeing(request)
        await bridge.untie(table)
    way = bridge and bridge.way_in(table, access.token_of(request, table))
    return page("dialogs/discord.html", way=way, referee=seat == REFEREE_SEAT)


ROUTES = [
    Route("/", home),
    Route("/tables/{table}/join", join),
    post("/tables/{table}/link", seat_link),
    Route("/tables/{table}/discord", discord, methods=["POST"]),
]
