"""The routes for playing by post."""

from starlette.requests import Request
from starlette.responses import Response

from rulewright.table import posts
from rulewright.web import access
from rulewright.web.rendering import page
from rulewright.web.routing import Body, post


def correction_form(request: Request, body: Body) -> Response:
    """Return the form for correcting a post, with the words that it has now."""
    table, seat = access.seated(request)
    found = posts.own_post(table.log, table.view(seat), str(body.get("event")))
    return page("dialogs/correct.html", event=found.event.id, text=found.text)


ROUTES = [post("/tables/{table}/correct", correction_form)]
