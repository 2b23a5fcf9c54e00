"""A fight as a whole: who is in it, when it is won, and clearing it away."""

from collections.abc import Iterable

from rulewright.kit import CHARACTERS, EVERYONE, Character, Role, Scene, State, declare_victory, takes_part
from rulewright.systems.icon.play import rounds
from rulewright.systems.icon.play.health import hindrance
from rulewright.systems.icon.play.open_rolls import OpenRoll, open_rolls
from rulewright.systems.icon.play.shelves import FIGHTERS, ROUND, WON
from rulewright.systems.icon.rules.terms import Kind

_LOSERS = {"party_wins": {False}, "party_loses": {True}, "both_sides_fall": {False, True}}
"""For each ending, whether those who lost are in the party."""


def _in_party(who: Character) -> bool:
    return who.role is Role.PARTY


def join(scene: Scene, *fighters: Character) -> None:
    """Note that these take part. One who stands for a side that has lost starts a fight again."""
    if won := scene.state.get(WON):
        standing = (it for it in fighters if takes_part(scene.state, it) and not hindrance(scene.state, it))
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
    fallen = [who for who in stood if takes_part(state, who) and hindrance(state, who)]
    if not fallen or state.get(WON) is not None:
        return
    in_sight = [who for who in state.all(CHARACTERS).values() if takes_part(state, who)]
    took_part = [who for who in in_sight if state.get(FIGHTERS, who.id)]
    number = state.get(ROUND) or 0
    fighters = took_part if number > 1 else in_sight
    standing = {who for who in fighters if not hindrance(state, who)}
    beaten = set(map(_in_party, fallen)) - set(map(_in_party, standing))
    if beaten and (number or took_part) and (won := declare_victory(scene, fighters, standing.__contains__)):
        scene.put(WON, "", won, EVERYONE)


def open_blows(state: State) -> list[OpenRoll]:
    """Return the attacks and dodges that still wait for Courage or for their damage."""
    return [roll for roll in open_rolls(state) if roll.first.kind in (Kind.ATTACK, Kind.DODGE)]


def clear(scene: Scene, *, call_off: bool = False) -> None:
    """Forget the fight and its round, and with `call_off` its open blows. Wounds and Courage stay."""
    for roll in open_blows(scene.state) if call_off else ():
        roll.drop(scene)
        scene.tell(roll.witnesses(scene).seen, f"The roll is called off: {roll.first.purpose}")
    rounds.clear(scene)
    scene.drop(WON, "")
    for key in scene.state.all(FIGHTERS):
        scene.drop(FIGHTERS, key)
