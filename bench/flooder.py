"""`python -m bench.flooder` reads a plan, and repeats one request at a local server for a set time.

It prints a line when it starts, and how the requests ended when it stops.
"""

import asyncio
import json
import os
import re
import sys
from collections import Counter
from contextlib import suppress
from itertools import count
from typing import NamedTuple

_serial = count(1)
_GREETING = json.dumps({"parts": ["strip", "stage", "prepare", "waiting", "dock"]}).encode()
_GREETING_FRAME = bytes([0x81, 0x80 | len(_GREETING), 0, 0, 0, 0]) + _GREETING
"""One text frame, with a mask that changes nothing."""


class Plan(NamedTuple):
    """What to send. In the path and the body, `#N` becomes a number that is new each time."""

    port: int
    seconds: float
    path: str
    body: str | None
    tokens: list[str]
    """The clients take these in rotation."""
    clients: int
    manner: str
    """`wait` for each reply, `abandon` each request, leave each reply `unread`, or open a `socket`.

    To `rehost` is to wait, and name a new port in each Host header, so that no cached page will do.
    """


def _request(plan: Plan, token: str) -> bytes:
    number = str(next(_serial))
    body = (plan.body or "").replace("#N", number)
    lines = [
        f"{'GET' if plan.body is None else 'POST'} {plan.path.replace('#N', number)} HTTP/1.1",
        f"Host: 127.0.0.1:{number if plan.manner == 'rehost' else plan.port}",
        f"Authorization: Bearer {token}",
        f"Content-Length: {len(body)}",
    ]
    if plan.manner == "socket":
        lines += ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"]
        lines += [f"Sec-WebSocket-Key: {'A' * 22}==", "Sec-WebSocket-Extensions: permessage-deflate"]
    return "\r\n".join([*lines, "", body]).encode()


async def _reply(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> str:
    """Read a whole reply, or ask a socket for a page and read the start of that. Return the status."""
    head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
    if length := re.search(r"content-length: (\d+)", head):
        await reader.readexactly(int(length[1]))
    elif "chunked" in head:
        while size := int(await reader.readline(), 16):
            await reader.readexactly(size + 2)
        await reader.readline()
    elif "upgrade: websocket" in head:
        writer.write(_GREETING_FRAME)
        await reader.readexactly(400)
    return head.split()[1]


async def _client(plan: Plan, token: str, endings: Counter[str]) -> None:
    while True:
        reader, writer = await asyncio.open_connection("127.0.0.1", plan.port)
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            writer.write(_request(plan, token))
            if plan.manner in ("abandon", "unread"):
                endings[plan.manner] += 1
                await asyncio.sleep(0.25 if plan.manner == "abandon" else plan.seconds)
            else:
                endings[await _reply(reader, writer)] += 1
            while plan.manner in ("wait", "rehost"):
                writer.write(_request(plan, token))
                endings[await _reply(reader, writer)] += 1
        writer.close()


async def _flood(plan: Plan) -> None:
    endings, clients = Counter[str](), []
    for number in range(plan.clients):
        clients.append(asyncio.create_task(_client(plan, plan.tokens[number % len(plan.tokens)], endings)))
        await asyncio.sleep(0.25 / plan.clients)
    print("started", flush=True)
    ended, _ = await asyncio.wait(clients, timeout=plan.seconds, return_when=asyncio.FIRST_EXCEPTION)
    for client in ended:
        client.result()
    print(json.dumps(endings))


if __name__ == "__main__":
    os.nice(10)  # It stands for other machines, whose work would not be the server's to share.
    asyncio.run(_flood(Plan(*json.load(sys.stdin))))
