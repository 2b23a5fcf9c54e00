"""Long drawing pauses while a quiet table takes a command.

A turn cannot be taken back once it has begun, and a command that shares the GIL with a busy thread waits for
it about a hundred times. So the busy thread sleeps instead, at points that it chooses.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic, sleep, thread_time
from typing import TypeVar

T = TypeVar("T")

LONG = 0.02
"""Seconds of processor time after which a piece of drawing gives way."""
WAY = 0.015
"""Seconds that a quiet table is given from the start of each of its turns."""
_LONGEST_PAUSE, _LEAST_RUN = 0.05, 0.015
"""Seconds. However many tables are playing, the drawing gets on."""

_clear_at = 0.0


@dataclass
class _Drawing:
    long_at: float
    """The thread's processor time from which it gives way."""
    look_at: float
    """The earliest moment that could be. The processor's clock is slow to read, so it waits for this."""
    paused: float = 0.0

    @classmethod
    def long_after(cls, seconds: float) -> "_Drawing":
        return cls(thread_time() + seconds, monotonic() + seconds)


_drawing: ContextVar[_Drawing | None] = ContextVar("drawing", default=None)
at_once: ContextVar[bool] = ContextVar("at_once", default=False)
"""Whether drawing gives way from its start, as a busy queue's does. Many short ones add up."""


def ask_for_way() -> None:
    """Have long drawing on other threads pause for a moment."""
    global _clear_at
    _clear_at = monotonic() + WAY


@contextmanager
def drawing() -> Iterator[None]:
    """Mark work within which `give_way` may pause. It must not be on the event loop."""
    token = _drawing.set(_drawing.get() or _Drawing.long_after(0 if at_once.get() else LONG))
    try:
        yield
    finally:
        _drawing.reset(token)


def give_way() -> None:
    """Pause, if this thread has been drawing for long and way has been asked for."""
    work = _drawing.get()
    if work is None or not work.look_at <= (now := monotonic()) < _clear_at:
        return
    if (left := work.long_at - thread_time()) > 0:
        work.look_at = now + left
    elif work.paused >= _LONGEST_PAUSE:
        _drawing.set(_Drawing.long_after(_LEAST_RUN))
    else:
        pause = max(_clear_at - now, 0)
        work.paused += pause
        sleep(pause)


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, with a chance to pause after each."""
    for item in items:
        yield item
        give_way()
