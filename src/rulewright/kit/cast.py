"""Bringing a character to the table, for the common `add` command and for a game's own."""

from dataclasses import replace
from typing import Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit.characters import CHARACTERS, CLAIMS, Character, Role
from rulewright.kit.names import fold, loosely
from rulewright.kit.scene import Scene

MAX_CHARACTERS = 1000

ROLES = {
    Role.PARTY: "For a player",
    Role.OPEN: "Mine, sheet shown",
    Role.SEEN: "Mine, in view",
    Role.HIDDEN: "Mine, hidden",
}


def admit(
    scene: Scene,
    name: str,
    role: Role | None = None,
    sheet: Any = None,
    count: int = 1,
    *,
    numbered: bool = False,
) -> list[Character]:
    """Add characters, and return them.

    The referee's start hidden, and a player's joins the party, already claimed.
    Several of a kind are numbered on from any that are already here.
    """
    seat = scene.view.seat
    if not seat.referee and (role not in (None, Role.PARTY) or count > 1):
        raise NotAllowed("A player adds one character of the party at a time. Ask the referee for others.")
    if len(scene.view.characters) + count > MAX_CHARACTERS:
        raise InputError(f"A table holds {MAX_CHARACTERS:,} characters. Remove some first.")
    if not fold(name):
        raise InputError("Give the character a name.")
    if count == 1 and not numbered:
        check_name(scene, name)
        names = [name]
    else:
        taken = {fold(other.name) for other in scene.view.characters}
        first = 2 if numbered and fold(name) in taken else 1
        series = (f"{name} {number}" for number in range(first, first + MAX_CHARACTERS))
        names = [each for each in series if fold(each) not in taken][:count]

    role = role or (Role.HIDDEN if seat.referee else Role.PARTY)
    characters = [Character(scene.new_id(), each, role) for each in names]
    for who in characters:
        scene.put(CHARACTERS, who.id, who, who.seen)
        if not seat.referee:
            scene.put(CLAIMS, who.id, seat.id, who.seen)
        if sheet is not None:
            give_sheet(scene, who, sheet)
    news = {Role.PARTY: "joins the party", Role.HIDDEN: "waits, hidden"}.get(role, "appears")
    told = f"{names[0]} {news}." if count == 1 else f"{name} {news}: {count} of them."
    scene.tell(characters[0].seen, told)
    return characters


def give_sheet(scene: Scene, who: Character, sheet: Any) -> None:
    """Store a character's sheet, under the character's name."""
    sheets = scene.view.system.sheets
    assert sheets
    scene.put(sheets.shelf, who.id, replace(sheet, name=who.name), who.known)


def check_name(scene: Scene, name: str, but: Character | None = None) -> None:
    """Refuse a name that is taken. Only those in view count, or the refusal would betray a hidden one."""
    if not fold(name):
        raise InputError("Give the character a name.")
    if any(loosely(other.name) == loosely(name) for other in scene.view.characters if other != but):
        raise InputError(f"There is already a character called {name}. Use another name, such as {name} 2.")
