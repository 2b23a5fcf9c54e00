"""What becomes of a refusal: `{"message"}` for a program, and a page for someone who followed a link."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.errors import InputError, NotAllowed
from rulewright.table.command import DetailedRefusal
from rulewright.table.integrity import StoreError
from rulewright.table.venue import UnknownTable
from rulewright.web.access import Stranger
from rulewright.web.limits import TooFast
from rulewright.web.rendering import page
from rulewright.web.workers import WorkerLost

_STATUS: dict[type, int] = {
    Stranger: 401,
    NotAllowed: 403,
    UnknownTable: 404,
    TooFast: 429,
    StoreError: 503,
    WorkerLost: 503,
}


def refuse(request: Request, error: Exception) -> Response:
    """Return the reply for an `InputError` or an `HTTPException`."""
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, f"{error.detail}.", error.headers
    else:
        status = next((it for kind, it in _STATUS.items() if isinstance(error, kind)), 400)
        message, headers = str(error), {"Retry-After": "1"} if isinstance(error, TooFast) else None
    if request.method == "GET" and not request.scope["path"].startswith("/api/"):
        response: Response = page("refusal.html", status, message=message)
    else:
        details = error.details if isinstance(error, DetailedRefusal) else {}
        response = JSONResponse({"message": message, **details}, status)
    response.headers.update(headers or {})
    return response


HANDLERS = {InputError: refuse, HTTPException: refuse}


def wording_too_large(app: ASGIApp) -> ASGIApp:
    """Wrap an app so that its 413 is like any other refusal. Starlette sends its own, as plain text."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        too_large = False

        async def send_unless_too_large(message: Message) -> None:
            nonlocal too_large
            if message.get("status") == 413:
                too_large = Headers(scope=message)["content-type"].startswith("text/plain")
            if not too_large:
                await send(message)

        await app(scope, receive, send_unless_too_large)
        if too_large:
            error = HTTPException(413, "That is too large to send")
            await refuse(Request(scope), error)(scope, receive, send)

    return wrapped
