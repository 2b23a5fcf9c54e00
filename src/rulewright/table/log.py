"""One table's log, with its latest events at hand so that live updates need not touch the disk."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from pydantic_core import to_json

from rulewright.kit.state import Change
from rulewright.table.events import Event
from rulewright.table.store import Store

_AT_HAND = 16
_SHORT = 16_000
"""Bytes. An event with longer lines is read from the disk, on a thread."""


class Log:
    """One thread at a time may append. Any may read."""

    def __init__(self, store: Store, table: str) -> None:
        self._store, self._table = store, table
        self._latest = tuple(map(_place_of, islice(self.read(backwards=True), 1)))
        self.last_undoable = store.last_undoable(table)
        self.undoable_since_opening = 0
        """Those are known to be sound. An older one may have come from a file that was edited."""

    def __contains__(self, event: str) -> bool:
        return self._store.has(self._table, event)

    @property
    def latest(self) -> str:
        """The id of the last event that was not silent, which may be a secret one."""
        latest = self._latest
        return latest[-1].id if latest else ""

    def get(self, event: str) -> Event | None:
        return self._store.event(self._table, event)

    def can_undo(self, event: str) -> bool:
        """Return whether an event is undoable, and is not undone just now."""
        return self._store.can_undo(self._table, event)

    def is_later(self, event: str, other: str) -> bool:
        """Return whether both events are in the log, and the first came after the other."""
        return self._store.is_later(self._table, event, other)

    def read(self, cursor: str = "", *, backwards: bool = False) -> Iterator[Event]:
        return self._store.events(self._table, cursor, backwards=backwards)

    def corrections(self) -> Iterator[Event]:
        """Return the events that undo, redo or overrule another, the latest first."""
        return self._store.corrections(self._table)

    def corrections_of(self, post: str) -> list[Event]:
        """Return the events that correct a post's words, in order."""
        return self._store.corrections_of(self._table, post)

    def at_hand(self, cursor: str) -> tuple[Event, ...] | None:
        """Return the events after a cursor, without their changes, or None if they are not all in memory."""
        latest = self._latest
        for place in range(len(latest), 0, -1):
            if latest[place - 1].id == cursor:
                return latest[place:]
        return None

    def append(self, event: Event, drafts: Iterable[Change]) -> None:
        self._store.append(self._table, event, drafts)
        if event.silent:
            return
        if len(to_json([line.to_json() for line in event.lines])) <= _SHORT:
            self._latest = (*self._latest[1 - _AT_HAND :], replace(event, faces=(), changes=()))
        else:
            self._latest = (_place_of(event),)
        if event.undoable:
            self.last_undoable = event
            self.undoable_since_opening += 1
        elif event.undoes:
            self.undoable_since_opening = max(self.undoable_since_opening - 1, 0)
            self.last_undoable = self._store.last_undoable(self._table)
        elif event.redoes:
            # It is sure to be from since the opening only if an older one is.
            if self.undoable_since_opening:
                self.undoable_since_opening += 1
            self.last_undoable = self._store.last_undoable(self._table)


def _place_of(event: Event) -> Event:
    """Return an empty event with the same id. The oldest one at hand serves only as a cursor."""
    return Event(event.id, event.at, event.seat, event.by, event.do)
