"""The layout of the store's file."""

FORMAT = 1

SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, system TEXT NOT NULL, name TEXT NOT NULL,
    join_code TEXT NOT NULL, secret TEXT NOT NULL, created TEXT NOT NULL
);
-- Only a token's digest is kept, so a copy of this file opens no seat.
CREATE TABLE tokens (digest TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat TEXT NOT NULL) WITHOUT ROWID;

-- The log. Rows are only ever added. A command that changed just a draft leaves its id with no event.
CREATE TABLE log (
    seq INTEGER PRIMARY KEY, table_id TEXT NOT NULL, id TEXT NOT NULL, event TEXT, UNIQUE (table_id, id)
);
CREATE INDEX log_in_order ON log (table_id, seq);

-- What the log adds up to, written with each event so that opening a table reads no history.
CREATE TABLE facts (
    table_id TEXT NOT NULL, shelf TEXT NOT NULL, key TEXT NOT NULL, fact TEXT NOT NULL,
    PRIMARY KEY (table_id, shelf, key)
) WITHOUT ROWID;
CREATE TABLE undoable (
    table_id TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
