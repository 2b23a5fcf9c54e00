"""The routes for playing by post: corrections, what is unread, and search."""

from collections.abc import Callable, Iterator

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rulewright.kit import Text
from rulewright.table import Table, posts, unread
from rulewright.table.search import Search, terms_of
from rulewright.web import access
from rulewright.web.parts.canvas import address_of
from rulewright.web.rendering import page, render
from rulewright.web.routing import Body, post, post_at_table, stream
from rulewright.web.story import drawn_lines


def correction_form(request: Request, body: Body) -> Response:
    """Return the form for correcting a post, with the words that it has now."""
    table, seat = access.seated(request)
    found = posts.own_post(table.log, table.view(seat), str(body.get("event")))
    return page("dialogs/correct.html", event=found.event.id, text=found.text)


def what_is_unread(request: Request) -> Response:
    return JSONResponse(unread.unread(*access.seated(request)))


def mark_read(table: Table, seat: str, body: Body) -> Response:
    unread.mark_read(table, seat, Text("The event").read(body.get("event"), None))
    return JSONResponse({"ok": True})


def _asked(request: Request) -> tuple[Table, Search]:
    (table, viewer), query = access.viewing(request), request.query_params
    if "around" in query:
        return table, Search.around(table, viewer, query["around"])
    return table, Search(table, viewer, terms_of(query.get("q", "")), query.get("before", ""))


def _in_turns(search: Search, reply: Callable[[], str]) -> Iterator[str]:
    """Yield nothing until the search is done. A stream takes a new turn in its queue every few moments."""
    yield from ("" for _ in search.steps())
    yield reply()


def search_events(request: Request) -> Response:
    _, search = _asked(request)

    def reply() -> str:
        return to_json({"events": search.found, "cursor": search.cursor}).decode()

    return stream(_in_turns(search, reply), "application/json")


def search_page(request: Request) -> Response:
    table, search = _asked(request)

    def reply() -> str:
        found = [(event, drawn_lines(search.view, event, address_of(table))) for event in search.found]
        return render("found.html", found=found, cursor=search.cursor)

    return stream(_in_turns(search, reply), "text/html")


ROUTES = [
    post("/tables/{table}/correct", correction_form),
    Route("/api/tables/{table}/unread", what_is_unread),
    post_at_table("/api/tables/{table}/read", access.seated, mark_read),
    Route("/api/tables/{table}/search", search_events),
    Route("/tables/{table}/search", search_page),
]
