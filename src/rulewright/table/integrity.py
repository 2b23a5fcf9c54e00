"""Looking at a store's file without changing it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from rulewright.errors import InputError
from rulewright.table.schema import MIGRATIONS

RESTORE = "Bring back a backup with `rulewright restore`, or choose another --data folder."


class StoreError(InputError):
    """The disk or the file let us down."""


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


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
        raise StoreError(f"Cannot open {path}: {error}. It is unchanged. {RESTORE}") from error
    return found
