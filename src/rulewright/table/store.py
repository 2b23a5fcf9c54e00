"""Tables, tokens, events and facts, as rows."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter

from rulewright.errors import InputError
from rulewright.kit.state import Change, Fact, State
from rulewright.table.database import Database, Statement
from rulewright.table.events import Event

_EVENT = TypeAdapter(Event)
_FACT = TypeAdapter(Fact)
_PAGE = 200


@dataclass(frozen=True)
class Charter:
    """What is fixed when a table is made."""

    id: str
    system: str
    name: str
    join_code: str
    secret: str
    """Keys the events' ids, so that no one can work out the id of an event that they may not see."""
    created: str


class Store:
    """Kept in a file, or with no path in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path)

    def close(self) -> None:
        self._database.close()

    def add_table(self, charter: Charter, facts: Iterable[Change]) -> None:
        row = ("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)", astuple(charter))
        self._database.write([row, *_fact_rows(charter.id, facts)])

    def charters(self) -> list[Charter]:
        """The table that was played at most lately comes first."""
        latest = "(SELECT max(seq) FROM log WHERE table_id = tables.id)"
        rows = self._database.read(f"SELECT * FROM tables ORDER BY {latest} DESC NULLS FIRST, created DESC")
        return [Charter(*row) for row in rows]

    def charter(self, table: str) -> Charter | None:
        return next(
            (Charter(*row) for row in self._database.read("SELECT * FROM tables WHERE id = ?", table)), None
        )

    def add_token(self, table: str, seat: str, token: str) -> None:
        self._database.write([_token_row(table, seat, token)])

    def seat_for(self, table: str, token: str) -> str | None:
        query = "SELECT seat FROM tokens WHERE digest = ? AND table_id = ?"
        return next((seat for (seat,) in self._database.read(query, _digest(token), table)), None)

    def state(self, table: str) -> State:
        rows = self._database.read("SELECT shelf, key, fact FROM facts WHERE table_id = ?", table)
        return State().after(Change(shelf, key, None, _FACT.validate_json(fact)) for shelf, key, fact in rows)

    def append(self, table: str, event: Event, drafts: Iterable[Change], token: str | None = None) -> None:
        """Store an event with its results, and the token of the seat that it makes, if it makes one."""
        body = _EVENT.dump_json(event).decode() if event.lines or event.changes else None
        rows: list[Statement] = [("INSERT INTO log VALUES (NULL, ?, ?, ?)", (table, event.id, body))]
        if event.undoable and body:
            rows.append(("INSERT INTO undoable VALUES (?, last_insert_rowid())", (table,)))
        if event.undoes:
            undone = "(SELECT seq FROM log WHERE table_id = ?1 AND id = ?2)"
            rows.append(
                (f"DELETE FROM undoable WHERE table_id = ?1 AND seq = {undone}", (table, event.undoes))
            )
        if token:
            rows.append(_token_row(table, event.seat, token))
        self._database.write([*rows, *_fact_rows(table, (*event.changes, *drafts))])

    def has(self, table: str, event: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM log WHERE table_id = ? AND id = ?", table, event))

    def last_undoable(self, table: str) -> Event | None:
        query = "SELECT event FROM log WHERE seq = (SELECT max(seq) FROM undoable WHERE table_id = ?)"
        return next((_EVENT.validate_json(event) for (event,) in self._database.read(query, table)), None)

    def events(self, table: str, cursor: str = "", *, backwards: bool = False) -> Iterator[Event]:
        """The events beyond the one whose id is `cursor`. With no cursor, all of them."""
        seq = 2**62 if backwards else 0
        if cursor:
            found = self._database.read("SELECT seq FROM log WHERE table_id = ? AND id = ?", table, cursor)
            if not found:
                raise InputError(
                    "That cursor is not from this table. Leave it out to start from the beginning."
                )
            [(seq,)] = found
        beyond = "seq < ? ORDER BY seq DESC" if backwards else "seq > ? ORDER BY seq"
        query = f"SELECT seq, event FROM log WHERE table_id = ? AND event NOTNULL AND {beyond} LIMIT {_PAGE}"
        while True:
            rows = self._database.read(query, table, seq)
            yield from (_EVENT.validate_json(event) for _, event in rows)
            if len(rows) < _PAGE:
                return
            seq = rows[-1][0]


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _token_row(table: str, seat: str, token: str) -> Statement:
    return "INSERT INTO tokens VALUES (?, ?, ?)", (_digest(token), table, seat)


def _fact_rows(table: str, changes: Iterable[Change]) -> Iterator[Statement]:
    for change in changes:
        place = (table, change.shelf, change.key)
        if change.after is None:
            yield "DELETE FROM facts WHERE table_id = ? AND shelf = ? AND key = ?", place
        else:
            yield "REPLACE INTO facts VALUES (?, ?, ?, ?)", (*place, _FACT.dump_json(change.after).decode())
