"""Friends: the referee's characters who mean no harm, so that no blow by or at one is suggested."""

from collections.abc import Iterable
from dataclasses import replace

from rulewright.kit import Character, Move, MoveKind, Scene, Shelf, View

_FRIENDS = Shelf("table:friends", bool)
"""By the character's id."""


def befriend(scene: Scene, who: Character) -> None:
    """Mark a character as no foe."""
    scene.put(_FRIENDS, who.id, True, who.seen)


def peaceably(view: View, who: Character, moves: Iterable[Move]) -> Iterable[Move]:
    """Return a character's moves, with any attack by a friend or at one folded away."""
    friends = view.state.all(_FRIENDS).keys()
    if not friends:
        return moves
    return (
        replace(move, rare=True) if move.kind is MoveKind.ATTACK and _involved(who, move) & friends else move
        for move in moves
    )


def _involved(who: Character, move: Move) -> set[str]:
    target = move.fields.get("target")
    targets = target if isinstance(target, list | tuple) else [target]
    return {each.id for each in (who, *targets) if isinstance(each, Character)}
