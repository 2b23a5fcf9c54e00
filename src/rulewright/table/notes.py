"""What people write down beside the rules: a character's single fields, and private notes."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    REFEREE,
    Audience,
    By,
    Character,
    Choice,
    Edits,
    Role,
    Scene,
    Shelf,
    Text,
    View,
    Who,
    action,
)
from rulewright.kit.names import fold, suggest

MAX_FIELDS = 100
"""For one character."""


class Readers(StrEnum):
    """Who may read a field."""

    REFEREE = "referee"
    PLAYER = "player"
    EVERYONE = "everyone"

    def of(self, who: Character) -> Audience:
        return {Readers.REFEREE: REFEREE, Readers.PLAYER: who.played, Readers.EVERYONE: who.seen}[self]


@dataclass(frozen=True)
class Field:
    """One named fact about a character."""

    name: str
    value: str
    shown: Readers


_FIELDS = Shelf("fields", Field)
NOTES = Shelf("notes", str, draft=True)
_READERS = {Readers.REFEREE: "The referee", Readers.PLAYER: "Its player too", Readers.EVERYONE: "Everyone"}

Whose = Annotated[Character, Who("Who", own=True)]
Name = Annotated[str, Text("Field", longest=40)]


def fields(view: View) -> dict[str, dict[str, Field]]:
    """By character, then by key."""
    found: dict[str, dict[str, Field]] = {}
    for key, each in sorted(view.state.all(_FIELDS).items(), key=lambda item: fold(item[1].name)):
        found.setdefault(key.partition("/")[0], {})[key] = each
    return found


def _find(view: View, who: Character, name: str) -> tuple[str, Field] | None:
    """Among those that the sender can see, so that a player neither finds nor overwrites a secret one."""
    known = fields(view).get(who.id, {})
    return next(((key, each) for key, each in known.items() if fold(each.name) == fold(name)), None)


def _entries(value: Any) -> Iterator[tuple[str, str]]:
    for name, inner in value.items() if isinstance(value, dict) else ():
        yield from [(name, str(inner))] if isinstance(inner, int | str) and inner != "" else _entries(inner)


def _from_sheet(view: View, who: Character, name: str) -> str:
    subject, sheets = view.subject(who), view.system.sheets
    entries = dict(_entries(tomllib.loads(sheets.write(subject.sheet)))) if subject and sheets else {}
    for known, value in entries.items():
        if fold(known) == fold(name):
            return value
    raise InputError(f"Give a value, or name something on the sheet. {suggest(name, entries)}")


@action("Set a field", by=By.ANYONE)
def field(
    scene: Scene,
    who: Whose,
    name: Name,
    value: Annotated[str | None, Text("Value", 2000, help="If empty, it is copied from the sheet.")] = None,
    shown: Annotated[Readers | None, Choice("Shown to", _READERS)] = None,
) -> None:
    """One fact about a character with an audience of its own. With only `shown`, it hides or reveals one."""
    view = scene.view
    key, old = _find(view, who, name) or (f"{who.id}/{scene.new_id()}", None)
    shown = shown or (old.shown if old else Readers.REFEREE if view.seat.referee else Readers.PLAYER)
    if shown is Readers.REFEREE and not view.seat.referee:
        raise NotAllowed("Only the referee may keep a field from its player.")
    if not old and len(fields(view).get(who.id, ())) >= MAX_FIELDS:
        raise InputError(f"A character holds {MAX_FIELDS} fields. Remove one first.")
    new = Field(
        old.name if old else name, value or (old.value if old else _from_sheet(view, who, name)), shown
    )
    scene.put(_FIELDS, key, new, shown.of(who))
    scene.tell(shown.of(who), f"{who.name}’s {new.name}: {new.value}")


def give_notes(scene: Scene, who: Character, text: str) -> None:
    """Give a new character the field Notes, which its player may read too if it is of the party."""
    shown = Readers.PLAYER if who.role is Role.PARTY else Readers.REFEREE
    scene.put(_FIELDS, f"{who.id}/notes", Field("Notes", text, shown), shown.of(who))


def introduce(scene: Scene, who: Character, text: str) -> None:
    """Give a new character the field About, which everyone may read."""
    scene.put(_FIELDS, f"{who.id}/about", Field("About", text, Readers.EVERYONE), who.seen)


def given_notes(view: View, who: Character) -> str:
    """Return the notes that a character arrived with, if this person may read them."""
    found = view.state.get(_FIELDS, f"{who.id}/notes")
    return found.value if found else ""


def introduction(view: View, who: Character) -> str:
    """Return what a character was introduced with, if anything."""
    found = view.state.get(_FIELDS, f"{who.id}/about")
    return found.value if found else ""


@action("Remove a field", by=By.ANYONE, name="drop-field")
def drop_field(scene: Scene, who: Whose, name: Name) -> None:
    """Remove a field."""
    found = _find(scene.view, who, name)
    if found is None:
        raise InputError(f"{who.name} has no field called {name}.")
    key, old = found
    scene.drop(_FIELDS, key)
    scene.tell(old.shown.of(who), f"{who.name}’s {old.name} is rubbed out.")


def _stored_notes(view: View, **_: object) -> str:
    return view.state.get(NOTES, view.seat.id) or ""


@action("Keep notes", by=By.ANYONE, undoable=False, edits=Edits("text", _stored_notes, keep_both=True))
def notes(
    scene: Scene,
    text: Annotated[
        str, Text("Your notes", 100_000, lines=True, help="Saved as you type, for you alone.")
    ] = "",
) -> None:
    """Store the sender's private notes."""
    seat = scene.view.seat.id
    scene.put(NOTES, seat, text, Audience.seat(seat))


ACTIONS = (field, drop_field, notes)
