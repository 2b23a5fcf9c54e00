"""Live updates. A socket keeps no backlog: it reads on from its cursor, so a slow one holds up no one."""

import asyncio
from collections import defaultdict
from operator import countOf

from pydantic import BaseModel, Field, ValidationError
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
from rulewright.web.screen import Screen, Showing

HEARTBEAT = 20
"""Seconds. Proxies close a silent socket, and a phone can lose one without being told."""

_REFUSED, _TRY_LATER = 1008, 1013
_TELLING, _DRAWING = object(), object()
"""The members of a table's queue that do its sockets' work, beside its seats."""
_WOKEN_AT_ONCE = 10
_LISTENING_GAP = 0.02
"""Seconds."""


class _OnScreen(BaseModel):
    """What a page sends whenever a tab, a fold or a dialog opens or closes."""

    parts: tuple[str, ...] = Field(max_length=12)
    folds: frozenset[str] = Field(frozenset(), max_length=500)
    held: dict[str, str] | None = None
    """Only in a socket's first message."""


def _read_showing(text: str, earlier: Showing) -> Showing:
    try:
        said = _OnScreen.model_validate_json(text)
    except ValidationError:
        raise InputError("A page may say only what is on its screen.") from None
    return Showing(said.parts, said.folds, earlier.held if said.held is None else said.held)


class _Notifier:
    """Wakes all of a table's sockets with one call across threads, which costs more than the waking."""

    def __init__(self, queue: Queue) -> None:
        self.listeners: dict[asyncio.Event, str] = {}
        """Each socket's event, and its seat."""
        self.drawing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A seat's sockets ask for one turn at a time, so that its many do not hold up another's one."""
        self._loop, self._pending = asyncio.get_running_loop(), asyncio.Event()
        self.task = asyncio.create_task(self._notify(queue))

    def __call__(self) -> None:
        self._loop.call_soon_threadsafe(self._pending.set)

    async def _notify(self, queue: Queue) -> None:
        """Wake a few sockets in each turn, since they send what is at hand without a turn of their own."""
        while await self._pending.wait():
            self._pending.clear()
            listeners = list(self.listeners)
            for start in range(0, len(listeners), _WOKEN_AT_ONCE):
                async with queue.turn(_TELLING):
                    for listener in listeners[start : start + _WOKEN_AT_ONCE]:
                        listener.set()


def _notifier(table: Table, queue: Queue) -> _Notifier:
    if not isinstance(table.watcher, _Notifier):
        table.watcher = _Notifier(queue)
    return table.watcher


def _lack_of_room(notifier: _Notifier, seat: str) -> str | None:
    if len(notifier.listeners) >= MAX_SOCKETS:
        return f"A table takes {MAX_SOCKETS} live connections. Close some first."
    if seat != REFEREE_SEAT and countOf(notifier.listeners.values(), seat) >= MAX_PLAYER_SOCKETS:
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
    notifier, seat = _notifier(table, queue), viewer if isinstance(viewer, str) else REFEREE_SEAT
    if reason := _lack_of_room(notifier, seat):
        await socket.close(_TRY_LATER, reason)
        return

    changed = asyncio.Event()
    notifier.listeners[changed] = seat
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_tell(socket, feed, changed, queue, notifier.drawing[seat]))
            tasks.create_task(_beat(socket))
            while (message := await socket.receive())["type"] != "websocket.disconnect":
                if screen:
                    feed.showing = _read_showing(message.get("text") or "", feed.showing)
                    changed.set()
                # A page says this at the pace of a finger. Anything faster waits in its own buffer.
                await asyncio.sleep(_LISTENING_GAP)
            raise WebSocketDisconnect
    except* (WebSocketDisconnect, InputError) as ended:
        gone, refused = ended.split(WebSocketDisconnect)
        if refused and not gone:
            # A close frame has room for 123 bytes.
            await socket.close(_REFUSED, str(refused.exceptions[0]).encode()[:120].decode(errors="ignore"))
    finally:
        del notifier.listeners[changed]
        if not notifier.listeners:
            table.watcher = None
            notifier.task.cancel()


async def _tell(
    socket: WebSocket, feed: Feed, changed: asyncio.Event, queue: Queue, drawing: asyncio.Lock
) -> None:
    while True:
        changed.clear()
        news = feed.cached_update()
        if news is None:
            async with drawing, queue.turn(_DRAWING):
                news = await _drawn(feed)
        if news:
            await socket.send_json(news)
        if not feed.behind:
            await changed.wait()


async def _drawn(feed: Feed) -> News:
    """Return the news from a thread. A thread cannot be stopped, so a socket that closes waits for it."""
    job = asyncio.ensure_future(run_in_threadpool(feed.update))
    try:
        return await asyncio.shield(job)
    finally:
        await asyncio.gather(job, return_exceptions=True)


async def _beat(socket: WebSocket) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT)
        await socket.send_json({})


ROUTES = [WebSocketRoute("/api/tables/{table}/live", live)]
