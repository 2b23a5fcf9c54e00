"""What a character can do now."""

from collections.abc import Iterator

from rulewright.kit import Character, Move, MoveKind, View
from rulewright.systems.tugs.play import attacks, awards, equipment, health, pools, turns
from rulewright.systems.tugs.play.shelves import (
    BLOWS,
    PLACES,
    SPENT,
    awaited_defence,
    hindrance,
    hit_points_of,
    improved_by,
    is_down,
    is_fighting,
    pools_of,
    profile_of,
    turn_list,
    victory,
)
from rulewright.systems.tugs.play.skill_checks import use
from rulewright.systems.tugs.rules.combat import Blow
from rulewright.systems.tugs.rules.improvement import broken_limits
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.skills import HIGHEST


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield a character's moves."""
    if blow := view.state.get(BLOWS, who.id):
        yield from _defences(view, who, blow)
        return
    profile = profile_of(view.state, who)
    if not hindrance(view.state, who):
        foes = [foe for foe in view.foes(who) if not is_down(view.state, foe)]
        yield from _attacks(view, who, profile, foes)
        yield from _tests(who, profile, foes)
        yield from _armour(who, profile)
        yield Move("Take damage", health.damage, {"who": who}, needs=("amount",))
    if turns.has_turn(view, who) and not awaited_defence(view.state):
        yield Move("End the turn", turns.end_turn, {"who": who})
    yield from _upkeep(view, who)
    if view.seat.referee:
        if view.state.get(PLACES, who.id):
            yield Move("Leave the turn list", turns.remove, {"who": who})
        else:
            yield Move("Join the turn list", turns.add, {"who": who})
        if view.subject(who) and not is_fighting(view.state, who):
            yield from _awards(view, who, profile)


def seat_moves(view: View) -> Iterator[Move]:
    """Yield the referee's moves that are no one character's."""
    if not view.seat.referee or awaited_defence(view.state):
        return
    fight, won = turn_list(view.state), victory(view.state)
    if fight.places:
        yield Move("End the fight", turns.clear, kind=MoveKind.ANSWER if won else MoveKind.OTHER)
    if not all(is_down(view.state, who) for who in fight.places):
        yield Move("Next turn" if fight.round else "Begin the fight", turns.next_turn)
    if turns.can_start_fight(view):
        yield Move("Start a fight", turns.start_fight)
    if any(view.state.get(SPENT, who.id) for who in view.party):
        yield Move("Let the party rest", pools.rest)
    yield Move("End the adventure", awards.end_adventure)


def _defences(view: View, who: Character, blow: Blow) -> Iterator[Move]:
    for name in attacks.defences_of(view.state, who, blow.defences):
        yield Move(f"Defend with {name}", attacks.defend, {"who": who, "using": name}, kind=MoveKind.ANSWER)
    fields = {"who": who, "using": attacks.NO_DEFENCE}
    yield Move("Take the blow", attacks.defend, fields, kind=MoveKind.ANSWER)


def _attacks(view: View, who: Character, profile: Profile, foes: list[Character]) -> Iterator[Move]:
    for weapon in () if attacks.why_wait(view, who) else profile.weapons:
        for foe in foes:
            fields = {"who": who, "target": foe, "weapon": weapon}
            yield Move(f"{weapon} at {foe.name}", attacks.attack, fields, kind=MoveKind.ATTACK)


def _tests(who: Character, profile: Profile, foes: list[Character]) -> Iterator[Move]:
    for name, rating in profile.ratings.items():
        yield Move(f"{name} {rating.level}", use, {"who": who, "using": name}, kind=MoveKind.TEST)
    for foe in foes:
        yield Move(f"Contest with {foe.name}", use, {"who": who, "against": foe}, needs=("using",))


def _armour(who: Character, profile: Profile) -> Iterator[Move]:
    for item in equipment.wearable(profile):
        if item == profile.sheet.wearing:
            yield Move(f"Take off {item}", equipment.wear, {"who": who})
        else:
            yield Move(f"Put on {item}", equipment.wear, {"who": who, "item": item})


def _upkeep(view: View, who: Character) -> Iterator[Move]:
    """Yield the moves that only keep count, and so are open to someone who is down."""
    hit_points = hit_points_of(view.state, who)
    if hit_points.left < hit_points.most:
        yield Move("Heal", health.heal, {"who": who}, needs=("amount",))
    for name, points in pools_of(view.state, who).items():
        if points.left:
            yield Move(f"Spend 1 {name}", pools.spend, {"who": who, "pool": name})
        if points.left < points.most:
            yield Move(f"Recover 1 {name}", pools.recover, {"who": who, "pool": name})


def _awards(view: View, who: Character, profile: Profile) -> Iterator[Move]:
    improved = improved_by(view.state, who)
    for name, rating in profile.ratings.items():
        if rating.attribute or rating.level >= HIGHEST:
            continue
        if not any(broken_limits(profile, name, rating.level + 1, improved)):
            yield Move(f"Award a level in {name}", awards.award, {"who": who, "skill": name})
