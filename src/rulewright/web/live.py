"""Live updates. A socket has no queue: it reads on from its cursor, so a slow one holds up no one."""

import asyncio

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.errors import InputError
from rulewright.table import Table
from rulewright.web import access
from rulewright.web.feed import Feed
from rulewright.web.limits import MAX_SOCKETS
from rulewright.web.screen import Screen

HEARTBEAT = 20
"""Seconds. Proxies close a silent socket, and a phone can lose one without being told."""

_REFUSED, _TRY_LATER = 1008, 1013


class _Bell:
    """Stirs all of a table's sockets with one call across threads, which costs more than the stirring."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.listeners: set[asyncio.Event] = set()

    def __call__(self) -> None:
        self._loop.call_soon_threadsafe(self._ring)

    def _ring(self) -> None:
        for listener in self.listeners:
            listener.set()


def _bell(table: Table) -> _Bell:
    if not isinstance(table.watcher, _Bell):
        table.watcher = _Bell()
    return table.watcher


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
    bell = _bell(table)
    if len(bell.listeners) >= MAX_SOCKETS:
        await socket.close(_TRY_LATER, f"A table takes {MAX_SOCKETS} live connections. Close some first.")
        return

    stirred = asyncio.Event()
    drawing = access.host_of(socket).limits.queues[table.charter.id, "live"]
    bell.listeners.add(stirred)
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_tell(socket, feed, stirred, drawing))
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
        bell.listeners.discard(stirred)
        if not bell.listeners:
            table.watcher = None


async def _tell(socket: WebSocket, feed: Feed, stirred: asyncio.Event, drawing: asyncio.Lock) -> None:
    while True:
        stirred.clear()
        news = feed.news_at_hand()
        if news is None:
            async with drawing:
                news = await run_in_threadpool(feed.news)
        if news:
            await socket.send_json(news)
        if not feed.behind:
            await stirred.wait()


async def _beat(socket: WebSocket) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT)
        await socket.send_json({})


ROUTES = [WebSocketRoute("/api/tables/{table}/live", live)]
