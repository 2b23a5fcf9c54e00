"""Codes that carry a seat from the table's page to Discord. They are kept only in memory."""

from collections.abc import Callable
from secrets import choice
from time import monotonic
from typing import NamedTuple

from rulewright.errors import NotAllowed
from rulewright.kit import fold
from rulewright.table import Table
from rulewright.table.seating import digest
from rulewright.web.limits import Pace

MINUTES = 30
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None looks like another."""


class Pass(NamedTuple):
    """What a code is good for."""

    table: Table
    seat: str
    key: str
    """The digest of the token that asked for it. If that is shut out, so is this."""
    until: float


class Codes:
    """A seat has one code at a time."""

    def __init__(self, guesses: Pace, clock: Callable[[], float] = monotonic) -> None:
        self._guesses, self._clock = guesses, clock
        self._passes: dict[str, Pass] = {}

    def make(self, table: Table, token: str) -> str:
        """Return a code for the seat that a token opens. It is the same one until that is used or expires."""
        seat, now = table.seat_for(token) or "", self._clock()
        self._passes = {code: it for code, it in self._passes.items() if self._is_good(it)}
        earlier = (code for code, it in self._passes.items() if (it.table, it.seat) == (table, seat))
        code = next(earlier, None) or "".join(choice(_LETTERS) for _ in range(12))
        self._passes[code] = Pass(table, seat, digest(token), now + MINUTES * 60)
        return "-".join((code[:4], code[4:8], code[8:])).upper()

    def read(self, code: str, member: int) -> Pass:
        """Return what a code is good for. A member who keeps guessing is refused even the right one."""
        guesser = ("discord", member)
        self._guesses.check(guesser)
        found = self._passes.get(fold(code))
        if found and self._is_good(found):
            return found
        self._guesses.count(guesser)
        raise NotAllowed(
            "That code is wrong, used or too old. Get a new one on the table’s page, under More, Seats, "
            "Play on Discord."
        )

    def spend(self, code: str) -> None:
        """End a code, once it has done its job."""
        self._passes.pop(fold(code), None)

    def _is_good(self, it: Pass) -> bool:
        return self._clock() < it.until and it.table.seat_for_digest(it.key) == it.seat
