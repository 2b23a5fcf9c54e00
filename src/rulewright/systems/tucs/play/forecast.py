"""A fight that is played on with no table, in steps that can be simulated or worked out exactly."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulewright import parse
from rulewright.chance import Dice
from rulewright.kit import BEST, FALLEN, Positions, Situation, listed
from rulewright.systems.tucs.play.choosing import Side, act, act_on_plan, first_to_declare, options
from rulewright.systems.tucs.rules.fight import NEVER, Body, Fight, Plan
from rulewright.systems.tucs.rules.rates import DIVIDE
from rulewright.systems.tucs.rules.rulings import ATTACK_RATE
from rulewright.systems.tucs.rules.sheet import Deed
from rulewright.systems.tucs.rules.timeline import TU_PER_ROUND

LONGEST = 100 * TU_PER_ROUND


class Choosing(NamedTuple):
    """What best play adds to a fight."""

    names: tuple[str, ...]
    chosen: tuple[int, Plan] | None = None
    """What the next step declares."""
    just_done: frozenset[tuple[int, Deed]] = frozenset()
    """What would count as repeated, where the referee's table of attack rates makes that matter."""


class Forecast(NamedTuple):
    """A fight in which everyone follows the tactic. A step is one declaration, or one deed and the next."""

    fight: Fight
    start: int
    sides: tuple[Side, Side]
    """Those who stood before this TU, so that no one gains by being first in a tie."""
    standing: tuple[tuple[str, ...], tuple[str, ...]]
    """Their ids."""
    positions: Positions[int] | None = None
    best: Choosing | None = None

    @property
    def length(self) -> int:
        """How many TUs it has lasted."""
        return self.fight.now - self.start

    def step(self, dice: Dice) -> "Forecast":
        """Return the fight after the next declaration or deed."""
        fight, start, sides, ids, positions, best = self
        if best and best.chosen:
            return self._declare_the_choice(dice, best, *best.chosen)
        fallen = len(fight.dues) - len(sides[0]) - len(sides[1])
        if fight.now not in fight.dues:
            if fight.dues.count(NEVER) > fallen and (idle := first_to_declare(fight, sides, positions)):
                return Forecast(fight.declare(dice, *idle), start, sides, ids, positions, best)
            fight = fight.advance(dice, start + LONGEST)
        if fight.now in fight.dues:
            who = fight.dues.index(fight.now)
            best = best and _after_acting(best, fight, who)
            if positions:
                fight, positions = act_on_plan(dice, fight, who, sides, positions)
            else:
                fight = act(dice, fight, who, sides)
        after = Forecast(fight, start, sides, ids, positions, best)
        return after.among_the_living() if fight.deaths > fallen and fight.now not in fight.dues else after

    def among_the_living(self) -> "Forecast":
        """Return it with the dead out of their sides."""
        first, second = (tuple(it for it in side if not self.fight.bodies[it].dead) for side in self.sides)
        id_of = self.fight.cast.ids.__getitem__
        ids = tuple(map(id_of, first)), tuple(map(id_of, second))
        return self._replace(sides=(first, second), standing=ids)

    def _declare_the_choice(self, dice: Dice, best: Choosing, who: int, plan: Plan) -> "Forecast":
        fight = self.fight.declare(dice, who, plan, (who, plan[0]) in best.just_done)
        others = frozenset(it for it in best.just_done if it[0] != who)
        return self._replace(fight=fight, best=Choosing(best.names, None, others))

    @property
    def fighters(self) -> tuple[str, ...]:
        """Everyone's id."""
        return self.fight.cast.ids

    @property
    def choices(self) -> Mapping[str, "Forecast"]:
        """The fight after each thing that the first of the party who is free could declare."""
        fight, best = self.fight, self.best
        if best is None or best.chosen or fight.now in fight.dues:
            return {}
        for who in self.sides[0]:
            free = fight.dues[who] == NEVER and fight.bodies[who].may_declare
            if plans := list(options(fight, who, self.sides, self.positions)) if free else []:
                chosen = {_label(best.names, who, it): best._replace(chosen=(who, it)) for it in plans}
                return {label: self._replace(best=it) for label, it in chosen.items()}
        return {}

    def settled(self) -> "Forecast":
        """Return the fight at the next TU where something is due, if nothing can happen before."""
        fight = self.fight
        due = min(fight.dues)
        if not fight.now < due < fight.next_end or not all(self.standing):
            return self
        if any(fight.dues[who] == NEVER for side in self.sides for who in side):
            waiting = self.choices or (self.best and self.best.chosen)
            if waiting or first_to_declare(fight, self.sides, self.positions):
                return self
        return self._replace(fight=fight._replace(now=due))

    def with_harm(self, harm: Sequence[int]) -> "Forecast":
        """Return the same moment, with other damage for the living."""
        fight = self.fight
        bodies = (
            it if it.dead else it._replace(damage=new) for it, new in zip(fight.bodies, harm, strict=True)
        )
        return self._replace(fight=fight._replace(bodies=tuple(bodies)), start=fight.now)

    @property
    def situation(self) -> Situation:
        """What the rest of the fight depends on."""
        fight, now = self.fight, self.fight.now
        cures = [sum(1 for _ in _cures(fight, who)) for who in range(len(fight.dues))]
        phase = (
            tuple(due if due == NEVER else due - now for due in fight.dues),
            fight.plans,
            tuple(_timeless(body, now, curable=any(cures)) for body in fight.bodies),
            self.sides,
            self.positions and tuple(self.positions.areas.values()),
            self.best and self.best[1:],
        )
        harm = tuple(FALLEN if body.dead else body.damage for body in fight.bodies)
        return Situation(phase, harm, self._safe(cures), _MOST_CURES - sum(cures))

    def _safe(self, cures: Sequence[int]) -> tuple[int, ...]:
        """Return the damage that each could have, and still neither die in the next step nor be cured."""
        fight = self.fight
        actors = [fight.dues.index(fight.now)] if fight.now in fight.dues else range(len(fight.dues))
        safe = [0] * len(fight.dues)
        for side in self.sides:
            plans = (plan for who in actors if who not in side and (plan := fight.plans[who]))
            worst = max((_most(deed.damage) for deed, _ in plans), default=0)
            for who in side if not any(cures[friend] for friend in side) else ():
                poisons = sum(_most(it.poison) for it in fight.bodies[who].effects)
                safe[who] = fight.cast.cards[who].hit_points - 1 - worst - poisons
        return tuple(safe)


