"""Live updates. A socket has no queue: it reads on from its cursor, so a slow one holds up no one."""

import asyncio
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.errors import InputError
from rulewright.kit import View
from rulewright.table import Table
from rulewright.table.summary import summary
from rulewright.table.table import PAGE
from rulewright.web import access
from rulewright.web.screen import Screen

HEARTBEAT = 20
"""Seconds. Proxies close a silent socket, and a phone can lose one without being told."""


class Feed:
    """What is new for one seat. It is silent about a command that changed nothing they may see."""

    def __init__(self, table: Table, seat: str, cursor: str, screen: Screen | None) -> None:
        self._table, self._seat, self._cursor, self._screen = table, seat, cursor, screen
        self.behind = False
        self._view: View | None = None
        self._parts: dict[str, Any] = {}

    def news(self) -> dict[str, Any]:
        table, screen = self._table, self._screen
        news: dict[str, Any] = {}
        events = table.events(self._seat, self._cursor)
        self.behind = len(events) == PAGE
        if events:
            self._cursor = events[-1]["id"]
            news = {"entries": screen.entries(events)} if screen else {"events": events}
            news["cursor"] = self._cursor
        view = table.view(self._seat)
        parts: dict[str, Any] = {"undo": table.next_undo(self._seat)}
        if view is not self._view:
            self._view = view
            parts |= screen.panels(view) if screen else {"state": summary(view)}
        changed = {name: part for name, part in parts.items() if self._parts.get(name) != part}
        self._parts |= changed
        return news | changed


async def live(socket: WebSocket) -> None:
    try:
        table, seat = await run_in_threadpool(access.seated, socket)
    except InputError:
        await socket.close(1008)
        return
    screen = Screen(table, socket) if socket.query_params.get("format") == "html" else None
    feed = Feed(table, seat, socket.query_params.get("after", ""), screen)
    await socket.accept()

    loop, stirred = asyncio.get_running_loop(), asyncio.Event()
    wake = partial(loop.call_soon_threadsafe, stirred.set)
    table.watchers.add(wake)
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_tell(socket, feed, stirred))
            tasks.create_task(_beat(socket))
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
            raise WebSocketDisconnect
    except* WebSocketDisconnect:
        pass
    except* InputError as refused:
        await socket.close(1008, str(refused.exceptions[0])[:100])
    finally:
        table.watchers.discard(wake)


async def _tell(socket: WebSocket, feed: Feed, stirred: asyncio.Event) -> None:
    while True:
        stirred.clear()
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
