"""Copies of the store: making them, thinning them out, and putting one back."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Thread

from rulewright.table.integrity import StoreError, format_of, read_only

EVERY = 15 * 60
"""Seconds between a server's backups, while anything is happening."""
LATEST_KEPT = 8
DAYS_KEPT = 20
"""Days of play and not of the calendar, so that a monthly game keeps as much as a weekly one."""

_ROTATING = "tables"
_PROGRESS = "SELECT (SELECT count(*) FROM tables), (SELECT id FROM log ORDER BY seq DESC LIMIT 1)"


class Backups:
    def __init__(self, store: Path) -> None:
        self._store = store
        self.folder = store.parent / "backups"

    def all(self, kind: str = "*") -> list[Path]:
        """The newest first."""
        return sorted(self.folder.glob(f"*Z-{kind}.sqlite3"), reverse=True)

    def make(self, kind: str = _ROTATING) -> Path:
        """A checked copy. It is safe while a server runs. One of another `kind` is never rotated away."""
        backup = self.folder / f"{_stamp()}-{kind}.sqlite3"
        _copy(self._store, backup)
        rotating = self.all(_ROTATING)
        last_of_day = {each.name[:10]: each for each in reversed(rotating)}
        for stale in set(rotating[LATEST_KEPT:]) - set(list(last_of_day.values())[-DAYS_KEPT:]):
            stale.unlink(missing_ok=True)
        return backup

    @contextmanager
    def kept_up(self) -> Iterator[None]:
        """Back up in the background: at the start, every so often, and at the end."""
        stopping = Event()

        def keep_up() -> None:
            self._catch_up()
            while not stopping.wait(EVERY):
                self._catch_up()

        thread = Thread(target=keep_up)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()
            self._catch_up()

    def _catch_up(self) -> None:
        """Idle restarts make no copies, which would push out the ones that matter."""
        known = [(0, None), *map(_progress, self.all()[:1])]
        try:
            if _progress(self._store) not in known:
                self.make()
        except StoreError as error:
            logging.getLogger(__name__).warning("%s Play goes on without this backup.", error)

    def restore(self, backup: Path) -> Path:
        """Put a backup in the store's place, and return the folder that now holds what was there."""
        if not backup.is_file() or not format_of(backup):
            raise StoreError(f"{backup} is not a backup. `rulewright restore` lists those that there are.")
        ready, aside = self._store.with_name("restoring"), self.folder / f"{_stamp()}-replaced"
        _copy(backup, ready)
        aside.mkdir(parents=True)
        for file in self._store.parent.glob(f"{self._store.name}*"):
            file.rename(aside / file.name)
        ready.rename(self._store)
        return aside


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H%M%S.%f}Z"


def _progress(store: Path) -> object:
    """Something that differs once anything has been played. For a damaged file it equals nothing."""
    try:
        with closing(read_only(store)) as connection:
            return connection.execute(_PROGRESS).fetchone()
    except sqlite3.Error:
        return object()


def _copy(source: Path, target: Path) -> None:
    """The copy gets its name only once it is whole and sound."""
    partial = target.with_name(f"partial-{os.getpid()}")
    try:
        target.parent.mkdir(exist_ok=True)
        with closing(read_only(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        format_of(partial)
        partial.replace(target)
    except (OSError, sqlite3.Error, StoreError) as error:
        for leftover in target.parent.glob(f"{partial.name}*"):
            leftover.unlink()
        reason = "it is damaged" if isinstance(error, StoreError) else error
        raise StoreError(f"Cannot copy {source} to {target.parent}: {reason}.") from error
