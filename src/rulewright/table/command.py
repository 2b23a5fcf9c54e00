"""A command's envelope: the fields that mean the same for every action."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from rulewright.chance.sources import read_faces
from rulewright.errors import InputError
from rulewright.kit import Number, Switch
from rulewright.kit.names import printable

_REAL_DICE = Switch("A command’s “real-dice”")
_THE_REST = Switch("A command’s “roll-the-rest”")
_CRC = Number("A command’s “edited-from-crc”", 0, 2**32 - 1)


class DetailedRefusal(InputError):
    """A refusal with `details` that a page needs in order to go on. They are sent beside its message."""

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details


@dataclass(frozen=True)
class Command:
    do: str
    id: str | None
    faces: list[int] | None
    fields: Mapping[str, Any]
    drawn_after: str | None = None
    """The id of the last event that the sender's page had shown, or "" if it had shown none."""
    real_dice: bool = False
    """Whether it may use no dice but its `faces`."""
    edited_from: str | None = None
    """The text that the sender's editor was drawn with."""
    edited_from_crc: int | None = None
    """The CRC-32 of that text in UTF-8, where the text itself is too long to send as well."""
    roll_the_rest: bool = False
    """Whether the server rolls whatever dice it needs after its `faces`."""

    def began_from(self, stored: str, tidy: Callable[[str], str]) -> bool:
        """Return whether its editor began from this text, or it does not say."""
        if self.edited_from is not None:
            return tidy(self.edited_from) == tidy(stored)
        return self.edited_from_crc in (None, crc32(stored.rstrip().encode()))

    @classmethod
    def read(cls, value: object) -> "Command":
        if not isinstance(value, dict) or not isinstance(value.get("do"), str):
            raise InputError('A command is a JSON object that says what to do, as in {"do": "undo"}.')
        fields = dict(value)
        do, own_id, dice = fields.pop("do"), fields.pop("id", None), fields.pop("dice", None)
        if own_id is not None and (not isinstance(own_id, str | int) or len(str(own_id)) > 200):
            raise InputError("A command’s id is a number, or text of at most 200 characters.")
        typed = " ".join(map(str, dice)) if isinstance(dice, list) else "" if dice is None else str(dice)
        faces = read_faces(typed) or None
        drawn_after, edited_from = _take_text(fields, "drawn-after"), _take_text(fields, "edited-from")
        real_dice = _REAL_DICE.read(fields.pop("real-dice"), None) if "real-dice" in fields else False
        crc = _CRC.read(fields.pop("edited-from-crc"), None) if "edited-from-crc" in fields else None
        the_rest = "roll-the-rest" in fields and _THE_REST.read(fields.pop("roll-the-rest"), None)
        own_id = None if own_id is None else str(own_id)
        return cls(
            do, own_id, faces, fields, drawn_after, real_dice and not the_rest, edited_from, crc, the_rest
        )


def _take_text(fields: dict[str, Any], key: str) -> str | None:
    """Remove an envelope key, whose hyphen keeps it apart from any action's parameter, and return it."""
    value = fields.pop(key, None)
    if value is None:
        return None
    if not isinstance(value, str):
        raise InputError(f"A command’s “{key}” must be text.")
    return printable(value)
