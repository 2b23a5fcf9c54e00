"""A command's envelope: the fields that mean the same for every action."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulewright.chance.sources import read_faces
from rulewright.errors import InputError


@dataclass(frozen=True)
class Command:
    do: str
    id: str | None
    faces: list[int] | None
    fields: Mapping[str, Any]

    @classmethod
    def read(cls, value: object) -> "Command":
        if not isinstance(value, dict) or not isinstance(value.get("do"), str):
            raise InputError('A command is a JSON object that says what to do, as in {"do": "undo"}.')
        fields = dict(value)
        do, own_id, dice = fields.pop("do"), fields.pop("id", None), fields.pop("dice", None)
        if own_id is not None and (not isinstance(own_id, str | int) or len(str(own_id)) > 200):
            raise InputError("A command’s id is a number, or text of at most 200 characters.")
        typed = " ".join(map(str, dice)) if isinstance(dice, list) else "" if dice is None else str(dice)
        return cls(do, None if own_id is None else str(own_id), read_faces(typed) or None, fields)
