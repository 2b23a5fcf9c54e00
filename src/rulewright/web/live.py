"""Live updates. A socket has no queue: it reads on from its cursor, so a slow one holds up no one."""

import asyncio
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.errors import InputError
from rulewright.web import access
from rulewright.web.feed import Feed
from rulewright.web.limits import MAX_SOCKETS
from rulewright.web.screen import Screen

HEARTBEAT = 20
"""Seconds. Proxies close a silent socket, and a phone can lose one without being told."""

_REFUSED, _TRY_LATER = 1008, 1013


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
    if len(table.watchers) >= MAX_SOCKETS:
        await socket.close(_TRY_LATER, f"A table takes {MAX_SOCKETS} live connections. Close some first.")
        return

    loop, stirred = asyncio.get_running_loop(), asyncio.Event()
    wake = partial(loop.call_soon_threadsafe, stirred.set)
    drawing = access.host_of(socket).limits.queues[table.charter.id, "live"]
    table.watchers.add(wake)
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
        table.watchers.discard(wake)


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
