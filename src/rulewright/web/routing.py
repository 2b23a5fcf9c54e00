"""Routes that take a JSON body, and replies that are files."""

from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic_core import from_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from rulewright.errors import InputError
from rulewright.table import Table

Body = dict[str, Any]
Asker = TypeVar("Asker")

_PIECE, _PIECE_SECONDS = 100_000, 0.02
"""A piece of a stream ends at so many characters, or after so long."""


async def json_body(request: Request) -> Body:
    try:
        value = from_json((await request.body() or b"{}").decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise InputError(f"The body is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise InputError("The body must be a JSON object.")
    return value


def post(path: str, handler: Callable[[Request, Body], Response]) -> Route:
    """Its handler runs on a thread, since it may wait for the disk."""

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(handler, request, await json_body(request))

    return Route(path, endpoint, methods=["POST"])


def post_at_table(
    path: str,
    identify: Callable[[Request], tuple[Table, Asker]],
    handler: Callable[[Table, Asker, Body], Response],
) -> Route:
    """The same for someone at a table, who is identified before their body is read."""

    async def endpoint(request: Request) -> Response:
        table, asker = identify(request)
        return await run_in_threadpool(handler, table, asker, await json_body(request))

    return Route(path, endpoint, methods=["POST"])


def saved_as(file_name: str) -> dict[str, str]:
    """Return the header that has a browser save a reply. The name may be anything that someone typed."""
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_name, safe='')}"}


def stream(pieces: Iterable[str], media_type: str, file_name: str | None = None) -> Response:
    """A reply too long to hold in memory. With a name, a browser saves it."""
    return StreamingResponse(
        _gathered(iter(pieces)), media_type=media_type, headers=saved_as(file_name) if file_name else {}
    )


def _gathered(pieces: Iterator[str]) -> Iterator[str]:
    """Join small pieces, since each one that is sent costs a turn and a trip to a thread."""
    some, size, until = [], 0, monotonic() + _PIECE_SECONDS
    for piece in pieces:
        some.append(piece)
        size += len(piece)
        if size >= _PIECE or monotonic() >= until:
            yield "".join(some)
            some, size, until = [], 0, monotonic() + _PIECE_SECONDS
    yield "".join(some)
