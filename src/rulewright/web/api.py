"""The JSON routes. The pages use the same ones."""

from collections.abc import Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table.summary import summary
from rulewright.web import access


def post(path: str, handler: Callable[[Request, dict[str, Any]], Response]) -> Route:
    """A route with a JSON body. Its handler runs on a thread, since it may wait for the disk."""

    async def endpoint(request: Request) -> Response:
        body = access.json_object(await request.body() or b"{}")
        return await run_in_threadpool(handler, request, body)

    return Route(path, endpoint, methods=["POST"])


async def health(request: Request) -> Response:
    return JSONResponse({"ok": True})


def host_session(request: Request, body: dict[str, Any]) -> Response:
    access.require_host(request)
    return access.remember(request, access.HOST_COOKIE, access.host_of(request).key)


def create_table(request: Request, body: dict[str, Any]) -> Response:
    access.require_host(request)
    venue = access.host_of(request).venue
    table = venue.create(body.get("system"), body.get("name"))
    token = venue.referee_token(table)
    return JSONResponse(
        {"id": table.charter.id, "referee_token": token, "join_code": table.charter.join_code}
    )


def resume_table(request: Request, body: dict[str, Any]) -> Response:
    access.require_host(request)
    return JSONResponse({"token": access.host_of(request).venue.referee_token(access.table_of(request))})


def take_seat(request: Request, body: dict[str, Any]) -> Response:
    return JSONResponse({"token": access.table_of(request).join(body.get("join_code"), body.get("name"))})


def seat_session(request: Request, body: dict[str, Any]) -> Response:
    table, _ = access.seated(request)
    cookie = access.seat_cookie(table)
    return access.remember(request, cookie, access.bearer(request) or request.cookies[cookie])


def command(request: Request, body: dict[str, Any]) -> Response:
    table, seat = access.seated(request)
    table.do(seat, body)
    return JSONResponse({"ok": True})


def odds(request: Request, body: dict[str, Any]) -> Response:
    table, seat = access.seated(request)
    return JSONResponse({"odds": [each.to_json() for each in table.odds(seat, body)]})


def events(request: Request) -> Response:
    table, seat = access.seated(request)
    after = request.query_params.get("after", "")
    page = table.events(seat, after)
    return JSONResponse({"events": page, "cursor": page[-1]["id"] if page else after})


def state(request: Request) -> Response:
    table, seat = access.seated(request)
    invitation = {"join_code": table.charter.join_code} if seat == REFEREE_SEAT else {}
    return JSONResponse({"name": table.charter.name, **invitation, **summary(table.view(seat))})


ROUTES = [
    Route("/api/health", health),
    post("/api/session", host_session),
    post("/api/tables", create_table),
    post("/api/tables/{table}/referee", resume_table),
    post("/api/tables/{table}/seats", take_seat),
    post("/api/tables/{table}/session", seat_session),
    post("/api/tables/{table}/commands", command),
    post("/api/tables/{table}/odds", odds),
    Route("/api/tables/{table}/events", events),
    Route("/api/tables/{table}/state", state),
]
