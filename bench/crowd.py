"""Tables full of browsers, and the paces at which they play."""

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count, cycle
from random import Random
from time import perf_counter

from bench.browser import Browser, Line
from bench.scenes import Seats, Tap, roll

_serial = count()
_PATIENCE = 60
"""Seconds."""


class Group:
    """One table's browsers. They share a connection for commands, and send one at a time."""

    def __init__(self, url: str, seats: Seats) -> None:
        self.line = Line(url)
        self.browsers = [Browser(self.line, seats.table, token) for token in seats.tokens]
        self._taps = {kind: cycle(taps) for kind, taps in seats.taps.items()}
        self._turn = asyncio.Lock()

    async def play(self, kind: str) -> None:
        """Send the next command of a kind, and wait until the last browser has what came of it."""
        async with self._turn, asyncio.timeout(_PATIENCE):
            number = next(_serial)
            sender, command = self._next(kind, number)
            await self.browsers[sender].send({**command, "id": f"tap-{number}"})
            for browser in self.browsers:
                await browser.next_entry()

    def _next(self, kind: str, number: int) -> Tap:
        if kind == "roll":
            return Tap(number % len(self.browsers), roll(f"word{number}"))
        if kind == "undo":
            return Tap(0, {"do": "undo", "event": self.browsers[0].undo})
        return next(self._taps[kind])


@asynccontextmanager
async def seated(url: str, tables: Sequence[Seats]) -> AsyncIterator[list[Group]]:
    """Give the tables, with everyone on Play."""
    groups = [Group(url, seats) for seats in tables]
    async with AsyncExitStack() as stack:
        for group in groups:
            stack.callback(group.line.close)
            for browser in group.browsers:
                await browser.open()
                stack.push_async_callback(browser.close)
        await asyncio.gather(*(browser.settle() for group in groups for browser in group.browsers))
        gc.freeze()  # Or the browsers' own pauses would count against the server.
        yield groups


async def wave(groups: Sequence[Group], kind: str) -> None:
    """Have every table send a command at once, and wait until every browser has what came of it."""
    await asyncio.gather(*(group.play(kind) for group in groups))


async def paced(
    groups: Sequence[Group], kinds: Sequence[str], rate: float, seconds: float
) -> dict[str, list[float]]:
    """Return each command's delay to its last browser, by kind. Each table sends the kinds in rotation.

    Commands arrive at random, however late the earlier ones are.
    """
    random, delays = Random(0), {kind: list[float]() for kind in kinds}

    async def timed(play: Callable[[str], Awaitable[None]], kind: str) -> None:
        start = perf_counter()
        await play(kind)
        delays[kind].append(perf_counter() - start)

    due = perf_counter()
    async with asyncio.TaskGroup() as tasks:
        for group, kind in _order(groups, kinds, int(rate * seconds), random):
            due += random.expovariate(rate)
            await asyncio.sleep(due - perf_counter())
            tasks.create_task(timed(group.play, kind))
    return delays


def _order(
    groups: Sequence[Group], kinds: Sequence[str], commands: int, random: Random
) -> Iterator[tuple[Group, str]]:
    for _ in range(commands // (len(groups) * len(kinds))):
        for kind in kinds:
            yield from ((group, kind) for group in random.sample(groups, len(groups)))
