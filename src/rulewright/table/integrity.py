"""Looking at a store's file without changing it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from rulewright.errors import InputError
from rulewright.table.schema import MIGRATIONS

RESTORE = "Bring back a backup with `rulewright restore`, or choose another --data folder."
_CHECK_THE_DISK = "Check that its disk has room, and that you may write to its folder."
# Even a reader writes an index beside the store, so a sound store can fail in these ways.
_NOT_THE_FILES_FAULT = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}


class StoreError(InputError):
    """The disk or the file let us down."""


def read_only(path: Path) -> sqlite3.Connection:
    """Return a connection that cannot change the file."""
    # Not `as_uri`, which makes a network share's server the URI's host. SQLite refuses a host.
    name = quote(os.fsencode(path.resolve()), safe="")
    return sqlite3.connect(f"file:{name}?mode=ro", uri=True, check_same_thread=False)


def format_of(path: Path) -> int:
    """The format of a sound store that this version can open. An empty file's is 0."""
    try:
        with closing(read_only(path)) as connection:
            found: int = connection.execute("PRAGMA user_version").fetchone()[0]
            if found > len(MIGRATIONS):
                raise StoreError(f"{path} was written by a newer Rulewright. Upgrade to open it.")
            if not found and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("it is another program’s database")
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.Error as error:
        # An extended code has its kind in the low byte.
        blocked = getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_THE_FILES_FAULT
        advice = _CHECK_THE_DISK if blocked else RESTORE
        raise StoreError(f"Cannot open {path}: {error}. It is unchanged. {advice}") from error
    return found
