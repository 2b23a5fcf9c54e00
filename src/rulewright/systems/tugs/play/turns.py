"""The turn list, which the referee orders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    By,
    Character,
    Number,
    Role,
    Scene,
    Several,
    State,
    Text,
    View,
    action,
    declare_victory,
    is_abandoned,
    pick,
    takes_part,
)
from rulewright.systems.tugs.play.inputs import Anyone, Own
from rulewright.systems.tugs.play.shelves import (
    BLOWS,
    PLACES,
    TRUE_TURN,
    TURNS,
    VICTORY,
    awaited_defence,
    is_down,
    is_fighting,
    profile_of,
    seeing_any,
    table_setting,
    turn_list,
    turn_of,
    victory,
)
from rulewright.systems.tugs.rules.rulings import COMBAT
from rulewright.systems.tugs.rules.turns import Place, Turn


def judge_fight(scene: Scene, changed: Iterable[Character]) -> None:
    """Announce a victory, once, if what has happened to these characters has brought one."""
    in_the_fight = (who for who in changed if scene.state.get(PLACES, who.id))
    if all(who.role is Role.HIDDEN for who in in_the_fight) or victory(scene.state):
        return
    fighters = turn_list(scene.state).places
    if outcome := declare_victory(scene, fighters, lambda who: not is_down(scene.state, who)):
        scene.put(VICTORY, "", outcome, EVERYONE)
    else:
        scene.drop(VICTORY, "")


def pass_turn(scene: Scene) -> None:
    """Give the turn to the next fighter whom the table can see. To wait for a hidden one would betray it."""
    for who, number in () if victory(scene.state) else _turns_to_come(scene.state):
        _give_turn(scene, who, number)
        if who.role is not Role.HIDDEN:
            return
        scene.write(REFEREE, "note", f"{who.name} is hidden, so play goes on. It can attack out of turn.")


def _turns_to_come(state: State) -> Iterator[tuple[Character, int]]:
    turns = turn_list(state)
    return turns.turns_to_come([who for who in turns.places if not is_down(state, who)])


def _give_turn(scene: Scene, who: Character, number: int) -> None:
    scene.put(PLACES, who.id, replace(scene.state.get(PLACES, who.id) or Place(0), round=number), who.seen)
    scene.put(TURNS, TRUE_TURN, Turn(number, who.id), REFEREE)
    if who.role is not Role.HIDDEN:
        scene.put(TURNS, "", Turn(number, who.id), EVERYONE)
    scene.tell(who.seen, f"Round {number}: it is {who.name}’s turn.")


def _require_no_blow(scene: Scene) -> None:
    if refusal := awaited_defence(scene.view.state):
        raise InputError(refusal)


def _clear(scene: Scene) -> None:
    for who in turn_list(scene.state).places:
        scene.drop(PLACES, who.id)
    for key in ("", TRUE_TURN):
        scene.drop(TURNS, key)
    scene.drop(VICTORY, "")


def _arrange(scene: Scene, order: list[Character]) -> None:
    for rank, who in enumerate(order):
        scene.put(PLACES, who.id, replace(scene.state.get(PLACES, who.id) or Place(0), rank=rank), who.seen)


def _listed(view: View, who: Character) -> list[Character]:
    order = list(turn_list(view.state).places)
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
    before = turn_list(scene.state).places
    order = list(dict.fromkeys((*before, *who)))
    if not before:
        _clear(scene)

    def number(each: Character) -> int:
        profile = profile_of(scene.state, each)
        numbers = profile.secondary | profile.attributes
        return numbers[pick(by, numbers, "attribute")]

    _arrange(scene, sorted(order, key=number, reverse=True) if by else order)
    for each in order[len(before) :]:
        scene.tell(each.seen, f"{each.name} joins the turn list.", COMBAT)
    if by:
        scene.tell(REFEREE, f"The turn list is sorted by {by}.")
    judge_fight(scene, who)


@action("Start a fight", by=By.REFEREE, name="start-fight")
def start_fight(
    scene: Scene, who: Annotated[tuple[Character, ...], Several("Who, if not all in sight", own=False)] = ()
) -> None:
    """Clear away a fight that is won, list the fighters by the setting's initiative, and begin."""
    _require_no_blow(scene)
    if turn_list(scene.state).places and not victory(scene.state):
        raise InputError("There is a fight on the turn list already. End it first.")
    fighters = list(who) or _ready_to_fight(scene.view)
    if all(is_down(scene.state, each) for each in fighters):
        raise InputError("No one is up to fight. Add or heal someone first.")
    _clear(scene)
    _arrange(scene, by_initiative(scene.state, fighters))
    scene.tell(seeing_any(fighters), "A fight begins.", COMBAT)
    pass_turn(scene)


