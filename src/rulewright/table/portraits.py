"""A character's portrait, which all who can see the character may see."""

from dataclasses import replace
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import By, Character, Scene, Shelf, View, Who, action
from rulewright.table.pictures import Picture, share, unshare

PORTRAITS = Shelf("table:portraits", Picture)

OWNER = Who("Who", own=True)


def portrait_of(view: View, who: Character) -> Picture | None:
    """Return a character's portrait, if it has one."""
    return view.state.get(PORTRAITS, who.id)


def set_portrait(scene: Scene, who: Character, picture: Picture) -> None:
    """Give a character a portrait, in silence. The picture's name is left behind, as it may be a secret."""
    scene.put(PORTRAITS, who.id, replace(picture, name=""), who.seen)
    share(scene, _key(who), [picture], who.seen)


def give_portrait(scene: Scene, who: str, picture: Picture) -> None:
    """Give a new portrait to one of the sender's characters, and say so."""
    character = OWNER.read(who, scene.view)
    set_portrait(scene, character, picture)
    if scene.changes:
        scene.tell(character.seen, f"{character.name} has a new portrait.")


@action("Remove the portrait", by=By.ANYONE, name="remove-portrait")
def remove_portrait(scene: Scene, who: Annotated[Character, OWNER]) -> None:
    """Take a character's portrait away."""
    if portrait_of(scene.view, who) is None:
        raise InputError(f"{who.name} has no portrait.")
    scene.drop(PORTRAITS, who.id)
    unshare(scene, _key(who))
    scene.tell(who.seen, f"{who.name} no longer has a portrait.")


def _key(who: Character) -> str:
    # It starts with the character's id, so that it goes when the character does.
    return f"{who.id}/portrait"


ACTIONS = (remove_portrait,)
