"""Who is asking: a bearer token from a program, or a cookie from one of our own pages."""

import hmac
from typing import Any

from pydantic_core import from_json
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from rulewright.errors import InputError, NotAllowed
from rulewright.table import Table
from rulewright.web.host import Host

HOST_COOKIE = "rulewright-host"
_YEAR = 365 * 24 * 3600


class Stranger(InputError):
    """No key or token, or a wrong one."""


def host_of(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


def table_of(connection: HTTPConnection) -> Table:
    return host_of(connection).venue.table(connection.path_params["table"])


def seat_cookie(table: Table) -> str:
    return f"rulewright-seat-{table.charter.id}"


def bearer(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _credential(connection: HTTPConnection, cookie: str) -> str:
    if token := bearer(connection):
        return token
    # A browser sends our cookies from any site's page, sockets included, so the page must be ours.
    origin = connection.headers.get("origin")
    if origin and origin.partition("://")[2] != connection.headers.get("host"):
        raise NotAllowed("This request comes from another site. Behind a proxy, pass the Host header on.")
    return connection.cookies.get(cookie, "")


def is_host(connection: HTTPConnection) -> bool:
    given = _credential(connection, HOST_COOKIE)
    return hmac.compare_digest(given.encode(), host_of(connection).key.encode())


def require_host(connection: HTTPConnection) -> None:
    if not is_host(connection):
        raise Stranger("This needs the host key. Open the link that `rulewright serve` printed.")


def seated(connection: HTTPConnection) -> tuple[Table, str]:
    """The table in the path, and the asker's seat at it."""
    table = table_of(connection)
    token = _credential(connection, seat_cookie(table))
    seat = host_of(connection).venue.store.seat_for(table.charter.id, token)
    if seat is None:
        raise Stranger("You have no seat at this table. Ask the referee for the join link.")
    return table, seat


def remember(request: Request, cookie: str, token: str) -> Response:
    """Trade a token for a cookie that no script can read."""
    response = Response(status_code=204)
    response.set_cookie(cookie, token, max_age=_YEAR, httponly=True, secure=request.url.scheme == "https")
    return response


def json_object(body: bytes) -> dict[str, Any]:
    try:
        value = from_json(body.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise InputError(f"The body is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise InputError("The body must be a JSON object.")
    return value
