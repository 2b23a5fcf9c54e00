"""How much anyone may ask of the server, and how fast."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from time import monotonic

from rulewright.errors import InputError
from rulewright.web.cache import Cache
from rulewright.web.queues import Queues

MAX_BODY = 1024 * 1024
MAX_SOCKETS = 300
"""For one table."""
MAX_PLAYER_SOCKETS = 50
MAX_UNSENT = 8_000_000
"""Bytes of replies that one seat or visitor may leave unread, and still be given more."""
MAX_CACHED = 16_000_000
"""Bytes of answers."""
MAX_CACHED_PAGES = 2_000_000
"""Bytes of tables' pages, which are of no use after the next command."""
MAX_CACHED_PLANS = 24_000_000
"""Bytes of plans' pictures, as they have been cut or drawn."""


class TooFast(InputError):
    """The same request may succeed a little later."""


class Busy(TooFast):
    """There is no room in the queue."""

    def __init__(self) -> None:
        super().__init__("Too many requests are waiting. Wait a second, then try again.")


class Pace:
    """For each asker, a `burst` at once and then so many `per_second`."""

    def __init__(
        self, burst: int, per_second: float, message: str, clock: Callable[[], float] = monotonic
    ) -> None:
        self._step, self._slack = 1 / per_second, (burst - 1) / per_second
        self._message, self._clock = message, clock
        self._rested: dict[Hashable, float] = {}
        """When each asker will have their whole burst back."""
        self._sweep_at = 1000

    def check(self, asker: Hashable) -> None:
        if self._rested.get(asker, 0) - self._clock() > self._slack:
            raise TooFast(self._message)

    def count(self, asker: Hashable) -> None:
        now = self._clock()
        self._rested[asker] = max(now, self._rested.get(asker, 0)) + self._step
        if len(self._rested) > self._sweep_at:
            self._rested = {each: rested for each, rested in self._rested.copy().items() if rested > now}
            self._sweep_at = 1000 + 2 * len(self._rested)


@dataclass(frozen=True)
class Limits:
    """What one server keeps in order to share itself out."""

    requests: Pace = field(
        default_factory=lambda: Pace(
            2000, 100, "Too many requests from this seat. Wait a second, then try again."
        )
    )
    guesses: Pace = field(
        default_factory=lambda: Pace(20, 0.2, "Too many wrong codes or keys. Wait a minute, then try again.")
    )
    queues: Queues = field(default_factory=Queues)
    answers: Cache = field(default_factory=lambda: Cache(MAX_CACHED))
    pages: Cache = field(default_factory=lambda: Cache(MAX_CACHED_PAGES))
    plans: Cache = field(default_factory=lambda: Cache(MAX_CACHED_PLANS))
