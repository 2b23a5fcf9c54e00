"""One SQLite connection, shared by every thread, that has a write on disk before it returns."""

import sqlite3
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from threading import Lock
from typing import Any

from rulewright.errors import InputError
from rulewright.table.schema import FORMAT, SCHEMA

Statement = tuple[str, Sequence[Any]]


class StoreError(InputError):
    """The disk or the file let us down."""


class Database:
    """There is one connection because older SQLite can lose commits when two write and checkpoint at once."""

    def __init__(self, path: Path | None) -> None:
        self._lock = Lock()
        self._waiting: SimpleQueue[tuple[Sequence[Statement], Future[None]]] = SimpleQueue()
        try:
            self._connection = sqlite3.connect(path or ":memory:", check_same_thread=False)
            [(found,)] = self._connection.execute("PRAGMA user_version")
            if found > FORMAT:
                self._connection.close()
                raise StoreError(f"{path} was written by a newer Rulewright. Upgrade to open it.")
            # Without FULL, a power cut can take back a commit in WAL mode.
            self._connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            if not found:
                self._connection.executescript(SCHEMA)
        except sqlite3.Error as error:
            raise StoreError(
                f"Cannot open {path}: {error}. It is unchanged. Mend it, or choose another --data folder."
            ) from error

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def write(self, statements: Sequence[Statement]) -> None:
        """All or nothing. Whoever gets the lock commits for all who wait, so they share one disk sync."""
        done: Future[None] = Future()
        self._waiting.put((statements, done))
        with self._lock:
            if not done.done():
                self._commit([self._waiting.get() for _ in range(self._waiting.qsize())])
        done.result()

    def _commit(self, group: list[tuple[Sequence[Statement], Future[None]]]) -> None:
        try:
            with self._connection:
                for statements, _ in group:
                    for statement in statements:
                        self._connection.execute(*statement)
        except sqlite3.Error as error:
            for _, done in group:
                done.set_exception(StoreError(f"Not saved: {error}. Mend that on the host, then try again."))
        else:
            for _, done in group:
                done.set_result(None)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
