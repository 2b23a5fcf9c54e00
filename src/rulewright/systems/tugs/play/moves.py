"""What a character can do now."""

from collections.abc import Iterator

from rulewright.kit import Character, Move, MoveKind, View
from rulewright.systems.tugs.play import awards, health, turns
from rulewright.systems.tugs.play.shelves import (
    IMPROVED,
    PLACES,
    hit_points_of,
    is_down,
    profile_of,
    turn_list,
)
from rulewright.systems.tugs.play.skill_checks import use
from rulewright.systems.tugs.rules.improvement import broken_limits
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.skills import HIGHEST


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield a character's moves."""
    profile, hit_points = profile_of(view.state, who), hit_points_of(view.state, who)
    if not hit_points.down:
        yield Move("Take damage", health.damage, {"who": who}, needs=("amount",))
        for name, rating in profile.ratings.items():
            yield Move(f"{name} {rating.level}", use, {"who": who, "using": name}, kind=MoveKind.TEST)
    if hit_points.left < hit_points.most:
        yield Move("Heal", health.heal, {"who": who}, needs=("amount",))
    if view.seat.referee:
        if view.state.get(PLACES, who.id):
            yield Move("Leave the turn list", turns.remove, {"who": who})
        else:
            yield Move("Join the turn list", turns.add, {"who": who})
            yield from _awards(view, who, profile)


def seat_moves(view: View) -> Iterator[Move]:
    """Yield the referee's moves that are no one character's."""
    if not view.seat.referee:
        return
    fight = turn_list(view)
    if not all(is_down(view.state, who) for who in fight.places):
        yield Move("Next turn" if fight.round else "Begin the fight", turns.next_turn)
    if fight.places:
        yield Move("End the fight", turns.clear)
    yield Move("End the adventure", awards.end_adventure)


def _awards(view: View, who: Character, profile: Profile) -> Iterator[Move]:
    improved = view.state.get(IMPROVED, who.id) or ()
    for name, rating in profile.ratings.items():
        if rating.attribute or rating.level >= HIGHEST:
            continue
        if not any(broken_limits(profile, name, rating.level + 1, improved)):
            yield Move(f"Award a level in {name}", awards.award, {"who": who, "skill": name})
