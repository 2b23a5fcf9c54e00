"""What a character can do now."""

from collections.abc import Iterator

from rulewright.kit import Character, Move, MoveKind, Role, View, is_friend, reach_of
from rulewright.systems.tugs.play import attacks, awards, builder, equipment, health, pools, running, turns
from rulewright.systems.tugs.play.shelves import (
    BLOWS,
    PLACES,
    SPENT,
    awaited_defence,
    fight_is_on,
    hindrance,
    hit_points_of,
    improved_by,
    is_down,
    is_fighting,
    pools_of,
    profile_of,
    table_setting,
    turn_list,
    victory,
)
from rulewright.systems.tugs.play.skill_checks import use
from rulewright.systems.tugs.play.treatment import treatments
from rulewright.systems.tugs.rules.combat import Blow, best_weapons
from rulewright.systems.tugs.rules.improvement import broken_limits
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.skills import HIGHEST

_DEFENCES_SHOWN = 4
"""As answers, beside taking the blow. Any more are among the character's other moves."""


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield a character's moves."""
    if blow := view.state.get(BLOWS, who.id):
        yield from _defences(view, who, blow)
        return
    profile = profile_of(view.state, who)
    if not hindrance(view.state, who):
        foes = [foe for foe in view.foes(who) if not is_down(view.state, foe)]
        yield from _attacks(view, who, profile, foes)
        yield from view.once(_tests, who)
        yield from _contests(who, foes)
        yield from treatments(view, who)
        yield from view.once(_armour, who)
        yield Move("Take damage", health.damage, {"who": who}, kind=MoveKind.HURT, needs=("amount",))
    if turns.has_turn(view, who) and not awaited_defence(view.state):
        yield Move("End the turn", turns.end_turn, {"who": who}, often=True)
    yield from view.once(_upkeep, who)
    if not view.subject(who):
        yield from _without_a_sheet(view, who)
    if view.seat.referee:
        yield from _place(view, who)
        if view.subject(who) and not is_fighting(view.state, who):
            yield from view.once(_awards, who)


def seat_moves(view: View) -> Iterator[Move]:
    """Yield the referee's moves that are no one character's."""
    if not view.seat.referee or awaited_defence(view.state):
        return
    fight, won = turn_list(view.state), victory(view.state)
    if fight.places:
        yield Move("End the fight", turns.clear, kind=MoveKind.ANSWER if won else MoveKind.OTHER)
    if not all(is_down(view.state, who) for who in fight.places):
        yield Move("Next turn" if fight.round else "Begin the fight", turns.next_turn, often=not won)
    if turns.can_start_fight(view):
        yield Move("Start a fight", turns.start_fight, often=True)
    if any(view.subject(who) for who in view.characters):
        yield Move("Add to the turn list", turns.add, needs=("who",))
        yield Move("Damage several", health.damage, needs=("who", "amount"))
        yield Move("Heal several", health.heal, needs=("who", "amount"))
    if fight.places and table_setting(view.state):
        yield Move("Sort the turn list", turns.add, needs=("by",), options=())
    if any(view.state.get(SPENT, who.id) for who in view.party):
        yield Move("Let the party rest", pools.rest, often=not fight.places)
    yield Move("End the adventure", awards.end_adventure)


def _defences(view: View, who: Character, blow: Blow) -> Iterator[Move]:
    for place, name in enumerate(attacks.defences_of(view.state, who, blow.defences)):
        kind = MoveKind.ANSWER if place < _DEFENCES_SHOWN else MoveKind.OTHER
        yield Move(f"Defend: {name}", attacks.defend, {"who": who, "using": name}, kind=kind)
    fields = {"who": who, "using": attacks.NO_DEFENCE}
    yield Move("Take the blow", attacks.defend, fields, kind=MoveKind.ANSWER)


