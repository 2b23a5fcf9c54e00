"""The application: its routes, its headers, and what becomes of a refusal."""

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.errors import InputError, NotAllowed
from rulewright.table.integrity import StoreError
from rulewright.table.venue import UnknownTable
from rulewright.web import api, books, campaigns, forecasts, live, odds, pages, records
from rulewright.web.access import Stranger
from rulewright.web.host import Host
from rulewright.web.limits import MAX_BODY, TooFast
from rulewright.web.rendering import page

_STATUS: dict[type, int] = {Stranger: 401, NotAllowed: 403, UnknownTable: 404, TooFast: 429, StoreError: 503}
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def create_app(host: Host) -> Starlette:
    static = Mount("/static", StaticFiles(packages=[("rulewright.web", "static")]))
    app = Starlette(
        routes=[
            *(
                route
                for part in (api, live, pages, records, campaigns, odds, books, forecasts)
                for route in part.ROUTES
            ),
            static,
        ],
        middleware=[Middleware(_with_headers)],
        exception_handlers={InputError: _refuse, HTTPException: _refuse},
        max_body_size=MAX_BODY,
    )
    app.state.host = host
    return app


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, f"{error.detail}."
    else:
        status, message = (
            next((it for kind, it in _STATUS.items() if isinstance(error, kind)), 400),
            str(error),
        )
    if request.method == "GET" and not request.url.path.startswith("/api/"):
        return page("refusal.html", status, message=message)
    return JSONResponse({"message": message}, status)


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
