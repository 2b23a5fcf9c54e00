"""Which moments of a fight are alike, so that an exact answer works each out only once."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache

from rulewright import parse
from rulewright.kit import FALLEN, HitPoints, Situation
from rulewright.systems.tucs.play.choosing import Side
from rulewright.systems.tucs.rules.fight import Body, Fight
from rulewright.systems.tucs.rules.sheet import Card, Deed

_MOST_SPELLS = 100_000


def with_damage(fight: Fight, harm: Sequence[int]) -> Fight:
    """Return a fight with other damage for the living."""
    bodies = (it if it.dead else it._replace(damage=new) for it, new in zip(fight.bodies, harm, strict=True))
    return fight._replace(bodies=tuple(bodies))


def situation(fight: Fight, phase: Hashable, declared: Iterable[Deed]) -> Situation:
    """Return a situation, from the rest of its phase and the deeds that are declared but not yet done."""
    casting = [deed for deed in declared if deed.spell]
    curing = any(deed.healing for deed in casting)
    bodies = tuple(_timeless(body, fight.now, curing=curing) for body in fight.bodies)
    harm = tuple(FALLEN if body.dead else body.damage for body in fight.bodies)
    left = len(casting) + sum(len(body.spells) for body in fight.bodies)
    return Situation((phase, bodies), harm, _MOST_SPELLS - left)


def _timeless(body: Body, now: int, *, curing: bool) -> Hashable:
    """Return a body without the time of day or its damage. That of the dead matters only to a cure."""
    effects = tuple([(it.condition, it.poison, it.began < now, it.ends - now) for it in body.effects])
    return body.spells, effects, body.dead and (body.damage if curing else True)


def bands(
    fight: Fight, sides: Iterable[Side], deeds: Mapping[int, Deed], choosers: Collection[int]
) -> list[tuple[int, ...]]:
    """Return each one's bands of damage, for a step in which some may do a deed, and some choose the next."""
    found: list[tuple[int, ...]] = [()] * len(fight.bodies)
    for side in sides:
        if any(deed.healing for who, deed in deeds.items() if who in side):
            continue
        worst = max((_most(deed.damage) for who, deed in deeds.items() if who not in side), default=0)
        may_cure = any(_has_a_cure(fight, who) for who in choosers if who in side)
        for who in side:
            card, poisons = fight.cast.cards[who], sum(_most(it.poison) for it in fight.bodies[who].effects)
            survives = card.hit_points - 1 - worst - (poisons if choosers else 0)
            if not may_cure:
                found[who] = (survives,)
            elif not poisons:
                found[who] = (min(_most_before_a_cure(card), survives), survives)
    return found


def _has_a_cure(fight: Fight, who: int) -> bool:
    return any(it.healing and it.name in fight.bodies[who].spells for it in fight.cast.cards[who].deeds)


def _most_before_a_cure(card: Card) -> int:
    return (
        next(it for it in range(card.hit_points + 1) if HitPoints.after_damage(card.hit_points, it).low) - 1
    )


@lru_cache(maxsize=1024)
def _most(amount: str) -> int:
    return int(max(parse(amount).odds().weights)) if amount else 0
