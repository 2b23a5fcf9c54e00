"""Making friends and foes, and folding away blows by or at a friend."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import (
    REFEREE,
    By,
    Character,
    Move,
    MoveKind,
    Role,
    Scene,
    Several,
    Switch,
    View,
    action,
    listed,
)
from rulewright.kit.friends import FRIENDS


def befriend(scene: Scene, who: Character) -> None:
    """Mark a character as no foe."""
    scene.put(FRIENDS, who.id, True, who.seen)


@action("Friend or foe", by=By.REFEREE, name="friend")
def friend(
    scene: Scene,
    who: Annotated[tuple[Character, ...], Several("Who", own=False)],
    foe: Annotated[bool, Switch("As a foe")] = False,
) -> None:
    """Have characters stand by in a fight as friends, or count in it as foes."""
    for each in who:
        if each.role is Role.PARTY:
            raise InputError(f"{each.name} is one of the party. Choose one of the referee’s characters.")
        scene.put(FRIENDS, each.id, not foe, each.seen)
    verb = "now count" if who[1:] else "now counts"
    scene.tell(
        REFEREE, f"{listed(each.name for each in who)} {verb} among the {'foes' if foe else 'friends'}."
    )


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield the referee's way to change the side of one who is a friend, or has been."""
    friendly = view.state.get(FRIENDS, who.id)
    if friendly is not None and who.role is not Role.PARTY and view.seat.referee:
        label = "Turn against the party" if friendly else "Make peace with the party"
        yield Move(label, friend, {"who": [who], "foe": friendly}, options=())


def peaceably(view: View, who: Character, moves: Iterable[Move]) -> Iterable[Move]:
    """Return a character's moves, with any attack by a friend or at one folded away."""
    friends = {key for key, friendly in view.state.all(FRIENDS).items() if friendly}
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
