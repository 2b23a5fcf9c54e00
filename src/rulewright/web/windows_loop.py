"""An event loop for Windows that goes on listening when a connection is reset.

asyncio's own closes the listener if a connection fails while it is being accepted (CPython 93821). Its other
loop is no way out, since that cannot start a worker process or watch more than 512 sockets.
"""

import asyncio
import socket
import sys
from typing import Any

_RESET_IN_ACCEPT = (59, 64, 10057)
"""Windows' codes for it, which Python does not turn into a ConnectionError."""


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if not isinstance(error, ConnectionError) and getattr(error, "winerror", 0) not in _RESET_IN_ACCEPT:
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_one(listener))

        async def _accept_one(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError:
                    if listener.fileno() == -1:
                        raise
                await asyncio.sleep(0.001)  # An error that lasts must not take a whole core.

    def new_loop() -> asyncio.AbstractEventLoop:
        """Return a loop that outlives dropped connections, and prints no traceback for them."""
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report_unless_dropped)
        return loop
