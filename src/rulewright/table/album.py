"""One table's picture files, as rows. None is ever deleted, since an undo may bring any of them back."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from threading import RLock
from typing import NamedTuple

from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table.database import Database, Statement
from rulewright.table.picture_sizes import Prepared, Size

MAX_REFEREE = 200_000_000
MAX_PLAYER = 5_000_000
MAX_PLAYERS = 50_000_000
"""Bytes. The players' room is apart from the referee's, or a refusal would betray secret pictures."""
LEAST_WEIGHT = 100_000
"""Bytes that even the smallest picture counts for, which bounds their number."""

_PIECE = 128 * 1024
"""Bytes in a row. Other tables read and write between one row and the next."""


class Entry(NamedTuple):
    """A picture that is stored whole."""

    id: str
    seat: str
    """Who uploaded it."""
    width: int
    height: int


class Album:
    """Safe to call from many threads. Only one may add to a table, since it keeps count of the room."""

    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table
        self._adding = RLock()

    def entries(self) -> list[Entry]:
        """Return every picture, in order of id."""
        query = "SELECT id, seat, width, height FROM pictures WHERE table_id = ? ORDER BY id"
        return [Entry(*row) for row in self._database.read(query, self._table)]

    def entry(self, picture: str) -> Entry | None:
        """Return the picture with this id, if there is one."""
        query = "SELECT id, seat, width, height FROM pictures WHERE table_id = ? AND id = ?"
        rows = self._database.read(query, self._table, picture)
        return Entry(*rows[0]) if rows else None

    def file(self, picture: str, size: Size) -> bytes:
        """Return one of a picture's files, which is empty if it has none of that size."""
        query = "SELECT data FROM picture_pieces WHERE table_id = ? AND id = ? AND size = ? AND place = ?"
        pieces: list[bytes] = []
        while rows := self._database.read(query, self._table, picture, size, len(pieces)):
            pieces.append(rows[0][0])
        return b"".join(pieces)

    def largest(self, picture: str) -> bytes:
        """Return the largest of a picture's files. What was uploaded as a portrait has no large one."""
        return self.file(picture, Size.LARGE) or self.file(picture, Size.PHONE)

    def files(self, picture: str) -> dict[Size, bytes]:
        """Return all of a picture's files."""
        return {size: data for size in Size if (data := self.file(picture, size))}

    @cached_property
    def _used(self) -> Counter[str]:
        query = "SELECT seat, sum(weight) FROM pictures WHERE table_id = ? GROUP BY seat"
        return Counter(dict(self._database.read(query, self._table)))

    def check_room(self, seat: str, weight: int = LEAST_WEIGHT) -> None:
        """Refuse a seat that has no room for so many more bytes."""
        with self._adding:
            own, players = self._used[seat], self._used.total() - self._used[REFEREE_SEAT]
        if seat == REFEREE_SEAT:
            if own + weight > MAX_REFEREE:
                raise InputError(
                    f"This table’s pictures are full, at {MAX_REFEREE // 10**6} MB. Earlier ones count too, "
                    "since an undo can bring them back. Start a new table for more."
                )
        elif own + weight > MAX_PLAYER or players + weight > MAX_PLAYERS:
            raise InputError("You have no room for more portraits. Ask the referee to upload this one.")

    def add(self, picture: str, seat: str, prepared: Prepared) -> Entry:
        """Store a picture, unless it is here already or the seat has no room."""
        with self._adding:
            if found := self.entry(picture):
                return found
            entry = Entry(picture, seat, prepared.width, prepared.height)
            weight = max(LEAST_WEIGHT, sum(map(len, prepared.files.values())))
            self.check_room(seat, weight)
            # The entry goes last, so that until the picture is whole it is not there.
            last = ("INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?)", (self._table, *entry, weight))
            self._database.write_gradually(chain(self._pieces(picture, prepared), [last]))
            self._used[seat] += weight
            return entry

    def _pieces(self, picture: str, prepared: Prepared) -> Iterator[Statement]:
        # An earlier try may have been cut short.
        yield "DELETE FROM picture_pieces WHERE table_id = ? AND id = ?", (self._table, picture)
        for size, data in prepared.files.items():
            for place, start in enumerate(range(0, len(data), _PIECE)):
                row = (self._table, picture, size, place, data[start : start + _PIECE])
                yield "INSERT INTO picture_pieces VALUES (?, ?, ?, ?, ?)", row
