"""The turn list, which the referee orders.

Each place is a fact about its own character, and whose turn it is follows from the places that a person can
see. So a hidden character's turn passes without a trace.
"""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Annotated, Any

from rulewright.errors import InputError
from rulewright.kit import REFEREE, By, Character, Number, Scene, Several, Shelf, Text, View, Who, action
from rulewright.kit.names import pick
from rulewright.systems.tugs.health import DOWN
from rulewright.systems.tugs.library import profile_at_table, table_setting
from rulewright.systems.tugs.rulings import COMBAT


@dataclass(frozen=True)
class Place:
    """Its numbers have gaps where others are hidden, so only the round is ever sent."""

    rank: int
    round: int = 0
    """The last one in which the character had a turn."""
    turn: int = 0
    """Which turn of the fight that was."""


PLACES = Shelf("places", Place)

Listed = Annotated[Character, Who("Who", own=False)]


class TurnList:
    def __init__(self, view: View) -> None:
        places = view.state.all(PLACES)
        listed = sorted(
            (who for who in view.characters if who.id in places), key=lambda who: places[who.id].rank
        )
        self.places = {who: places[who.id] for who in listed}
        begun = [who for who, place in self.places.items() if place.turn]
        self.now = max(begun, key=lambda who: self.places[who].turn, default=None)
        self.round = self.places[self.now].round if self.now else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "now": self.now and self.now.name,
            "order": [it.name for it in self.places],
        }


def _arrange(scene: Scene, order: list[Character]) -> None:
    for rank, who in enumerate(order):
        scene.put(PLACES, who.id, replace(scene.state.get(PLACES, who.id) or Place(0), rank=rank), who.seen)


def _listed(view: View, who: Character) -> list[Character]:
    order = list(TurnList(view).places)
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
    if not (who or by):
        raise InputError("Say who joins the list, or what to sort it by.")
    before = TurnList(scene.view).places
    order = list(dict.fromkeys((*before, *who)))

    def number(each: Character) -> int:
        profile = profile_at_table(scene.state, each)
        numbers = profile.secondary | profile.attributes
        return numbers[pick(by, numbers, "attribute")]

    _arrange(scene, sorted(order, key=number, reverse=True) if by else order)
    for each in order[len(before) :]:
        scene.tell(each.seen, f"{each.name} joins the turn list.", COMBAT)
    if by:
        scene.tell(REFEREE, f"The turn list is sorted by {by}.")


@action("Move", by=By.REFEREE, name="turns-move")
def move(scene: Scene, who: Listed, to: Annotated[int, Number("Place", 1, 1000)]) -> None:
    order = _listed(scene.view, who)
    order.remove(who)
    order.insert(to - 1, who)
    _arrange(scene, order)
    scene.tell(REFEREE, f"{who.name} moves to place {order.index(who) + 1}.")


@action("Take off the list", by=By.REFEREE, name="turns-remove")
def remove(scene: Scene, who: Listed) -> None:
    _listed(scene.view, who)
    scene.drop(PLACES, who.id)
    scene.tell(who.seen, f"{who.name} leaves the turn list.")


@action("Next turn", by=By.REFEREE, name="turns-next")
def next_turn(scene: Scene) -> None:
    """It goes to the first who is up and has not had one this round, so the list can be moved at any time."""
    turns = TurnList(scene.view)
    able = [who for who in turns.places if not scene.state.get(DOWN, who.id)]
    if not able:
        raise InputError("No one on the turn list is up. Add someone to it.")
    waiting = [who for who in able if turns.places[who].round < turns.round]
    who, number = (waiting[0], turns.round) if waiting else (able[0], turns.round + 1)
    turn = max(place.turn for place in turns.places.values()) + 1
    scene.put(PLACES, who.id, replace(turns.places[who], round=number, turn=turn), who.seen)
    scene.tell(who.seen, f"Round {number}: it is {who.name}’s turn.")


@action("End the fight", by=By.REFEREE, name="turns-clear")
def clear(scene: Scene) -> None:
    listed = TurnList(scene.view).places
    if not listed:
        raise InputError("The turn list is empty already.")
    for who in listed:
        scene.drop(PLACES, who.id)
    scene.tell(reduce(or_, (who.seen for who in listed)), "The fight is over.")


ACTIONS = (add, move, remove, next_turn, clear)
