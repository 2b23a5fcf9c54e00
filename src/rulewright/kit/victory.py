"""Knowing when a fight is won."""

from collections.abc import Callable, Collection, Iterable

from rulewright.kit.audience import EVERYONE
from rulewright.kit.characters import Character, Role
from rulewright.kit.friends import is_friend
from rulewright.kit.odds import Tone
from rulewright.kit.scene import Scene
from rulewright.kit.view import View

_ENDS = {
    (True, False): ("party_wins", Tone.GREAT, "The fight is won: no foe is left standing."),
    (False, True): ("party_loses", Tone.AWFUL, "The fight is lost: none of the party is left standing."),
    (False, False): ("both_sides_fall", Tone.BAD, "The fight is over: no one is left standing."),
}


def is_abandoned(
    view: View,
    fighters: Iterable[Character],
    leaving: Collection[Character],
    standing: Callable[[Character], bool],
) -> bool:
    """Return whether a fight is over, with no winner, because the last standing foes in it go off stage.

    The hidden are not counted, since the news would betray them. Nor are friends, or anyone whom a
    player plays.
    """
    seen = (who for who in fighters if who.role in (Role.OPEN, Role.SEEN) and not is_friend(view.state, who))
    foes = [who for who in seen if (player := view.player(who)) is None or player.referee]
    staying = [who for who in foes if who not in leaving]
    return len(staying) < len(foes) and not any(map(standing, staying))


def declare_victory(
    scene: Scene, fighters: Iterable[Character], standing: Callable[[Character], bool]
) -> str | None:
    """If one side of a fight has no one left standing, log it and return the outcome.

    That is `party_wins`, `party_loses` or `both_sides_fall`. Only fighters whom the whole table can see are
    counted, since the announcement, or the lack of it, would betray the others. A friend is on neither side.
    """
    seen = [who for who in fighters if scene.open_to_all(who.seen) and not is_friend(scene.state, who)]
    party = [who for who in seen if who.role is Role.PARTY]
    foes = [who for who in seen if who.role is not Role.PARTY]
    end = _ENDS.get((any(map(standing, party)), any(map(standing, foes))))
    if not (party and foes and end):
        return None
    outcome, tone, text = end
    scene.write(EVERYONE, "outcome", text, outcome=outcome, tone=str(tone), banner=True)
    return outcome
