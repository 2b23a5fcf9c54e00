"""Doing the same again: each character's last move, a suggestion for a foe, and several moves at once."""

from collections.abc import Hashable, Mapping, Sequence
from math import inf
from typing import Annotated, Any

from rulewright.errors import InputError
from rulewright.kit import (
    Action,
    By,
    Character,
    Move,
    MoveKind,
    Role,
    Scene,
    Shelf,
    View,
    Who,
    action,
    area_of,
    plan_of,
    quoted,
)
from rulewright.kit.characters import with_audiences
from rulewright.kit.inputs import Deferred
from rulewright.kit.moves import as_json
from rulewright.table.command import Command
from rulewright.table.context import CommandContext, understand
from rulewright.table.offers import offered

MAX_AT_ONCE = 30
"""Characters whose moves are made, or remembered, by one command."""

LAST_MOVES = Shelf("table:last-moves", str, draft=True)
"""Each character's, by its label, which stays the same while its command's other fields move on."""


def remember(scene: Scene, chosen: Action, arguments: Mapping[str, Any]) -> None:
    """Note which move a command was, however it was sent. One that was no move leaves none to repeat."""
    actors = arguments.get("who") or ()
    for who in [actors] if isinstance(actors, Character) else actors[:MAX_AT_ONCE]:
        moves = (move for move in scene.view.once(offered, who) if move.action is chosen and not move.needs)
        fitting = [move for move in moves if _fits(scene.view, move, arguments)]
        if fitting:
            scene.put(LAST_MOVES, who.id, max(fitting, key=lambda it: len(it.fields)).label, who.played)
        else:
            scene.drop(LAST_MOVES, who.id)


def _fits(view: View, move: Move, arguments: Mapping[str, Any]) -> bool:
    """Return whether a move's fields are among some arguments. It reads none past the first that is not."""
    parameters = move.action.parameters
    # The target is what most often tells two moves apart.
    names = sorted((name for name in move.fields if name != "who"), key=lambda name: name != "target")
    given = ({name: as_json(move.fields[name], view.name_for)} for name in names)
    return all(
        arguments.get(name, parameters[name].default if name in parameters else None) == value
        for field in given
        for name, value in parameters.read_some(field, view).items()
    )


def last_move(view: View, who: Character, moves: Sequence[Move]) -> Move | None:
    """Return the move that a character made last, if it is among those on offer and not folded away."""
    label = view.state.get(LAST_MOVES, who.id)
    return next((move for move in moves if move.label == label and not move.rare), None) if label else None


def suggestion(view: View, who: Character, moves: Sequence[Move]) -> Move | None:
    """Return what a foe did last or else its first attack, with the foes spread over their targets."""
    if last := last_move(view, who, moves):
        return last
    if who.role is Role.PARTY:
        return None
    by_target: dict[Hashable, Move] = {}
    for move in moves:
        if move.kind is MoveKind.ATTACK and not (move.needs or move.rare):
            by_target.setdefault(target_of(move), move)
    attacks = _at_the_nearest(view, who, list(by_target.values()))
    return attacks[view.once(_place, who) % len(attacks)] if attacks else None


def _at_the_nearest(view: View, who: Character, attacks: list[Move]) -> list[Move]:
    lengths = distances_to_targets(view, who, attacks)
    least = min(lengths, default=0)
    return [move for move, length in zip(attacks, lengths, strict=True) if length == least]


def distances_to_targets(view: View, who: Character, moves: Sequence[Move]) -> list[float]:
    """Return how far off each move's first target is. One that is off the plan is at hand."""
    start = area_of(view.state, who) if moves else None
    plan = plan_of(view.state) if start else None
    if plan is None or start is None:
        return [0] * len(moves)
    ends = (area_of(view.state, it) if (it := _first_target(move)) else None for move in moves)
    lengths = (plan.distance(start, end or start) for end in ends)
    return [inf if length is None else length for length in lengths]


def _first_target(move: Move) -> Character | None:
    aim = move.fields.get("target")
    target = aim[0] if isinstance(aim, list | tuple) and aim else aim
    return target if isinstance(target, Character) else None


def target_of(move: Move) -> Hashable:
    """Return a key that is the same for moves that are aimed alike."""
    return _key(move.fields.get("target"))


def _key(value: object) -> Hashable:
    if isinstance(value, Character):
        return value.id
    return tuple(map(_key, value)) if isinstance(value, list | tuple) else repr(value)


def _place(view: View, who: Character) -> int:
    return view.once(_places)[who.id]


def _places(view: View) -> dict[str, int]:
    return {who.id: place for place, who in enumerate(view.characters[len(view.party) :])}


@action("Make several moves", by=By.ANYONE, name="make-moves", rolls=True)
def make_moves(scene: CommandContext, moves: Annotated[object, Deferred("Moves")]) -> None:
    """Make a move for each of several characters, as one action. One that an earlier move rules out waits."""
    if not (isinstance(moves, dict) and 0 < len(moves) <= MAX_AT_ONCE):
        raise InputError(
            f'Give up to {MAX_AT_ONCE} characters, each with a move’s label: {{"Guard 1": "Dodge"}}.'
        )
    sender = scene.view
    labels = {Who("Who", own=True).read(name, sender): label for name, label in moves.items()}
    for who, label in labels.items():
        if not _labelled(sender, who, label):
            raise InputError(f"{who.name} has no move {quoted(label)} just now.")
    in_turn = (who for who in sender.system.turn_order(sender) if who in labels)
    for who in dict.fromkeys([*in_turn, *labels]):
        label = labels[who]
        scene.view = sender.after(with_audiences(scene.changes, scene.state))
        if move := _labelled(scene.view, who, label):
            chosen, arguments = understand(scene.actions, scene.view, Command.read(move.command(scene.view)))
            if chosen.reviewed:
                raise InputError(f"{quoted(label)} changes a sheet, so send it on its own.")
            chosen.function(scene, **arguments)
            if chosen.repeatable:
                remember(scene, chosen, arguments)
    scene.view = sender


def _labelled(view: View, who: Character, label: object) -> Move | None:
    return next((move for move in view.once(offered, who) if move.label == label and not move.needs), None)
