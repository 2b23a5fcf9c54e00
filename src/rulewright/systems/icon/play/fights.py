"""A fight as a whole: who is in it, when it is won, and clearing it away."""

from collections.abc import Iterable

from rulewright.kit import CHARACTERS, EVERYONE, Character, Role, Scene, declare_victory
from rulewright.systems.icon.play import rounds
from rulewright.systems.icon.play.health import hindrance
from rulewright.systems.icon.play.shelves import FIGHTERS, ROUND, WON

_LOSERS = {"party_wins": {False}, "party_loses": {True}, "both_sides_fall": {False, True}}
"""For each ending, whether those who lost are in the party."""


def _in_party(who: Character) -> bool:
    return who.role is Role.PARTY


def join(scene: Scene, *fighters: Character) -> None:
    """Note that these take part. One who stands for a side that has lost starts a fight again."""
    if won := scene.state.get(WON):
        standing = (it for it in fighters if it.role is not Role.HIDDEN and not hindrance(scene.state, it))
        if any(_in_party(who) in _LOSERS[won] for who in standing):
            scene.drop(WON, "")
            # While the rounds go on, a newcomer joins the same fight.
            if not scene.state.get(ROUND):
                clear(scene)
    for who in fighters:
        if not scene.state.get(FIGHTERS, who.id):
            scene.put(FIGHTERS, who.id, True, who.seen)


def judge(scene: Scene, stood: Iterable[Character]) -> None:
    """Announce the end of the fight, if one of those who `stood` a moment ago was their side's last."""
    state = scene.state
    fallen = [who for who in stood if who.role is not Role.HIDDEN and hindrance(state, who)]
    if not fallen or state.get(WON) is not None:
        return
    in_sight = [who for who in state.all(CHARACTERS).values() if who.role is not Role.HIDDEN]
    took_part = [who for who in in_sight if state.get(FIGHTERS, who.id)]
    number = state.get(ROUND) or 0
    fighters = took_part if number > 1 else in_sight
    standing = {who for who in fighters if not hindrance(state, who)}
    beaten = set(map(_in_party, fallen)) - set(map(_in_party, standing))
    if beaten and (number or took_part) and (won := declare_victory(scene, fighters, standing.__contains__)):
        scene.put(WON, "", won, EVERYONE)


def clear(scene: Scene) -> None:
    """Forget the fight and its round. Wounds, Courage and open rolls stay."""
    rounds.clear(scene)
    scene.drop(WON, "")
    for key in scene.state.all(FIGHTERS):
        scene.drop(FIGHTERS, key)
