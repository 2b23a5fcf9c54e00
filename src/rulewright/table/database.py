"""SQLite for many threads, with a write on disk before it returns."""

import sqlite3
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from threading import Lock
from typing import Any

from rulewright.table.integrity import StoreError, read_only
from rulewright.table.schema import MIGRATIONS

Statement = tuple[str, Sequence[Any]]

_BATCH = 128 * 1024
"""Characters of a long write that go in one commit, which is as long as others wait for the writer."""


class Database:
    """One connection writes, because older SQLite can lose commits when two write and checkpoint at once.

    Another reads, so that a reader never waits for the disk to sync.
    """

    def __init__(self, path: Path | None) -> None:
        self._waiting: SimpleQueue[tuple[Sequence[Statement], Future[None]]] = SimpleQueue()
        self._writing = Lock()
        self._reading = Lock() if path else self._writing
        try:
            self._writer = sqlite3.connect(path or ":memory:", check_same_thread=False)
            # Without FULL, a power cut can take back a commit in WAL mode.
            self._writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            # On macOS a plain sync leaves the commit in the drive's cache. Elsewhere this does nothing.
            self._writer.execute("PRAGMA fullfsync = ON")
            self._migrate()
            self._reader = read_only(path) if path else self._writer
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open {path}: {error}. Nothing is lost. Mend that first.") from error

    def _migrate(self) -> None:
        [(found,)] = self._writer.execute("PRAGMA user_version")
        if steps := MIGRATIONS[found:]:
            script = f"BEGIN; {';'.join(steps)}; PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
            with self._writer:
                self._writer.executescript(script)

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            with self._reading:
                return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(f"The host cannot read its store: {error}.") from error

    def write(self, statements: Sequence[Statement]) -> None:
        """All or nothing. Whoever gets the lock commits for all who wait, so they share one disk sync."""
        done: Future[None] = Future()
        self._waiting.put((statements, done))
        with self._writing:
            if not done.done():
                self._commit([self._waiting.get() for _ in range(self._waiting.qsize())])
        done.result()

    def write_gradually(self, statements: Iterable[Statement]) -> None:
        """Write any number of statements, in commits so small that others can write between them."""
        batch: list[Statement] = []
        size = 0
        for query, values in statements:
            batch.append((query, values))
            size += len(query) + sum(len(value) for value in values if isinstance(value, str | bytes))
            if size > _BATCH:
                self.write(batch)
                batch, size = [], 0
        self.write(batch)

    def _commit(self, group: list[tuple[Sequence[Statement], Future[None]]]) -> None:
        try:
            with self._writer:
                for statements, _ in group:
                    for statement in statements:
                        self._writer.execute(*statement)
        except Exception as error:  # Whatever it is, the others in the group must hear of it.
            message = f"Not saved: {error}. Nothing earlier is lost. Check the host’s disk, then try again."
            for _, done in group:
                done.set_exception(StoreError(message))
        else:
            for _, done in group:
                done.set_result(None)

    def close(self) -> None:
        # The writer goes last, since only it can fold the write-ahead log into the file.
        with self._reading:
            self._reader.close()
        with self._writing:
            self._writer.close()
