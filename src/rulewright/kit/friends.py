"""Friends: the referee's characters who mean the party no harm. No fight waits for one, or counts one."""

from collections.abc import Iterable

from rulewright.kit.characters import Character, Role
from rulewright.kit.scene import Scene
from rulewright.kit.state import Shelf, State
from rulewright.kit.view import View

FRIENDS = Shelf("table:friends", bool)
"""By the character's id. False for one who has been a friend, and is now a foe."""


def is_friend(state: State, who: Character) -> bool:
    """Return whether a character is outside the party, and yet no foe of it."""
    return who.role is not Role.PARTY and bool(state.get(FRIENDS, who.id))


def takes_part(state: State, who: Character) -> bool:
    """Return whether a fight counts a character unasked: one of the party, or a foe in sight."""
    return who.role is not Role.HIDDEN and not is_friend(state, who)


def provoke(scene: Scene, attacker: Character, targets: Iterable[Character]) -> None:
    """Note an attack. A friend who strikes at the party, or at whom the party strikes, becomes a foe."""
    for target in targets:
        for who, other in ((attacker, target), (target, attacker)):
            if other.role is Role.PARTY and is_friend(scene.state, who):
                scene.put(FRIENDS, who.id, False, who.seen)


def is_threatened(view: View, who: Character) -> bool:
    """Return whether a character has an able foe in sight, with no friendship between them."""
    return not is_friend(view.state, who) and not all(is_friend(view.state, it) for it in view.able_foes(who))
