"""A request's body that is too large for memory, written to a file as it comes."""

from pathlib import Path

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from rulewright.errors import InputError

OWN_LIMIT = 2**63
"""The `max_body_size` of a route that calls `save_body`, which keeps the true limit and says what to do."""

_SILENCE = 30
"""Seconds after which an upload that has stalled is given up, since it may keep out others."""


async def save_body(request: Request, path: Path, most: int, *, too_large: str, abandoned: str) -> None:
    """Write a body of at most so many bytes to a file, or refuse it with one of the two messages."""

    def check(size: int) -> None:
        if size > most:
            raise HTTPException(413, too_large.removesuffix("."))

    declared = request.headers.get("content-length", "")
    check(int(declared) if declared.isdecimal() else 0)
    chunks, size = request.stream(), 0
    try:
        async with await anyio.open_file(path, "wb") as file:
            while True:
                with anyio.fail_after(_SILENCE):
                    chunk = await anext(chunks, b"")
                if not chunk:
                    return
                size += len(chunk)
                check(size)
                await file.write(chunk)
    except (ClientDisconnect, TimeoutError):
        raise InputError(abandoned) from None
