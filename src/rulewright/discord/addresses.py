"""A button's address: all that a tap needs, so that the bot keeps nothing and a restart loses nothing."""

from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple

from pydantic_core import to_json

from rulewright.kit import Character, Move, View
from rulewright.table import Table


class Deed(StrEnum):
    """What a tap does."""

    MOVE = "move"
    """Makes a move, or first asks the question that it has."""
    CONFIRM = "yes"
    FORM = "form"
    """Opens the form of a move that needs more. The form has the same address."""
    LIST = "list"
    """Shows a page of moves."""


class Address(NamedTuple):
    """It names a move, which is looked up again when tapped. It fits a `custom_id`, of 100 characters."""

    channel: int
    member: int
    """Whom the button is for."""
    drawing: int
    """An id from when it was drawn. The command's id is made from it, so that a second tap does nothing."""
    deed: Deed = Deed.LIST
    who: str = ""
    """A character's fingerprint, or "" for the seat itself."""
    what: str = "0"
    """A move's fingerprint, or a page's number."""

    def __str__(self) -> str:
        return "/".join(map(str, self))

    @classmethod
    def read(cls, text: str) -> "Address | None":
        """Return the address that a `custom_id` spells, if it spells one."""
        try:
            channel, member, drawing, deed, who, what = text.split("/")
            return cls(int(channel), int(member), int(drawing), Deed(deed), who, what)
        except ValueError:
            return None

    @property
    def command_id(self) -> str:
        """The id of the command that a tap sends."""
        return f"discord/{self.drawing}/{self.who}/{self.what}"


def fingerprint(*parts: object) -> str:
    """Return ten characters that stand for some JSON."""
    return blake2b(to_json(parts), digest_size=5).hexdigest()


def of_character(who: Character | None) -> str:
    """Return a character's fingerprint."""
    return fingerprint(who.id) if who else ""


def of_move(table: Table, view: View, move: Move) -> str:
    """Return a move's fingerprint. It changes with the command, so a stale button does nothing else."""
    return fingerprint(table.charter.id, move.command(view), move.needs)
