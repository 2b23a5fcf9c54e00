"""The layout of the store's file, as the steps that build it. A released step is never edited."""

_FIRST = """
CREATE TABLE tables (
    id TEXT PRIMARY KEY, system TEXT NOT NULL, name TEXT NOT NULL, secret TEXT NOT NULL, created TEXT NOT NULL
);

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
"""

_PICTURES = """
-- A picture is here only once all of its pieces are.
CREATE TABLE pictures (
    table_id TEXT NOT NULL, id TEXT NOT NULL, seat TEXT NOT NULL,
    width INTEGER NOT NULL, height INTEGER NOT NULL, weight INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
CREATE TABLE picture_pieces (
    table_id TEXT NOT NULL, id TEXT NOT NULL, size TEXT NOT NULL, place INTEGER NOT NULL, data BLOB NOT NULL,
    UNIQUE (table_id, id, size, place)
);
"""

_POSTS = """
-- Where in the log each post's corrections are.
CREATE TABLE post_corrections (
    table_id TEXT NOT NULL, post TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (table_id, post, seq)
) WITHOUT ROWID;
-- How far each seat has read. It is no part of the campaign, so it is neither logged nor exported.
CREATE TABLE read_marks (
    table_id TEXT NOT NULL, seat TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
"""

_DISCORD = """
-- What the Discord bot remembers. Channels, members and messages are there by their ids on Discord.
CREATE TABLE discord_channels (
    table_id TEXT PRIMARY KEY, channel INTEGER NOT NULL UNIQUE, name TEXT NOT NULL, heard INTEGER
);
CREATE TABLE discord_members (
    table_id TEXT NOT NULL, member INTEGER NOT NULL, seat TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (table_id, member)
) WITHOUT ROWID;
-- A reader is a channel or a member.
CREATE TABLE discord_progress (
    table_id TEXT NOT NULL, reader INTEGER NOT NULL, progress TEXT NOT NULL, PRIMARY KEY (table_id, reader)
);
CREATE TABLE discord_posts (
    table_id TEXT NOT NULL, reader INTEGER NOT NULL, event TEXT NOT NULL, message INTEGER NOT NULL,
    PRIMARY KEY (table_id, reader, event)
) WITHOUT ROWID;
"""

MIGRATIONS = [_FIRST, _PICTURES, _POSTS, _DISCORD]
"""A store's format is the number of these that it has had."""
