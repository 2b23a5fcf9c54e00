"""Adding characters, showing and hiding them, and who plays which."""

import re
from dataclasses import replace
from typing import Annotated

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    CHARACTERS,
    By,
    Character,
    Choice,
    Number,
    Role,
    Scene,
    Several,
    Shelf,
    Text,
    Who,
    action,
    listed,
)
from rulewright.kit.cast import ROLES, admit, check_name, give_sheet
from rulewright.kit.characters import CLAIMS
from rulewright.kit.figures import follow_role
from rulewright.table.portraits import portrait_of, set_portrait

RELEASED_BY = Shelf("released-by", str)
"""The seat that let each character go. It counts against their allowance until someone else plays it."""


@action("Add a character", by=By.ANYONE, reviewed=True)
def add(
    scene: Scene,
    name: Annotated[str, Text("Name", longest=60)],
    role: Annotated[Role | None, Choice("Role", ROLES)] = None,
    count: Annotated[int, Number("How many", 1, 500)] = 1,
) -> None:
    """Add characters with no sheet."""
    admit(scene, name, role, count=count)


@action("Clone", by=By.REFEREE)
def clone(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=False)],
    count: Annotated[int, Number("Copies", 1, 500)] = 1,
) -> None:
    """More of the same, numbered, with its sheet and portrait and none of its wounds. They start hidden."""
    subject = scene.view.subject(who)
    name = re.sub(r" \d+$", "", who.name)
    copies = admit(scene, name, Role.HIDDEN, subject and subject.sheet, count, numbered=True)
    if portrait := portrait_of(scene.view, who):
        for copy in copies:
            set_portrait(scene, copy, portrait)


@action("Change a role", by=By.REFEREE)
def role(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=False)],
    role: Annotated[Role, Choice("Role", ROLES)],
) -> None:
    """Change whose a character is, and how much of it the players see."""
    witnesses = scene.settle(who.seen)
    scene.put(CHARACTERS, who.id, replace(who, role=role), who.seen)
    news = {Role.PARTY: "joins the party", Role.HIDDEN: "is out of sight"}.get(role, "is in view")
    scene.tell(witnesses | who.seen, f"{who.name} {news}.")
    follow_role(scene, replace(who, role=role))


@action("Bring in", by=By.REFEREE)
def enter(scene: Scene, who: Annotated[tuple[Character, ...], Several("Who", own=False)]) -> None:
    """Let the players see hidden characters."""
    hidden = [each for each in who if each.role is Role.HIDDEN]
    if not hidden:
        raise InputError(f"{who[0].name} is in view already.")
    for each in hidden:
        scene.put(CHARACTERS, each.id, replace(each, role=Role.SEEN), each.seen)
    names = listed(each.name for each in hidden)
    scene.tell(hidden[0].seen, f"{names} {'enter' if hidden[1:] else 'enters'}.")
    for each in hidden:
        follow_role(scene, replace(each, role=Role.SEEN))


@action("Rename", by=By.ANYONE, reviewed=True)
def rename(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=True)],
    name: Annotated[str, Text("Name", longest=60)],
) -> None:
    """Rename a character, and its sheet."""
    check_name(scene, name, but=who)
    renamed = replace(who, name=name)
    scene.put(CHARACTERS, who.id, renamed, who.seen)
    if subject := scene.view.subject(who):
        give_sheet(scene, renamed, subject.sheet)
    scene.tell(who.seen, f"{who.name} is now called {name}.")


@action("Remove", by=By.REFEREE)
def remove(scene: Scene, who: Annotated[Character, Who("Who", own=False)]) -> None:
    """Take a character off the table, with every fact about it."""
    scene.tell(who.seen, f"{who.name} leaves the story.")
    scene.forget(who)


@action("Claim", by=By.ANYONE, undoable=False)
def claim(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=False)],
    player: Annotated[
        str | None, Text("Player", suggestions=lambda view: [seat.name for seat in view.seats], menu=True)
    ] = None,
) -> None:
    """A player takes a free character of the party. The referee may hand any character to anyone."""
    view, seat = scene.view, scene.view.seat
    if seat.referee:
        seat = view.seat_called(player or seat.id)
    elif player is not None or who.role is not Role.PARTY:
        raise NotAllowed(f"Only the referee may hand out {who.name}.")
    elif (holder := view.player(who)) and holder != seat:
        raise NotAllowed(f"{holder.name} plays {who.name}. Ask the referee to hand the character over.")
    scene.put(CLAIMS, who.id, seat.id, who.seen)
    scene.tell(who.seen, f"{seat.name} plays {who.name}.")


@action("Release", by=By.ANYONE, undoable=False)
def release(scene: Scene, who: Annotated[Character, Who("Who", own=True)]) -> None:
    """Free a character for someone else to claim."""
    holder = scene.view.player(who)
    if holder is None:
        raise InputError(f"No one plays {who.name}.")
    scene.tell(who.seen, f"{holder.name} no longer plays {who.name}.")
    scene.drop(CLAIMS, who.id)
    if scene.view.seat.referee:
        scene.drop(RELEASED_BY, who.id)
    else:
        scene.put(RELEASED_BY, who.id, holder.id, who.seen)


ACTIONS = (add, clone, role, enter, rename, remove, claim, release)
