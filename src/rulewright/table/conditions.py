"""Conditions that anyone can see on a character, such as "manacled". They are words, and change no roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    Audience,
    By,
    Character,
    Move,
    Scene,
    Several,
    Shelf,
    Slash,
    Text,
    View,
    action,
    fold,
    pick,
    read_chat,
)

MAX_CONDITIONS = 20
"""For one character."""
_USUAL = ("manacled", "blindfolded", "disguised", "hiding", "prone", "soaked")


@dataclass(frozen=True)
class Condition:
    """One condition of one character."""

    name: str
    by_referee: bool
    """If so, only the referee may end it."""


CONDITIONS = Shelf("table:conditions", Condition)

Bearers = Annotated[tuple[Character, ...], Several("Who", own=True)]
Name = Annotated[str, Text("Condition", 40, suggestions=lambda view: list(_USUAL))]


def conditions_of(view: View, who: Character) -> list[Condition]:
    """Return a character's conditions, by name."""
    return list(view.state.about(CONDITIONS, who.id).values())


def may_end(view: View, who: Character, condition: Condition) -> bool:
    """Return whether this person may take a condition off."""
    return view.seat.referee or (view.controls(who) and not condition.by_referee)


@action("Give a condition", by=By.ANYONE)
def condition(scene: Scene, who: Bearers, name: Name) -> None:
    """Put a condition on characters, for all who see them to see."""
    if not fold(name):
        raise InputError("Name the condition, such as manacled.")
    for each in who:
        key = f"{each.id}/{fold(name)}"
        if scene.state.get(CONDITIONS, key):
            scene.write(Audience.seat(scene.view.seat.id), "note", f"{each.name} is already {name}.")
            continue
        if len(scene.state.about(CONDITIONS, each.id)) >= MAX_CONDITIONS:
            raise InputError(f"A character has at most {MAX_CONDITIONS} conditions. End one first.")
        scene.put(CONDITIONS, key, Condition(name, scene.view.seat.referee), each.seen)
        scene.tell(each.seen, f"{each.name} is {name}.")


@action("End a condition", by=By.ANYONE, name="end-condition")
def end_condition(scene: Scene, who: Bearers, name: Name) -> None:
    """Take a condition off characters."""
    for each in who:
        keys = {it.name: key for key, it in scene.state.about(CONDITIONS, each.id).items()}
        key = keys[pick(name, keys, f"condition of {each.name}’s")]
        ended = scene.state.get(CONDITIONS, key)
        assert ended
        if not may_end(scene.view, each, ended):
            raise NotAllowed(f"The referee made {each.name} {ended.name}, so only the referee may end it.")
        scene.drop(CONDITIONS, key)
        scene.tell(each.seen, f"{each.name} is no longer {ended.name}.")


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield the moves that end a character's conditions, and one to give another."""
    borne = conditions_of(view, who)
    for each in borne:
        if may_end(view, who, each):
            yield Move(f"No longer {each.name}", end_condition, {"who": who, "name": each.name})
    if len(borne) < MAX_CONDITIONS:
        yield Move("Give a condition", condition, {"who": who}, needs=("name",))


def _from_chat(view: View, text: str) -> dict[str, Any]:
    who, said, _ = read_chat(view, text, "/condition manacled, or /condition not manacled")
    first, _, rest = said.partition(" ")
    if rest and first.lower() == "not":
        return {"do": end_condition.name, "who": who, "name": rest}
    return {"do": condition.name, "who": who, "name": said}


ACTIONS = (condition, end_condition)
SLASH = Slash(
    ("/condition",), "show one on a character, as in /condition manacled, or not manacled", _from_chat
)
