"""How everyone fights in a forecast."""

from collections.abc import Mapping, Sequence
from operator import truediv
from typing import NamedTuple

from rulewright.chance import Dice
from rulewright.kit import Character, HitPoints, Positions, Sides, State, Tactic, View
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.shelves import (
    INTENTS,
    card_of,
    copies_left,
    damage_of,
    effects_on,
    standing,
)
from rulewright.systems.tucs.rules.combat import next_targets
from rulewright.systems.tucs.rules.fight import NEVER, Body, Cast, Fight, Plan, first_end
from rulewright.systems.tucs.rules.initiative import move
from rulewright.systems.tucs.rules.rulings import ATTACK_RATE, SPELL_EXPENSE
from rulewright.systems.tucs.rules.sheet import Deed
from rulewright.systems.tucs.rules.timeline import TU_PER_ROUND

_LONGEST = 100 * TU_PER_ROUND

_Side = tuple[int, ...]


class _Forecast(NamedTuple):
    """A fight in which everyone follows the tactic. A step is one declaration, or one deed and the next."""

    fight: Fight
    start: int
    sides: tuple[_Side, _Side]
    """Those who stood before this TU, so that no one gains by being first in a tie."""
    standing: tuple[tuple[str, ...], tuple[str, ...]]
    """Their ids."""
    positions: Positions[int] | None

    @property
    def length(self) -> int:
        return self.fight.now - self.start

    def step(self, dice: Dice) -> "_Forecast":
        fight, start, sides, ids, positions = self
        fallen = len(fight.dues) - len(sides[0]) - len(sides[1])
        if fight.now not in fight.dues:
            if fight.dues.count(NEVER) > fallen and (idle := _first_to_declare(fight, sides, positions)):
                return _Forecast(fight.declare(dice, *idle), start, sides, ids, positions)
            fight = fight.advance(dice, start + _LONGEST)
        if fight.now in fight.dues:
            who = fight.dues.index(fight.now)
            if positions:
                fight, positions = _act_on_plan(dice, fight, who, sides, positions)
            else:
                fight = _act(dice, fight, who, sides)
        if fight.deaths > fallen and fight.now not in fight.dues:
            return _among_the_living(fight, start, sides, positions)
        return _Forecast(fight, start, sides, ids, positions)


def _among_the_living(
    fight: Fight, start: int, sides: Sequence[Sequence[int]], positions: Positions[int] | None
) -> _Forecast:
    first, second = ([who for who in side if not fight.bodies[who].dead] for side in sides)
    id_of = fight.cast.ids.__getitem__
    ids = tuple(map(id_of, first)), tuple(map(id_of, second))
    return _Forecast(fight, start, (tuple(first), tuple(second)), ids, positions)


def _first_to_declare(
    fight: Fight, sides: tuple[_Side, _Side], positions: Positions[int] | None
) -> tuple[int, Plan] | None:
    for who, due in enumerate(fight.dues):
        free = due == NEVER and fight.bodies[who].may_declare
        if free and (deed := _choose(fight, who, sides[who in sides[1]])):
            closing = positions and _closing(fight, who, deed, sides[who in sides[0]], positions)
            return who, closing or (deed, ())
    return None


def _act(dice: Dice, fight: Fight, who: int, sides: tuple[_Side, _Side]) -> Fight:
    friends, foes = sides if who in sides[0] else sides[::-1]
    plan = fight.plans[who]
    assert plan
    deed, aimed_at = plan
    # Most deeds are one more blow at the same foe.
    same_foe = deed.targets == 1 and aimed_at and aimed_at[0] in foes and not deed.healing
    targets = aimed_at if same_foe else _targets(dice, fight, plan, friends, foes)
    following = _choose(fight, who, friends)
    usual = fight.cast.cards[who].after(deed) if deed.then else deed
    if deed.then and following and not following.spell:
        following = usual
    fight = fight.carry_out(dice, who, deed, targets)
    if following is None or not fight.bodies[who].may_declare:
        return fight.withdraw(who)
    if not (same_foe and following is deed):
        plan = following, next_targets(who, deed, targets, following)
    return fight.declare(dice, who, plan, following is usual or following == usual)


def _closing(fight: Fight, who: int, deed: Deed, foes: _Side, positions: Positions[int]) -> Plan | None:
    """Return a move towards the nearest foe, if a deed is a blow and none is in the same area."""
    length, nearest = positions.nearest(who, foes, on_foot=True) if deed.blow else (0, [])
    return (move(fight.cast.rulings, deed.name), (nearest[0],)) if length else None