def by_initiative(state: State, fighters: Iterable[Character]) -> list[Character]:
    """Return fighters in the order in which a new fight lists them."""
    return sorted(fighters, key=lambda who: profile_of(state, who).initiative, reverse=True)


def can_start_fight(view: View) -> bool:
    """Return whether both sides have someone ready, and no fight is under way."""
    sides = {who.role is Role.PARTY for who in _ready_to_fight(view)}
    return len(sides) == 2 and bool(victory(view.state) or not turn_list(view.state).places)


def _ready_to_fight(view: View) -> list[Character]:
    """Return those who are up, and neither hidden nor friends."""
    return [who for who in view.characters if takes_part(view.state, who) and not is_down(view.state, who)]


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
    if who.role is not Role.HIDDEN:
        judge_fight(scene, turn_list(scene.state).places)


@action("Next turn", by=By.REFEREE, name="turns-next")
def next_turn(scene: Scene) -> None:
    """Give the turn to the next character who is up, hidden or not."""
    _require_no_blow(scene)
    coming = next(_turns_to_come(scene.state), None)
    if coming is None:
        raise InputError("No one on the turn list is up. Add someone to it.")
    _give_turn(scene, *coming)


def has_turn(view: View, who: Character) -> bool:
    """Return whether it is a character's turn, as far as this person can tell."""
    turn = turn_of(view.state)
    return turn is not None and turn.who == who.id and is_fighting(view.state, who)


@action("End the turn", by=By.ANYONE, name="end-turn")
def end_turn(scene: Scene, who: Own) -> None:
    """End a character's turn with no attack."""
    _require_no_blow(scene)
    if not has_turn(scene.view, who):
        raise InputError(f"It is not {who.name}’s turn.")
    pass_turn(scene)


@action("End the fight", by=By.REFEREE, name="turns-clear")
def clear(scene: Scene) -> None:
    """Empty the turn list."""
    listed = turn_list(scene.state).places
    if not listed:
        raise InputError("The turn list is empty already.")
    _require_no_blow(scene)
    _clear(scene)
    scene.tell(seeing_any(listed), "The fight is over.")


def leave(scene: Scene, leaving: Sequence[Character]) -> None:
    """Take those who go off stage off the list, with their blows, and end a fight that has no foe left."""
    view, turns = scene.view, turn_list(scene.state)

    def is_up(who: Character) -> bool:
        return not is_down(view.state, who)

    over = is_abandoned(view, turns.places, leaving, is_up)
    no_foes = over or is_abandoned(view, view.characters, leaving, is_up)
    public = scene.state.get(TURNS)
    had_turn = any(public and public.who == who.id and who.role is not Role.HIDDEN for who in leaving)
    for who in leaving:
        scene.drop(PLACES, who.id)
        scene.drop(BLOWS, who.id)
    for who in view.characters:
        if (blow := scene.state.get(BLOWS, who.id)) and (no_foes or (had_turn and blow.ends_turn)):
            scene.drop(BLOWS, who.id)
            scene.tell(who.seen, f"The blow at {who.name} is called off.")
    if over:
        if public and not victory(view.state):
            scene.tell(EVERYONE, "The fight is over.")
        _clear(scene)
    elif had_turn:
        pass_turn(scene)


ACTIONS = (add, start_fight, move, remove, next_turn, end_turn, clear)
