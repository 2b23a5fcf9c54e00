"""Live updates. A socket keeps no backlog: it reads on from its cursor, so a slow one holds up no one."""

import asyncio
from operator import countOf

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Table
from rulewright.web import access
from rulewright.web.feed import Feed
from rulewright.web.limits import MAX_PLAYER_SOCKETS, MAX_SOCKETS
from rulewright.web.news_desk import NewsDesk
from rulewright.web.screen import Screen, Showing

HEARTBEAT = 20
"""Seconds. Proxies close a silent socket, and a phone can lose one without being told."""

_REFUSED, _TRY_LATER = 1008, 1013
_LISTENING_GAP = 0.02
"""Seconds."""


class _OnScreen(BaseModel):
    """What a page sends whenever a tab, a fold or a dialog opens or closes."""

    parts: tuple[str, ...] = Field(max_length=12)
    folds: frozenset[str] = Field(frozenset(), max_length=500)
    held: dict[str, str] | None = None
    """Only in a socket's first message."""
    looking: bool | None = None
    """Whether the page is in sight. One that says so is told who else is here."""

    def showing(self, earlier: Showing) -> Showing:
        return Showing(self.parts, self.folds, earlier.held if self.held is None else self.held)


def _read_screen(text: str) -> _OnScreen:
    try:
        return _OnScreen.model_validate_json(text)
    except ValidationError:
        raise InputError("A page may say only what is on its screen.") from None


def _desk(table: Table, socket: WebSocket) -> NewsDesk:
    if not isinstance(table.watcher, NewsDesk):
        table.watcher = NewsDesk(access.host_of(socket).limits.queues.of_table(table.charter.id))
    return table.watcher


def _lack_of_room(desk: NewsDesk, seat: str) -> str | None:
    if len(desk.listeners) >= MAX_SOCKETS:
        return f"A table takes {MAX_SOCKETS} live connections. Close some first."
    if seat != REFEREE_SEAT and countOf(desk.listeners.values(), seat) >= MAX_PLAYER_SOCKETS:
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
    desk, seat = _desk(table, socket), viewer if isinstance(viewer, str) else REFEREE_SEAT
    if reason := _lack_of_room(desk, seat):
        await socket.close(_TRY_LATER, reason)
        return

    changed = asyncio.Event()
    desk.listeners[changed] = seat
    telling_who: asyncio.Task[None] | None = None
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_tell(socket, desk, feed, changed))
            tasks.create_task(_beat(socket))
            while (message := await socket.receive())["type"] != "websocket.disconnect":
                if screen:
                    said = _read_screen(message.get("text") or "")
                    feed.showing = said.showing(feed.showing)
                    changed.set()
                    if said.looking is not None:
                        desk.presence.note(changed, table.name_of(seat) if said.looking else None)
                        telling_who = telling_who or tasks.create_task(desk.presence.tell(socket))
                # A page says this at the pace of a finger. Anything faster waits in its own buffer.
                await asyncio.sleep(_LISTENING_GAP)
            raise WebSocketDisconnect
    except* (WebSocketDisconnect, InputError) as ended:
        gone, refused = ended.split(WebSocketDisconnect)
        if refused and not gone:
            # A close frame has room for 123 bytes.
            await socket.close(_REFUSED, str(refused.exceptions[0]).encode()[:120].decode(errors="ignore"))
    finally:
        del desk.listeners[changed]
        desk.presence.note(changed, None)
        if not desk.listeners:
            table.watcher = None
            desk.close()


async def _tell(socket: WebSocket, desk: NewsDesk, feed: Feed, changed: asyncio.Event) -> None:
    while True:
        changed.clear()
        if news := await desk.news(feed, desk.listeners[changed]):
            await socket.send_text(to_json(news).decode())
        if not feed.behind:
            await changed.wait()


async def _beat(socket: WebSocket) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT)
        await socket.send_json({})


ROUTES = [WebSocketRoute("/api/tables/{table}/live", live)]
