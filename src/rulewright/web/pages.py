"""The pages, and the fragments that their scripts ask for."""

from importlib.resources import files
from weakref import ref

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.kit import REFEREE_SEAT, Who
from rulewright.kit.parameters import Incomplete
from rulewright.kit.registry import find_system
from rulewright.table import Table, chat, conditions, items, notes
from rulewright.table.paging import first_page, is_full
from rulewright.table.table import Viewer
from rulewright.table.undo import NO_SUCH_EVENT
from rulewright.web import access
from rulewright.web.giving_way import drawing, giving_way
from rulewright.web.parts.canvas import address_of
from rulewright.web.rendering import page, render, stylesheet
from rulewright.web.routing import Body, post, post_at_table
from rulewright.web.screen import Screen
from rulewright.web.story import entries

_FIRST_PARTS = ("strip", "stage", "waiting")
_SCRIPTS = [
    "requests.js",
    *sorted(f"table/{it.name}" for it in (files(__package__) / "static/table").iterdir()),
]
"""Named in the page, so that a slow link fetches them together and not one import after another."""


def rulings(request: Request) -> Response:
    return page("rulings.html", system=find_system(request.path_params["system"]))


def game_style(request: Request) -> Response:
    return Response(stylesheet(find_system(request.path_params["system"]).package), media_type="text/css")


def table_page(request: Request) -> Response:
    table, viewer = access.viewing(request)
    latest, view = table.log.latest, table.view(viewer)
    undo, redo = table.undo_and_redo(view)

    @drawing()
    def draw() -> bytes:
        story = giving_way(table.story(viewer, backwards=True))
        screen, events = Screen.of(table, request), first_page(story)[::-1]
        return render(
            "table.html",
            charter=table.charter,
            view=view,
            own_seat=REFEREE_SEAT if view.borrowed else view.seat.id,
            parts=screen.inline(view, (*_FIRST_PARTS, "prepare" if view.seat.referee else "dock")),
            scripts=_SCRIPTS,
            entries=entries(events, view, address_of(table)),
            cursor=events[-1]["id"] if events else "",
            earlier=is_full(events),
            undo=undo,
            redo=redo,
            slashes=chat.commands(table.system),
        ).encode()

    # A view is one viewer's, and is replaced when the state changes. The address is in the join link.
    key = "page", ref(view), latest, undo, hash(str(request.base_url))
    return HTMLResponse(access.host_of(request).limits.pages.answer(key, draw))


def earlier(request: Request) -> Response:
    table, viewer = access.viewing(request)
    events = table.events_before(viewer, request.query_params.get("before", ""))
    return HTMLResponse(entries(events, table.view(viewer), address_of(table)))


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


ROUTES = [
    Route("/games/{system}/rulings", rulings),
    Route("/games/{system}/style.css", game_style),
    Route("/tables/{table}", table_page),
    Route("/tables/{table}/earlier", earlier),
    post_at_table("/tables/{table}/chances", access.viewing, chances),
    post("/tables/{table}/amend", amend),
    post("/tables/{table}/character", character),
    post("/tables/{table}/fields", all_fields),
]
