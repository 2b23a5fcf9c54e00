"""Who is asking: a bearer token from a program, or a cookie from one of our own pages."""

import hmac
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from rulewright.errors import InputError, NotAllowed
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Table
from rulewright.table.seating import WrongCode
from rulewright.table.table import Borrowed, Viewer
from rulewright.web.host import Host

HOST_COOKIE = "rulewright-host"
_YEAR = 365 * 24 * 3600


class Stranger(InputError):
    """No key or token, or a wrong one."""


def host_of(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


def table_of(connection: HTTPConnection) -> Table:
    """Return the table in the path. The gate has opened it, unless it cannot be opened."""
    table: Table | None = getattr(connection.state, "table", None)
    return table or host_of(connection).venue.table(connection.path_params["table"])


def seat_cookie(table: Table) -> str:
    return f"rulewright-seat-{table.charter.id}"


def require_our_page(connection: HTTPConnection) -> None:
    """A browser sends our cookies from any site's page, and opens sockets from any too."""
    origin = connection.headers.get("origin")
    if origin and origin.partition("://")[2] != connection.headers.get("host"):
        raise NotAllowed("This request comes from another site. Behind a proxy, pass the Host header on.")


def _credential(connection: HTTPConnection, cookie: str) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    require_our_page(connection)
    return connection.cookies.get(cookie, "")


def _guesser(connection: HTTPConnection, what: str) -> Hashable:
    return connection.client and connection.client.host, what


@contextmanager
def guessing(connection: HTTPConnection, what: str) -> Iterator[None]:
    """Past a few wrong codes from one address even the right one is refused, or guessing could go on."""
    guesses, guesser = host_of(connection).limits.guesses, _guesser(connection, what)
    guesses.check(guesser)
    try:
        yield
    except (WrongCode, Stranger):
        guesses.count(guesser)
        raise


def require_host(connection: HTTPConnection) -> None:
    refusal = Stranger("This needs the host key. Open the link that `rulewright serve` printed.")
    given = _credential(connection, HOST_COOKIE)
    if not given:
        raise refusal
    with guessing(connection, HOST_COOKIE):
        if not _is_host_key(connection, given):
            raise refusal


def _is_host_key(connection: HTTPConnection, given: str) -> bool:
    return hmac.compare_digest(given.encode(), host_of(connection).key.encode())


def is_host(connection: HTTPConnection) -> bool:
    """Return whether `require_host` would pass. It counts no guess, so use it only to choose a queue."""
    try:
        host_of(connection).limits.guesses.check(_guesser(connection, HOST_COOKIE))
        return _is_host_key(connection, _credential(connection, HOST_COOKIE))
    except InputError:
        return False


def token_of(connection: HTTPConnection, table: Table) -> str:
    return _credential(connection, seat_cookie(table))


def seat_of(connection: HTTPConnection, table: Table) -> str | None:
    """Return the asker's seat at a table, or None if they have none or ask from another site."""
    try:
        return table.seat_for(token_of(connection, table))
    except InputError:
        return None


def _asker(connection: HTTPConnection) -> tuple[Table, str]:
    table = table_of(connection)
    seat = table.seat_for(token_of(connection, table))
    if seat is None:
        raise Stranger("You have no seat at this table. Ask the referee for the join link.")
    requests, asker = host_of(connection).limits.requests, (table.charter.id, seat)
    requests.check(asker)
    requests.count(asker)
    return table, seat


def seated(connection: HTTPConnection) -> tuple[Table, str]:
    """The table in the path, and the asker's seat at it, to act from."""
    if "as" in connection.query_params:
        raise NotAllowed("You are only looking on. Go back to your own view to act.")
    return _asker(connection)


def viewing(connection: HTTPConnection) -> tuple[Table, Viewer]:
    """The same, to read from. With `?as=NAME` the referee reads what that player can."""
    table, seat = _asker(connection)
    if "as" not in connection.query_params:
        return table, seat
    if seat != REFEREE_SEAT:
        raise NotAllowed("Only the referee may view the table as someone else.")
    return table, Borrowed(table.view(seat).seat_called(connection.query_params["as"]).id)


def remember(request: Request, cookie: str, token: str) -> Response:
    """Trade a token for a cookie that no script can read."""
    response = Response(status_code=204)
    response.set_cookie(cookie, token, max_age=_YEAR, httponly=True, secure=request.url.scheme == "https")
    return response
