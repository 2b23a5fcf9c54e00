"""The shared screen's page, for a television or a tablet in the middle of the table."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rulewright.table import Table
from rulewright.table.table import EVERY_PLAYER
from rulewright.web import access, cookies
from rulewright.web.parts.canvas import address_of
from rulewright.web.rendering import page
from rulewright.web.routing import Body, post
from rulewright.web.screen import Screen
from rulewright.web.story import entries

_PARTS = ("setting", "plan/shared", "roster")


def _table(request: Request) -> Table:
    table = access.table_of(request)
    if not access.holds_screen_key(request, table):
        raise access.Stranger("This needs the shared screen’s link. If it was revoked, ask for a new one.")
    return table


def screen_page(request: Request) -> Response:
    table = _table(request)
    view, events = table.view(EVERY_PLAYER), table.events_before(EVERY_PLAYER)
    return page(
        "shared_screen.html",
        charter=table.charter,
        view=view,
        seat=access.SCREEN,
        parts=Screen(table).inline(view, _PARTS),
        entries=entries(events, view, address_of(table)),
        cursor=events[-1]["id"] if events else "",
    )


def session(request: Request, body: Body) -> Response:
    """Trade the key for a cookie."""
    table, response = _table(request), Response(status_code=204)
    cookies.keep(request, response, access.screen_cookie(table), access.screen_key(request, table))
    return response


ROUTES = [Route("/tables/{table}/screen", screen_page), post("/api/tables/{table}/screen/session", session)]
