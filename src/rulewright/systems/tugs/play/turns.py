"""The turn list, which the referee orders."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    REFEREE,
    By,
    Character,
    Number,
    Scene,
    Several,
    Text,
    View,
    action,
    pick,
)
from rulewright.systems.tugs.play.inputs import Anyone
from rulewright.systems.tugs.play.shelves import (
    PLACES,
    is_down,
    profile_of,
    seeing_any,
    table_setting,
    turn_list,
)
from rulewright.systems.tugs.rules.combat import Place
from rulewright.systems.tugs.rules.rulings import COMBAT


def _arrange(scene: Scene, order: list[Character]) -> None:
    for rank, who in enumerate(order):
        scene.put(PLACES, who.id, replace(scene.state.get(PLACES, who.id) or Place(0), rank=rank), who.seen)


def _listed(view: View, who: Character) -> list[Character]:
    order = list(turn_list(view).places)
    if who not in order:
        raise InputError(f"{who.name} is not on the turn list.")
    return order


def _numbers(view: View) -> list[str]:
    setting = table_setting(view.state)
    return [*setting.secondary, *setting.attributes] if setting else []


@action("Add to the list", by=By.REFEREE, name="turns-add")
def add(
    scene: Scene,
    who: Annotated[tuple[Character, ...], Several("Who", own=False)] = (),
    by: Annotated[str, Text("Then sort by", help="Highest first.", suggestions=_numbers)] = "",
) -> None:
    """Put characters at the end of the turn list, and perhaps sort it."""
    if not (who or by):
        raise InputError("Say who joins the list, or what to sort it by.")
    before = turn_list(scene.view).places
    order = list(dict.fromkeys((*before, *who)))

    def number(each: Character) -> int:
        profile = profile_of(scene.state, each)
        numbers = profile.secondary | profile.attributes
        return numbers[pick(by, numbers, "attribute")]

    _arrange(scene, sorted(order, key=number, reverse=True) if by else order)
    for each in order[len(before) :]:
        scene.tell(each.seen, f"{each.name} joins the turn list.", COMBAT)
    if by:
        scene.tell(REFEREE, f"The turn list is sorted by {by}.")


@action("Move", by=By.REFEREE, name="turns-move")
def move(scene: Scene, who: Anyone, to: Annotated[int, Number("Place", 1, 1000)]) -> None:
    """Move a character to another place on the list."""
    order = _listed(scene.view, who)
    order.remove(who)
    order.insert(to - 1, who)
    _arrange(scene, order)
    scene.tell(REFEREE, f"{who.name} moves to place {order.index(who) + 1}.")


@action("Take off the list", by=By.REFEREE, name="turns-remove")
def remove(scene: Scene, who: Anyone) -> None:
    """Take a character off the list."""
    _listed(scene.view, who)
    scene.drop(PLACES, who.id)
    scene.tell(who.seen, f"{who.name} leaves the turn list.")


@action("Next turn", by=By.REFEREE, name="turns-next")
def next_turn(scene: Scene) -> None:
    """Pass the turn to the next character who is up."""
    turns = turn_list(scene.view)
    able = [who for who in turns.places if not is_down(scene.state, who)]
    if not able:
        raise InputError("No one on the turn list is up. Add someone to it.")
    who, place = turns.next_turn(able)
    scene.put(PLACES, who.id, place, who.seen)
    scene.tell(who.seen, f"Round {place.round}: it is {who.name}’s turn.")


@action("End the fight", by=By.REFEREE, name="turns-clear")
def clear(scene: Scene) -> None:
    """Empty the turn list."""
    listed = turn_list(scene.view).places
    if not listed:
        raise InputError("The turn list is empty already.")
    for who in listed:
        scene.drop(PLACES, who.id)
    scene.tell(seeing_any(listed), "The fight is over.")


ACTIONS = (add, move, remove, next_turn, clear)
