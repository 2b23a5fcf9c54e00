"""Everything that is not the same twice, so that a test or a script can pin it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from operator import call
from random import Random, SystemRandom
from secrets import token_urlsafe
from typing import Any


@dataclass(frozen=True)
class World:
    clock: Callable[[], datetime] = field(default=lambda: datetime.now(UTC))
    tokens: Callable[[int], str] = token_urlsafe
    dice: Random = field(default_factory=SystemRandom)
    apart: Callable[..., Any] = call
    """Calls a function that may be slow. A server does that in another process."""

    def now(self) -> str:
        return self.clock().isoformat(timespec="seconds")
