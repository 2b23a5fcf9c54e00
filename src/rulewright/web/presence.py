"""Who has a table's page in front of them. It is kept in memory, and no command touches it."""

import asyncio

from starlette.websockets import WebSocket

from rulewright.kit.names import fold

_GAP = 0.5
"""Seconds between one list and the next, however fast people come and go."""


class Presence:
    """One table's. It runs on the event loop."""

    def __init__(self) -> None:
        self._looking: dict[object, str] = {}
        """The name of the seat at each page that is on a screen."""
        self._changed = asyncio.Event()

    def note(self, page: object, name: str | None) -> None:
        """Note who is looking at a page, or with None that no one is."""
        if self._looking.get(page) == name:
            return
        if name is None:
            del self._looking[page]
        else:
            self._looking[page] = name
        self._changed.set()
        self._changed = asyncio.Event()

    async def tell(self, socket: WebSocket) -> None:
        """Send a page the names, and again whenever they change."""
        sent = None
        while True:
            changed, names = self._changed, sorted(set(self._looking.values()), key=fold)
            if names != sent:
                await socket.send_json({"here": (sent := names)})
            await asyncio.sleep(_GAP)
            await changed.wait()