_MOST_CURES = 10_000


def _after_acting(best: Choosing, fight: Fight, who: int) -> Choosing:
    plan = fight.plans[who]
    if plan and fight.cast.habits[who] == BEST and fight.cast.rulings[ATTACK_RATE] != DIVIDE:
        return best._replace(just_done=best.just_done | {(who, fight.cast.cards[who].after(plan[0]))})
    return best


def _label(names: Sequence[str], who: int, plan: Plan) -> str:
    deed, targets = plan
    what = f"close with {deed.then}" if deed.moving else deed.name
    return f"{names[who]}: {what} {'on' if deed.kindly else 'at'} {listed(names[it] for it in targets)}"


def _cures(fight: Fight, who: int) -> Iterator[Deed]:
    """Yield each cure that someone has yet to cast."""
    plan, card = fight.plans[who], fight.cast.cards[who]
    deeds = [*map(card.deed, fight.bodies[who].spells), plan and plan[0]]
    return (deed for deed in deeds if deed and deed.healing)


def _timeless(body: Body, now: int, *, curable: bool) -> Hashable:
    """Return a body without the time of day or the damage. That of the dead matters to a cure."""
    effects = tuple((it.name, it.condition, it.poison, it.began < now, it.ends - now) for it in body.effects)
    return body.spells, effects, body.dead and (body.damage if curable else True)


@lru_cache(maxsize=1024)
def _most(amount: str) -> int:
    return int(max(parse(amount).odds().weights)) if amount else 0
