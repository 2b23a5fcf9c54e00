"""What the bot must remember, as rows in the store. None of it is part of a campaign, or of its export."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter

from rulewright.discord.letters import Letter
from rulewright.table.database import Database, Statement

HEARD = 0
"""In place of the bot's message, for a post that its author typed in the channel."""


class Channel(NamedTuple):
    """A channel that is tied to a table."""

    id: int
    name: str


class Member(NamedTuple):
    """Someone on Discord who has a seat."""

    id: int
    seat: str
    key: str
    """The digest of a token of the seat's. Whatever shuts out the seat's devices shuts out this too."""


class Standing(NamedTuple):
    """A notice that is up, or is about to be."""

    digest: str
    message: int = 0
    """Its id, once it has been sent."""


@dataclass(frozen=True)
class Progress:
    """How far one reader has been told the story."""

    cursor: str
    """The last event that has been turned into letters. It may be a secret one, and is never sent."""
    last_message: int
    """The id of the last letter sent or, before any, of something from about that time."""
    letters: tuple[Letter, ...] = ()
    """Those that wait, in order."""
    notices: dict[str, Standing] = field(default_factory=dict)
    """By what each is of."""
    outdated: tuple[int, ...] = ()
    """Messages to delete."""


_PROGRESS = TypeAdapter(Progress)


def tied_tables(database: Database) -> list[tuple[str, Channel]]:
    """Return the id of each table that has a channel, with the channel."""
    rows = database.read("SELECT table_id, channel, name FROM discord_channels")
    return [(table, Channel(channel, name)) for table, channel, name in rows]


class Records:
    """One table's rows. A reader is a channel or a member, by its id on Discord. Each call uses the disk."""

    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table

    def tie(self, channel: Channel, progress: Progress) -> None:
        """Store the table's channel, in place of any other."""
        row = ("REPLACE INTO discord_channels VALUES (?, ?, ?, NULL)", (self._table, *channel))
        self._database.write([row, self._progress_row(channel.id, progress)])

    def untie(self) -> None:
        """Forget the channel and all that waits. Members keep their seats, in case another is tied."""
        names = ("discord_channels", "discord_progress", "discord_posts")
        self._database.write([(f"DELETE FROM {name} WHERE table_id = ?", (self._table,)) for name in names])

    def members(self) -> list[Member]:
        """Return everyone who has had a seat, even one that has since been moved or revoked."""
        query = "SELECT member, seat, key FROM discord_members WHERE table_id = ?"
        return [Member(*row) for row in self._database.read(query, self._table)]

    def seat(self, member: Member, progress: Progress) -> None:
        """Store a member's seat, in place of any other."""
        row = ("REPLACE INTO discord_members VALUES (?, ?, ?, ?)", (self._table, *member))
        self._database.write([row, self._progress_row(member.id, progress)])

    def forget(self, member: int) -> None:
        """Forget that a member has had a seat."""
        self._database.write(
            [
                ("DELETE FROM discord_members WHERE table_id = ? AND member = ?", (self._table, member)),
                ("DELETE FROM discord_progress WHERE table_id = ? AND reader = ?", (self._table, member)),
            ]
        )

    def progress(self, reader: int) -> Progress | None:
        """Return how far a reader has been told, if they have begun."""
        query = "SELECT progress FROM discord_progress WHERE table_id = ? AND reader = ?"
        rows = self._database.read(query, self._table, reader)
        return _PROGRESS.validate_json(rows[0][0]) if rows else None

    def save(self, reader: int, progress: Progress, post: str = "") -> None:
        """Store a reader's progress and, if their last message was a post, which it was."""
        noted = [self._post_row(reader, post, progress.last_message)] if post else []
        self._database.write([self._progress_row(reader, progress), *noted])

    def message_of(self, reader: int, post: str) -> int | None:
        """Return the id of the message that told a reader of a post, or `HEARD`."""
        query = "SELECT message FROM discord_posts WHERE table_id = ? AND reader = ? AND event = ?"
        rows = self._database.read(query, self._table, reader, post)
        return rows[0][0] if rows else None

    def expect_heard(self, channel: int, post: str) -> None:
        """Note that an event, which is about to be made, was typed in the channel."""
        self._database.write([self._post_row(channel, post, HEARD)])

    def last_heard(self) -> int | None:
        """Return the id of the last ordinary message that was read in the channel, if any has been."""
        rows = self._database.read("SELECT heard FROM discord_channels WHERE table_id = ?", self._table)
        return rows[0][0] if rows else None

    def mark_heard(self, message: int) -> None:
        """Note that the channel has been read up to a message."""
        query = "UPDATE discord_channels SET heard = max(ifnull(heard, 0), ?) WHERE table_id = ?"
        self._database.write([(query, (message, self._table))])

    def _progress_row(self, reader: int, progress: Progress) -> Statement:
        stored = _PROGRESS.dump_json(progress).decode()
        return "REPLACE INTO discord_progress VALUES (?, ?, ?)", (self._table, reader, stored)

    def _post_row(self, reader: int, post: str, message: int) -> Statement:
        return "REPLACE INTO discord_posts VALUES (?, ?, ?, ?)", (self._table, reader, post, message)
