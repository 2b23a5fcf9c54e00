"""Bringing a character to the table, for the common `add` command and for a game's own."""

from rulewright.errors import InputError, NotAllowed
from rulewright.kit.characters import CHARACTERS, CLAIMS, Character, Role
from rulewright.kit.names import fold
from rulewright.kit.scene import Scene

MAX_CHARACTERS = 1000


def admit(scene: Scene, name: str, role: Role | None = None) -> Character:
    """The referee's characters start hidden. A player's joins the party, already claimed."""
    seat = scene.view.seat
    if not seat.referee and role not in (None, Role.PARTY):
        raise NotAllowed("Only the referee may add a character outside the party.")
    if len(scene.view.characters) >= MAX_CHARACTERS:
        raise InputError(f"A table holds {MAX_CHARACTERS:,} characters. Remove some first.")
    check_name(scene, name)
    character = Character(scene.new_id(), name, role or (Role.HIDDEN if seat.referee else Role.PARTY))
    scene.put(CHARACTERS, character.id, character, character.seen)
    if not seat.referee:
        scene.put(CLAIMS, character.id, seat.id, character.seen)
    news = {Role.PARTY: "joins the party", Role.SEEN: "appears", Role.HIDDEN: "waits, hidden"}
    scene.tell(character.seen, f"{name} {news[character.role]}.")
    return character


def check_name(scene: Scene, name: str, but: Character | None = None) -> None:
    """Only names that the sender can see count as taken, or the refusal would betray a hidden one."""
    if not fold(name):
        raise InputError("Give the character a name.")
    if any(fold(other.name) == fold(name) for other in scene.view.characters if other != but):
        raise InputError(f"There is already a character called {name}. Use another name, such as {name} 2.")
