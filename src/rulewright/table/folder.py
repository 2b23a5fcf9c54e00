"""The data folder: one store, its backups, and a lock that keeps out a second server."""

import errno
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from secrets import token_urlsafe
from shutil import disk_usage

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from rulewright.errors import InputError
from rulewright.kit.files import read_text
from rulewright.table.backups import Backups
from rulewright.table.integrity import RESTORE, StoreError, format_of
from rulewright.table.schema import MIGRATIONS
from rulewright.table.store import Store

_LEAST_ROOM = 1_000_000
"""Bytes. A store that fails to open with less than this free is taken to have failed for that reason."""


class DataFolder:
    def __init__(self, path: Path | str | None = None) -> None:
        self.path = Path(path or user_data_path("rulewright", appauthor=False))
        self.store = self.path / "tables.sqlite3"
        self.backups = Backups(self.store)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Take sole use of the folder, making it if need be."""
        with self._writing():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(self.path / "lock", timeout=0).acquire()
        with lock:
            yield

    @contextmanager
    def opened(self) -> Iterator[Store]:
        """The store: locked, checked, brought up to today's format, and backed up as play goes on."""
        with self._locked():
            with self._writing():
                store = self._open()
            with closing(store), self.backups.kept_up():
                yield store

    def _open(self) -> Store:
        if self.store.exists():
            found = format_of(self.store)
            if not found and self.backups.all():
                raise StoreError(f"{self.store} is empty, though it once held tables. {RESTORE}")
            if 0 < found < len(MIGRATIONS):
                self.backups.make(f"format-{found}")
        return Store(self.store)

    def restore(self, backup: Path) -> Path:
        with self._locked(), self._writing():
            return self.backups.restore(backup)

    def host_key(self) -> str:
        """Made at first start."""
        path = self.path / "host-key"
        with self._writing():
            path.touch(mode=0o600)
            if not (key := read_text(path, 1000).strip()):
                key = token_urlsafe(24)
                path.write_text(key + "\n", encoding="utf-8")
        return key

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Timeout:
            raise InputError(
                f"Another Rulewright is using {self.path}. Stop it, or choose another folder with --data."
            ) from None
        except StoreError:
            # SQLite often calls a full disk an I/O error.
            if disk_usage(self.path).free < _LEAST_ROOM:
                raise self._full() from None
            raise
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise self._full() from None
            raise InputError(
                f"Cannot write to the data folder {self.path}: {error.strerror}. Choose another with --data."
            ) from None

    def _full(self) -> StoreError:
        return StoreError(
            f"The disk that holds {self.path} is full. Nothing is lost. Free some space, and try again."
        )
