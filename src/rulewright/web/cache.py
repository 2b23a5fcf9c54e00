"""Answers that are likely to be wanted again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock

_OVERHEAD = 500
"""Bytes that an answer counts for beyond its own, for its key and its entry."""


class Cache:
    """It holds at most `room` bytes, and forgets first what has gone longest unused. Any thread may use it.

    A key must be short, and must stand for all that the answer depends on, including who may see it.
    """

    def __init__(self, room: int) -> None:
        self._room, self._used = room, 0
        self._answers: OrderedDict[Hashable, bytes] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> bytes | None:
        """Return the answer, if it is still here."""
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
            return self._answers.get(key)

    def put(self, key: Hashable, answer: bytes) -> None:
        """Keep an answer, unless it would push out most of the others."""
        with self._lock:
            if key in self._answers or len(answer) > self._room / 2:
                return
            self._answers[key] = answer
            self._used += len(answer) + _OVERHEAD
            while self._used > self._room:
                _, oldest = self._answers.popitem(last=False)
                self._used -= len(oldest) + _OVERHEAD

    def answer(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        """Return the answer, making it only if it is not here."""
        answer = self.get(key)
        if answer is None:
            answer = make()
            self.put(key, answer)
        return answer
