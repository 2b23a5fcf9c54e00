"""The seats that a browser holds. It has one cookie for each table, with a token for each seat there."""

import re

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from rulewright.table import Table

MAX_AT_TABLE = 10
MAX_HELD = 60
"""At all tables. Every request carries them all, and a proxy takes only 8 kB of cookies."""

_PREFIX = "rulewright-seat-"
_NAME = re.compile(_PREFIX + r"([A-Za-z0-9_-]+)")
_SEPARATOR = "."
_YEAR = 365 * 24 * 3600


def tables_of(connection: HTTPConnection) -> list[str]:
    """Return the ids of the tables that a browser has cookies for. Browsers send the oldest first."""
    return [found[1] for found in map(_NAME.fullmatch, connection.cookies) if found]


def tokens_at(connection: HTTPConnection, table_id: str) -> list[str]:
    """Return a browser's tokens for a table, the latest first. Some may have been ended."""
    value = connection.cookies.get(_PREFIX + table_id)
    return value.split(_SEPARATOR)[:MAX_AT_TABLE] if value else []


def seats_at(connection: HTTPConnection, table: Table) -> dict[str, str]:
    """Return the id of each seat that a browser holds at a table, with its token, the latest first."""
    tokens = tokens_at(connection, table.charter.id)
    return {seat: token for token in tokens if (seat := table.seat_for(token))}


def keep(request: Request, response: Response, name: str, secret: str) -> None:
    """Set a cookie that no script can read."""
    response.set_cookie(name, secret, max_age=_YEAR, httponly=True, secure=request.url.scheme == "https")


def keep_seat(request: Request, response: Response, table: Table, token: str) -> None:
    """Make this token's seat the browser's latest at a table. Past the limits, its oldest are forgotten."""
    seat, here = table.seat_for(token), table.charter.id
    others = [kept for held, kept in seats_at(request, table).items() if held != seat]
    tokens = [token, *others][:MAX_AT_TABLE]
    keep(request, response, _PREFIX + here, _SEPARATOR.join(tokens))

    count = len(tokens)
    for table_id in reversed(tables_of(request)):
        if table_id != here:
            count += len(tokens_at(request, table_id))
            if count > MAX_HELD:
                response.delete_cookie(_PREFIX + table_id)