def _attacks(view: View, who: Character, profile: Profile, foes: list[Character]) -> Iterator[Move]:
    """Yield each weapon at each foe. The referee's attacks out of turn ask first, so none is suggested."""
    if attacks.why_wait(view, who):
        return
    out_of_turn = view.seat.referee and _waits_for_its_turn(view, who)
    apart = reach_of(view.state, who).apart
    near = [foe for foe in foes if foe.id not in apart]
    weapons = best_weapons(profile)
    if not out_of_turn:
        has_ranged = any(profile.weapons[weapon].ranged for weapon in weapons)
        can_strike = has_ranged or not all(is_friend(view.state, foe) for foe in near)
        yield from running.runs(view, who, foes, can_strike=can_strike)
    for weapon in weapons:
        for foe in foes if profile.weapons[weapon].ranged else near:
            label, fields = f"{weapon} at {foe.name}", {"who": who, "target": foe, "weapon": weapon}
            if out_of_turn:
                yield Move(f"{label}, out of turn", attacks.attack, fields, needs=("modifier",))
            else:
                yield Move(label, attacks.attack, fields, kind=MoveKind.ATTACK)


def _waits_for_its_turn(view: View, who: Character) -> bool:
    """Return whether a fight is on, and it is another's turn. Play does not stop for the hidden."""
    return who.role is not Role.HIDDEN and fight_is_on(view.state) and not turns.has_turn(view, who)


def _place(view: View, who: Character) -> Iterator[Move]:
    """Yield the ways to change a character's place on the turn list."""
    if view.state.get(PLACES, who.id):
        yield Move("Move in the turn list", turns.move, {"who": who}, needs=("to",))
        yield Move("Leave the turn list", turns.remove, {"who": who})
        return
    is_late = _waits_for_its_turn(view, who) and not (is_down(view.state, who) or is_friend(view.state, who))
    kind = MoveKind.ANSWER if is_late else MoveKind.OTHER
    yield Move("Join the turn list", turns.add, {"who": who}, kind=kind)


def _tests(view: View, who: Character) -> Iterator[Move]:
    for name, rating in profile_of(view.state, who).ratings.items():
        yield Move(f"{name} {rating.level}", use, {"who": who, "using": name}, kind=MoveKind.TEST)


def _contests(who: Character, foes: list[Character]) -> Iterator[Move]:
    for foe in foes:
        yield Move(f"Contest with {foe.name}", use, {"who": who, "against": foe}, needs=("using",))


def _armour(view: View, who: Character) -> Iterator[Move]:
    profile = profile_of(view.state, who)
    for item in equipment.wearable(profile):
        if item == profile.sheet.wearing:
            yield Move(f"Take off {item}", equipment.wear, {"who": who}, options=())
        else:
            yield Move(f"Put on {item}", equipment.wear, {"who": who, "item": item})


def _upkeep(view: View, who: Character) -> Iterator[Move]:
    """Yield the moves that only keep count, and so are open to someone who is down."""
    hit_points = hit_points_of(view.state, who)
    if hit_points.left < hit_points.most:
        yield Move("Heal", health.heal, {"who": who}, kind=MoveKind.HEAL, needs=("amount",))
    for name, points in pools_of(view.state, who).items():
        if points.left:
            yield Move(f"Spend 1 {name}", pools.spend, {"who": who, "pool": name})
        if points.left < points.most:
            yield Move(f"Recover 1 {name}", pools.recover, {"who": who, "pool": name})


def _without_a_sheet(view: View, who: Character) -> Iterator[Move]:
    """Yield what another character's sheet has forms for."""
    if view.seat.referee:
        yield Move("Set Hit Points", health.set_hit_points, {"who": who, "keep": True}, needs=("most",))
    if table_setting(view.state):
        question = builder.before_opening(view, who)
        yield Move(
            "Build a sheet, under More", builder.reopen, {"who": who, "resume": True}, confirm=question
        )


def _awards(view: View, who: Character) -> Iterator[Move]:
    profile, improved = profile_of(view.state, who), improved_by(view.state, who)
    for name, rating in profile.ratings.items():
        if rating.attribute or rating.level >= HIGHEST:
            continue
        if not any(broken_limits(profile, name, rating.level + 1, improved)):
            yield Move(f"Award a level in {name}", awards.award, {"who": who, "skill": name})