def _act_on_plan(
    dice: Dice, fight: Fight, who: int, sides: tuple[_Side, _Side], positions: Positions[int]
) -> tuple[Fight, Positions[int]]:
    friends, foes = sides if who in sides[0] else sides[::-1]
    plan = fight.plans[who]
    assert plan
    deed, aimed_at = plan
    near = tuple(foe for foe in foes if not deed.blow or positions.distance(who, foe) == 0)
    if near and not deed.moving:
        return _act(dice, fight, who, (friends, near)), positions
    if deed.moving and aimed_at and aimed_at[0] in positions.areas:
        positions = positions.after_walk(who, positions.areas[aimed_at[0]], 1)
    following = _choose(fight, who, friends)
    if following is None or not fight.bodies[who].may_declare:
        return fight.withdraw(who), positions
    closing = _closing(fight, who, following, foes, positions)
    return fight.declare(dice, who, closing or (following, ())), positions


def _hit_points(fight: Fight, who: int) -> HitPoints:
    return HitPoints.after_damage(fight.cast.cards[who].hit_points, fight.bodies[who].damage)


def _choose(fight: Fight, who: int, friends: _Side) -> Deed | None:
    deeds, left = fight.cast.cards[who].deeds, fight.bodies[who].spells
    if left:
        spells = [deed for deed in deeds if deed.name in left]
        for spell in spells:
            if spell.healing and any(_hit_points(fight, friend).low for friend in friends):
                return spell
        for spell in spells:
            if spell.harmful:
                return spell
    for deed in deeds:
        if deed.harmful and not deed.spell:
            return deed
    return None


def _targets(dice: Dice, fight: Fight, plan: Plan, friends: _Side, foes: _Side) -> Sequence[int]:
    """Return the targets of a deed that is not one more blow at the same foe."""
    deed, aimed_at = plan
    if deed.healing:
        shares = {friend: truediv(*_hit_points(fight, friend)) for friend in friends}
        return sorted(friends, key=shares.__getitem__)[: deed.targets]
    if not deed.hostile:
        return [each for each in aimed_at if each in friends or each in foes]
    if deed.targets == 1:
        return (foes[dice.roll(len(foes)) - 1],)
    kept = [foe for foe in aimed_at if foe in foes]
    others = [foe for foe in foes if foe not in kept]
    while others and len(kept) < deed.targets:
        kept.append(others.pop(dice.roll(len(others)) - 1))
    return kept


def _begin(view: View, sides: Sides) -> _Forecast:
    state = view.state
    everyone = timeline.by_name((*sides[0], *sides[1]))
    places = {who.id: place for place, who in enumerate(everyone)}
    cast = Cast(view.rulings, tuple(places), tuple(card_of(state, who) for who in everyone))
    dues, plans = zip(*(_declared(state, who, places) for who in everyone), strict=True)
    bodies = tuple(_body(state, who) for who in everyone)
    fight = Fight(cast, timeline.now(state), dues, plans, bodies, first_end(bodies))
    positions = Positions.of(state, dict(enumerate(everyone)))
    for who, intent in ((places[key], it) for key, it in state.all(INTENTS).items() if key in places):
        if positions and intent.to and dues[who] != NEVER:
            positions = positions.after_walk(who, intent.to, 1)
    return _among_the_living(
        fight, fight.now, [[places[who.id] for who in side] for side in sides], positions
    )


def _declared(state: State, who: Character, places: Mapping[str, int]) -> tuple[int, Plan | None]:
    declared, intent = timeline.pending(state, who), state.get(INTENTS, who.id)
    if not (declared and intent):
        return NEVER, None
    return declared.due, (intent.deed, tuple(places[key] for key in intent.targets if key in places))


def _body(state: State, who: Character) -> Body:
    card = card_of(state, who)
    spells = sorted(deed.name for deed in card.deeds for _ in range(copies_left(state, who, deed)))
    # A card may have been rewritten with fewer hit points than its owner has lost.
    damage = min(damage_of(state, who), card.hit_points - 1)
    return Body(damage, tuple(spells), effects=tuple(effects_on(state, who)))


TACTIC = Tactic(
    wording="What is already declared stands. Each combatant then casts a cure if a friend is at half hit "
    "points or less, or else the first spell on its card that harms or stuns, or else makes its first "
    "attack or routine. It picks foes at random, as many as it can take, and keeps to them until they fall. "
    "The hidden fight in the open, and no one flees or changes their mind.",
    on_a_plan="On a plan, all start where they stand, or where they have declared a step to. One whose blows "
    "can reach no foe closes with the nearest.",
    unit="TU",
    longest=_LONGEST,
    standing=standing,
    begin=_begin,
    rulings=(SPELL_EXPENSE, ATTACK_RATE),
)
