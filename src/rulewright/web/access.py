"""Who is asking: a bearer token from a program, or a cookie from one of our own pages."""

import hmac
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import View
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Table
from rulewright.table.seating import WrongCode
from rulewright.table.table import EVERY_PLAYER, Borrowed, Viewer
from rulewright.web import cookies
from rulewright.web.host import Host

HOST_COOKIE = "rulewright-host"
SCREEN = "screen"
"""What the shared screen gives as its `?seat=`. No seat has so short an id."""

_NO_SEAT = "You have no seat at this table. Ask the referee for the join link."
_SEAT_GONE = "This device does not hold that seat. If it was moved or revoked, ask the referee for a link."


class Stranger(InputError):
    """No key or token, or a wrong one."""


def host_of(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


def table_of(connection: HTTPConnection) -> Table:
    """Return the table in the path. The gate has opened it, unless it cannot be opened."""
    table: Table | None = getattr(connection.state, "table", None)
    return table or host_of(connection).venue.table(connection.path_params["table"])


def require_our_page(connection: HTTPConnection) -> None:
    """A browser sends our cookies from any site's page, and opens sockets from any too."""
    origin = connection.headers.get("origin")
    if origin and origin.partition("://")[2] != connection.headers.get("host"):
        raise NotAllowed("This request comes from another site. Behind a proxy, pass the Host header on.")


def bearer(connection: HTTPConnection) -> str | None:
    """Return the key or token in the Authorization header, or None if the asker relies on cookies."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _given(connection: HTTPConnection, cookie: str) -> str:
    if (key := bearer(connection)) is not None:
        return key
    require_our_page(connection)
    return connection.cookies.get(cookie, "")


def _given_tokens(connection: HTTPConnection, table: Table) -> list[str]:
    if (token := bearer(connection)) is not None:
        return [token]
    require_our_page(connection)
    return cookies.tokens_at(connection, table.charter.id)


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
    given = _given(connection, HOST_COOKIE)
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
        return _is_host_key(connection, _given(connection, HOST_COOKIE))
    except InputError:
        return False


def token_of(connection: HTTPConnection, table: Table) -> str:
    """Return the asker's token for the seat in `?seat=`, or else their latest. It is empty if they have none.

    A tab names its seat, so that it never acts as one that was taken later in another tab.
    """
    tokens, seat = _given_tokens(connection, table), connection.query_params.get("seat")
    return next((token for token in tokens if seat is None or table.seat_for(token) == seat), "")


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
        raise Stranger(_SEAT_GONE if "seat" in connection.query_params else _NO_SEAT)
    _count_request(connection, table, seat)
    return table, seat


def _count_request(connection: HTTPConnection, table: Table, seat: str) -> None:
    requests, asker = host_of(connection).limits.requests, (table.charter.id, seat)
    requests.check(asker)
    requests.count(asker)


def seated(connection: HTTPConnection) -> tuple[Table, str]:
    """The table in the path, and the asker's seat at it, to act from."""
    if "as" in connection.query_params:
        raise NotAllowed("You are only looking on. Go back to your own view to act.")
    return _asker(connection)


def refereeing(connection: HTTPConnection) -> tuple[Table, View]:
    """Return the table in the path and the referee's own view of it. Anyone else gets one refusal."""
    table, seat = _asker(connection)
    if seat != REFEREE_SEAT or "as" in connection.query_params:
        raise NotAllowed("This is for the referee alone, in their own view.")
    return table, table.view(seat)


def viewing(connection: HTTPConnection) -> tuple[Table, Viewer]:
    """The same, to read from. With `?as=NAME` the referee reads what that player can."""
    table, seat = _asker(connection)
    if "as" not in connection.query_params:
        return table, seat
    if seat != REFEREE_SEAT:
        raise NotAllowed("Only the referee may view the table as someone else.")
    return table, Borrowed(table.view(seat).seat_called(connection.query_params["as"]).id)


def screen_cookie(table: Table) -> str:
    """Return the name of the cookie that holds the key to a table's shared screen."""
    return f"rulewright-screen-{table.charter.id}"


def screen_key(connection: HTTPConnection, table: Table) -> str:
    """Return what the asker gives as that key."""
    return _given(connection, screen_cookie(table))


def holds_screen_key(connection: HTTPConnection, table: Table) -> bool:
    """Return whether that is the right one, and the asker is not another site."""
    try:
        return table.opens_screen(screen_key(connection, table))
    except InputError:
        return False


def is_screen(connection: HTTPConnection, table: Table) -> bool:
    """Return whether the asker is the shared screen. A browser that has a seat too must say so."""
    asked = connection.query_params.get("seat")
    return asked in (None, SCREEN) and holds_screen_key(connection, table) and not seat_of(connection, table)


def watching(connection: HTTPConnection) -> tuple[Table, Viewer]:
    """The same as `viewing`, for the few routes that the shared screen may read too."""
    table = table_of(connection)
    if not is_screen(connection, table):
        return viewing(connection)
    _count_request(connection, table, SCREEN)
    return table, EVERY_PLAYER


def viewing_from_any_seat(connection: HTTPConnection) -> tuple[Table, list[Viewer]]:
    """The same for an image, whose address names no seat, so that every seat of the browser's is asking."""
    table = table_of(connection)
    seats = list(filter(None, map(table.seat_for, _given_tokens(connection, table))))
    if not seats or connection.query_params.keys() & {"seat", "as"}:
        return table, [watching(connection)[1]]
    _count_request(connection, table, seats[0])
    return table, [*seats]


def remember_host(request: Request, response: Response) -> None:
    """Keep the host key in the asker's browser."""
    cookies.keep(request, response, HOST_COOKIE, host_of(request).key)
