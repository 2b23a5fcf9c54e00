"""Follows a log from its start, to see whether each event agrees with those before it."""

import sqlite3
from collections.abc import Iterator

from pydantic_core import to_json

from rulewright.kit import State
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.characters import SEATS
from rulewright.kit.state import Change, Fact
from rulewright.table.events import Event
from rulewright.table.soundness import Unsound

_TABLES = """
CREATE TABLE events (id TEXT UNIQUE, line INTEGER, standing INTEGER, undone INTEGER);
CREATE TABLE facts (shelf TEXT, key TEXT, digest INTEGER, PRIMARY KEY (shelf, key));
"""
_FROM_THE_START = (SEATS.name, REFEREE_SEAT)
"""The one logged kind of fact that no event brings."""


class Ledger:
    """Its notes are in a temporary database, so that a log of any length takes the same memory."""

    def __init__(self) -> None:
        self._notes = sqlite3.connect("")
        self._notes.executescript(_TABLES)
        self._unbroken = True

    def close(self) -> None:
        """Throw the notes away."""
        self._notes.close()

    def enter(self, event: Event | str, line: int) -> None:
        """Take the next event, or a silent one's id. Raise `Unsound` if it cannot follow the others."""
        if isinstance(event, str):
            self._add(event, line, standing=False)
            return
        if event.undoes is not None:
            undo = "UPDATE events SET standing = 0, undone = 1 WHERE id = ? AND standing"
            if not self._notes.execute(undo, (event.undoes,)).rowcount:
                raise Unsound("it undoes no earlier event that could be undone")
        if event.redoes is not None:
            redo = "UPDATE events SET standing = 1 WHERE id = ? AND undone AND NOT standing"
            if not self._notes.execute(redo, (event.redoes,)).rowcount:
                raise Unsound("it redoes no earlier event that was undone")
        if event.overrules is not None and not self._one("events WHERE id = ?", event.overrules):
            raise Unsound("it overrules no earlier event")
        if event.corrects is not None and not self._one("events WHERE id = ?", event.corrects):
            raise Unsound("it corrects no earlier event")
        self._add(event.id, line, standing=event.undoable)
        for change in event.changes:
            self._follow(change)

    def adds_up_to(self, state: State) -> bool:
        """Return whether each change starts from the last and they end in this state, as after play."""
        facts = (Change(shelf, key, fact, None) for shelf, key, fact in state)
        for change in facts:
            if not change.draft and (change.shelf, change.key) != _FROM_THE_START:
                self._follow(change)
        return self._unbroken and not self._one("facts")

    def undoable(self) -> Iterator[tuple[int, int, str]]:
        """Yield the number, line and id of each event that undo would take back, the latest first."""
        return self._notes.execute("SELECT rowid, line, id FROM events WHERE standing ORDER BY rowid DESC")

    def _add(self, event: str, line: int, *, standing: bool) -> None:
        try:
            self._notes.execute("INSERT INTO events VALUES (?, ?, ?, 0)", (event, line, standing))
        except sqlite3.IntegrityError:
            raise Unsound("an earlier event has the same id") from None

    def _follow(self, change: Change) -> None:
        place = (change.shelf, change.key)
        if self._one("facts WHERE shelf = ? AND key = ?", *place, column="digest") != _digest(change.before):
            self._unbroken = False
        if change.after is None:
            self._notes.execute("DELETE FROM facts WHERE shelf = ? AND key = ?", place)
        else:
            self._notes.execute("REPLACE INTO facts VALUES (?, ?, ?)", (*place, _digest(change.after)))

    def _one(self, source: str, *values: str, column: str = "1") -> int | None:
        row = self._notes.execute(f"SELECT {column} FROM {source} LIMIT 1", values).fetchone()
        return row[0] if row else None


def _digest(fact: Fact | None) -> int | None:
    return None if fact is None else hash((to_json(fact.value), fact.audience))
