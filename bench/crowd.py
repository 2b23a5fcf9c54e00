"""Tables full of browsers, as cheaply as they can be played, so that the server is what gets measured."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from random import Random
from time import perf_counter
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect

Command = Callable[[str], Mapping[str, object]]
"""From a word that every client must be sent, to a command that holds it."""

_words = (f"word{number}." for number in count())


class Seats(NamedTuple):
    table: str
    tokens: Sequence[str]
    """The referee's comes first."""


class Group:
    """One table's clients. Each holds a socket as a page does, and the referee sends."""

    def __init__(self, url: str, seats: Seats, sockets: Sequence[ClientConnection]) -> None:
        self._address, self._seats, self._sockets = url.removeprefix("http://"), seats, sockets
        self._stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used = 0.0
        self._turn = asyncio.Lock()

    async def play(self, command: Command) -> None:
        """Send a command, and wait until the last client has it."""
        word = next(_words)
        async with self._turn:
            await self.post(command(word) | {"id": word})
            for socket in self._sockets:
                while word not in str(await socket.recv()):
                    pass

    async def post(self, command: Mapping[str, object]) -> None:
        # The server closes a connection that has been idle for five seconds.
        if self._stream is None or perf_counter() - self._used > 3:
            self._stream = await asyncio.open_connection(*self._address.split(":"))
        (reader, writer), body = self._stream, json.dumps(command)
        head = (
            f"POST /api/tables/{self._seats.table}/commands HTTP/1.1\r\nHost: {self._address}\r\n"
            f"Authorization: Bearer {self._seats.tokens[0]}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        writer.write(f"{head}{body}".encode())
        reply = await reader.readuntil(b"}")
        assert reply.startswith(b"HTTP/1.1 200"), reply
        self._used = perf_counter()


@asynccontextmanager
async def seated(url: str, tables: Sequence[Seats]) -> AsyncIterator[list[Group]]:
    async with AsyncExitStack() as stack:

        async def open_page(table: str, token: str) -> ClientConnection:
            live = f"ws{url[4:]}/api/tables/{table}/live?format=html"
            headers = {"Authorization": f"Bearer {token}"}
            socket = await stack.enter_async_context(connect(live, additional_headers=headers, proxy=None))
            await socket.recv()
            return socket

        yield [Group(url, it, [await open_page(it.table, token) for token in it.tokens]) for it in tables]


async def flat_out(groups: Sequence[Group], command: Command, seconds: float) -> float:
    """Commands a second, with every table sending its next as soon as all have its last."""
    start = perf_counter()

    async def keep_playing(group: Group) -> int:
        played = 0
        while perf_counter() < start + seconds:
            await group.play(command)
            played += 1
        return played

    return sum(await asyncio.gather(*map(keep_playing, groups))) / (perf_counter() - start)


async def paced(groups: Sequence[Group], command: Command, rate: float, seconds: float) -> list[float]:
    """Each command's delay to its last client. They arrive at random, however late the earlier ones are."""
    random = Random(0)

    async def timed(group: Group) -> float:
        start = perf_counter()
        await group.play(command)
        return perf_counter() - start

    due, tasks = perf_counter(), []
    for _ in range(int(rate * seconds)):
        due += random.expovariate(rate)
        await asyncio.sleep(due - perf_counter())
        tasks.append(asyncio.create_task(timed(random.choice(groups))))
    return await asyncio.gather(*tasks)
