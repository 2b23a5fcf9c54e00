"""Giving a server the time to make its last backup, however it is told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Let `kill` and a closed terminal end the block as Ctrl+C does, so that its clean-up runs."""
    # uvicorn raises the signal again once it has stopped, and by default that would end the process.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _terminating_on_close(), suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)


if sys.platform == "win32":
    import ctypes

    _CLOSE_EVENT = 2

    @contextmanager
    def _terminating_on_close() -> Iterator[None]:
        """Windows ends the process when the handler returns, or after five seconds, so the handler waits."""
        finished = Event()

        def handle(event: int) -> bool:
            if event != _CLOSE_EVENT:
                return False
            signal.raise_signal(signal.SIGTERM)
            return finished.wait()

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        before = signal.signal(signal.SIGBREAK, signal.default_int_handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            finished.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
            signal.signal(signal.SIGBREAK, before)

else:

    @contextmanager
    def _terminating_on_close() -> Iterator[None]:
        def hang_up(*_: object) -> None:
            # The shell and the kernel each send one, and the second must not cut the backup short.
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            signal.raise_signal(signal.SIGTERM)

        before = signal.getsignal(signal.SIGHUP)
        if before != signal.SIG_IGN:  # Under nohup, the server is meant to outlive its terminal.
            signal.signal(signal.SIGHUP, hang_up)
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, before)
