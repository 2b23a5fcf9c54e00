"""Crossing the plan in a fight."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    AREA,
    By,
    Character,
    Incomplete,
    Move,
    MoveKind,
    Scene,
    View,
    Who,
    action,
    area_of,
    destination,
    nearby,
    reach_of,
    steps,
    walk,
)
from rulewright.systems.tugs.play.attacks import why_wait
from rulewright.systems.tugs.play.inputs import Own
from rulewright.systems.tugs.play.turns import has_turn, pass_turn
from rulewright.systems.tugs.rules.rulings import RUNNING


@action("Run", by=By.ANYONE, repeatable=True)
def run(
    scene: Scene,
    who: Own,
    to: Annotated[str | None, AREA] = None,
    target: Annotated[Character | None, Who("Towards", own=False)] = None,
) -> None:
    """Spend a turn in going towards an area, or towards someone."""
    scene.require_able(who)
    if refusal := why_wait(scene.view, who):
        raise InputError(refusal)
    if target and steps(scene.view.state, who, target):
        goal = area_of(scene.view.state, target)
    elif target:
        raise InputError(f"{who.name} has no way to go that leads nearer to {target.name}.")
    else:
        goal = to and destination(scene.view.state, who, to)[0]
    if not goal:
        raise Incomplete("Give an area or a target as well.")
    walk(scene, who, goal, scene.rulings[RUNNING])
    if has_turn(scene.view, who):
        pass_turn(scene)


def runs(view: View, who: Character, foes: Sequence[Character], *, can_strike: bool) -> Iterator[Move]:
    """Yield the runs of someone whose turn it is. With no foe to strike at, closing is its attack."""
    kind = MoveKind.OTHER if can_strike else MoveKind.ATTACK
    reach = reach_of(view.state, who)
    for foe in foes:
        if reach.can_close_with(foe):
            yield Move(f"Close with {foe.name}", run, {"who": who, "target": foe}, kind=kind, options=())
    if has_turn(view, who) and not view.seat.referee:
        for area in nearby(view.state, who, view.rulings[RUNNING]):
            yield Move(f"Run to {area}", run, {"who": who, "to": area}, options=(), towards=area)
