"""The pages, and the fragments that their scripts ask for."""

from functools import partial
from weakref import ref

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import Who
from rulewright.kit.parameters import Incomplete
from rulewright.kit.registry import failures, find_system, systems
from rulewright.table import Table, chat, conditions, items, notes
from rulewright.table.paging import is_full
from rulewright.table.table import Viewer
from rulewright.table.undo import NO_SUCH_EVENT
from rulewright.web import access
from rulewright.web.api import new_token
from rulewright.web.books import offers
from rulewright.web.giving_way import drawing
from rulewright.web.rendering import page, render, stylesheet
from rulewright.web.routing import Body, post, post_at_table
from rulewright.web.screen import Screen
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


def rulings(request: Request) -> Response:
    return page("rulings.html", system=find_system(request.path_params["system"]))


def game_style(request: Request) -> Response:
    return Response(stylesheet(find_system(request.path_params["system"]).package), media_type="text/css")


def join(request: Request) -> Response:
    table = access.table_of(request)
    seat = table.seat_for(access.token_of(request, table))
    return page("join.html", charter=table.charter, system=table.system, seat=seat and table.view(seat).seat)


def table_page(request: Request) -> Response:
    table, viewer = access.viewing(request)
    screen, events, view = Screen.of(table, request), table.events_before(viewer), table.view(viewer)
    cursor, undo = events[-1]["id"] if events else "", table.next_undo(view)

    @drawing()
    def draw() -> bytes:
        return render(
            "table.html",
            charter=table.charter,
            view=view,
            tabs=screen.tabs,
            panels=screen.panels(view),
            entries=screen.entries(events, view),
            cursor=cursor,
            earlier=is_full(events),
            undo=undo,
            slashes=chat.commands(table.system),
        ).encode()

    # A view is one viewer's, and is replaced when the state changes. The address is in the join link.
    key = "page", ref(view), cursor, undo, hash(str(request.base_url))
    return HTMLResponse(access.host_of(request).limits.answers.answer(key, draw))


def earlier(request: Request) -> Response:
    table, viewer = access.viewing(request)
    events = table.events_before(viewer, request.query_params.get("before", ""))
    return HTMLResponse(Screen.of(table, request).entries(events, table.view(viewer)))


def chances(table: Table, viewer: Viewer, body: Body) -> Response:
    try:
        return page("chances.html", chances=table.odds(viewer, body))
    except Incomplete:
        return HTMLResponse("")
    except InputError as error:
        return page("chances.html", chances=[], reason=str(error))


def amend(request: Request, body: Body) -> Response:
    table, seat = access.seated(request)
    view, event = table.view(seat), table.log.get(str(body.get("event")))
    if not (view.seat.referee and event and (shown := event.shown_to(view))):
        raise InputError(NO_SUCH_EVENT)
    return page("dialogs/amend.html", event=shown, view=view)


def character(request: Request, body: Body) -> Response:
    table, seat = access.seated(request)
    view = table.view(seat)
    who = Who("Who", own=True).read(body.get("who"), view)
    return page(
        "dialogs/character.html",
        who=who,
        view=view,
        actions=table.actions,
        endable=[each for each in conditions.conditions_of(view, who) if conditions.may_end(view, who, each)],
        carried=items.carried(view, who),
        takers=[each for each in view.characters if each != who],
    )


def all_fields(request: Request, body: Body) -> Response:
    """Return one character's fields, for when the cast has too many to show them all."""
    table, viewer = access.viewing(request)
    view = table.view(viewer)
    who = Who("Who", own=False).read(body.get("who"), view)
    return page("dialogs/fields.html", who=who, view=view, fields=notes.fields(view).get(who.id, {}))


def seat_link(request: Request, body: Body) -> Response:
    table, seat = access.seated(request)
    way = way_in(request, f"/tables/{table.charter.id}#token={new_token(table, seat, body)}")
    return page("dialogs/link.html", way=way, player=body.get("player"))


ROUTES = [
    Route("/", home),
    Route("/games/{system}/rulings", rulings),
    Route("/games/{system}/style.css", game_style),
    Route("/tables/{table}", table_page),
    Route("/tables/{table}/join", join),
    Route("/tables/{table}/earlier", earlier),
    post_at_table("/tables/{table}/chances", access.viewing, chances),
    post("/tables/{table}/amend", amend),
    post("/tables/{table}/character", character),
    post("/tables/{table}/fields", all_fields),
    post("/tables/{table}/link", seat_link),
]
