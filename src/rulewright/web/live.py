"""Live updates. A socket keeps no backlog: it reads on from its cursor, so a slow one holds up no one."""

import asyncio
from collections import defaultdict
from operator import countOf

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Table
from rulewright.web import access
from rulewright.web.feed import Feed, News
from rulewright.web.limits import MAX_PLAYER_SOCKETS, MAX_SOCKETS
from rulewright.web.queues import Queue
from rulewright.web.screen import Screen

HEARTBEAT = 20
"""Seconds. Proxies close a silent socket, and a phone can lose one without being told."""

_REFUSED, _TRY_LATER = 1008, 1013
_TELLING, _DRAWING = object(), object()
"""The members of a table's queue that do its sockets' work, beside its seats."""
_STIRRED_AT_ONCE = 10


class _Bell:
    """Stirs all of a table's sockets with one call across threads, which costs more than the stirring."""

    def __init__(self, queue: Queue) -> None:
        self.listeners: dict[asyncio.Event, str] = {}
        """Each socket's event, and its seat."""
        self.drawing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A seat's sockets ask for one turn at a time, so that its many do not hold up another's one."""
        self._loop, self._rung = asyncio.get_running_loop(), asyncio.Event()
        self.ringing = asyncio.create_task(self._ring(queue))

    def __call__(self) -> None:
        self._loop.call_soon_threadsafe(self._rung.set)

    async def _ring(self, queue: Queue) -> None:
        """Stir a few sockets in each turn, since they send what is at hand without a turn of their own."""
        while await self._rung.wait():
            self._rung.clear()
            listeners = list(self.listeners)
            for start in range(0, len(listeners), _STIRRED_AT_ONCE):
                async with queue.turn(_TELLING):
                    for listener in listeners[start : start + _STIRRED_AT_ONCE]:
                        listener.set()


def _bell(table: Table, queue: Queue) -> _Bell:
    if not isinstance(table.watcher, _Bell):
        table.watcher = _Bell(queue)
    return table.watcher


def _lack_of_room(bell: _Bell, seat: str) -> str | None:
    if len(bell.listeners) >= MAX_SOCKETS:
        return f"A table takes {MAX_SOCKETS} live connections. Close some first."
    if seat != REFEREE_SEAT and countOf(bell.listeners.values(), seat) >= MAX_PLAYER_SOCKETS:
        return f"A player has at most {MAX_PLAYER_SOCKETS} live connections. Close some first."
    return None


async def live(socket: WebSocket) -> None:
    try:
        access.require_our_page(socket)
        table, viewer = access.viewing(socket)
    except InputError:
        await socket.close(_REFUSED)
        return
    screen = Screen.of(table, socket) if socket.query_params.get("format") == "html" else None
    feed = Feed(table, viewer, access.token_of(socket, table), socket.query_params.get("after", ""), screen)
    await socket.accept()
    queue = access.host_of(socket).limits.queues.of_table(table.charter.id)
    bell, seat = _bell(table, queue), viewer if isinstance(viewer, str) else REFEREE_SEAT
    if reason := _lack_of_room(bell, seat):
        await socket.close(_TRY_LATER, reason)
        return

    stirred = asyncio.Event()
    bell.listeners[stirred] = seat
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_tell(socket, feed, stirred, queue, bell.drawing[seat]))
            tasks.create_task(_beat(socket))
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
            raise WebSocketDisconnect
    except* (WebSocketDisconnect, InputError) as ended:
        gone, refused = ended.split(WebSocketDisconnect)
        if refused and not gone:
            # A close frame has room for 123 bytes.
            await socket.close(_REFUSED, str(refused.exceptions[0]).encode()[:120].decode(errors="ignore"))
    finally:
        del bell.listeners[stirred]
        if not bell.listeners:
            table.watcher = None
            bell.ringing.cancel()


async def _tell(
    socket: WebSocket, feed: Feed, stirred: asyncio.Event, queue: Queue, drawing: asyncio.Lock
) -> None:
    while True:
        stirred.clear()
        news = feed.news_at_hand()
        if news is None:
            async with drawing, queue.turn(_DRAWING):
                news = await _drawn(feed)
        if news:
            await socket.send_json(news)
        if not feed.behind:
            await stirred.wait()


async def _drawn(feed: Feed) -> News:
    """Return the news from a thread. A thread cannot be stopped, so a socket that closes waits for it."""
    job = asyncio.ensure_future(run_in_threadpool(feed.news))
    try:
        return await asyncio.shield(job)
    finally:
        await asyncio.gather(job, return_exceptions=True)


async def _beat(socket: WebSocket) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT)
        await socket.send_json({})


ROUTES = [WebSocketRoute("/api/tables/{table}/live", live)]
