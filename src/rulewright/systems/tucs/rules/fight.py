"""A whole fight as one small value, with no table. A combatant is known by its place in the cast."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeVar

from rulewright import parse
from rulewright.chance import Dice, Drawable
from rulewright.kit import Rulings, solved
from rulewright.systems.tucs.rules.combat import (
    Defence,
    Fate,
    Impact,
    advantage,
    effect_of,
    fate,
    poisoning,
    strike,
)
from rulewright.systems.tucs.rules.health import after_healing, is_fatal
from rulewright.systems.tucs.rules.initiative import initiative, pace
from rulewright.systems.tucs.rules.sheet import Card, Condition, Deed, Peril
from rulewright.systems.tucs.rules.timeline import Effect, casting_window

T = TypeVar("T")

NEVER = 10**9
"""When someone who has declared nothing is due."""
_FEW_CASES = 10_000

Plan = tuple[Deed, tuple[int, ...]]
"""A deed and its targets."""


@dataclass(frozen=True, eq=False)
class Cast:
    """What stays the same for a whole fight. Those who are due together act in this order."""

    rulings: Rulings
    ids: tuple[str, ...]
    cards: tuple[Card, ...]
    habits: tuple[str, ...]
    """How each chooses, for a tactic to read."""
    _delays: dict[tuple[int, Deed, int, bool], Drawable[int]] = field(default_factory=dict)
    _blows: dict[tuple[int, Deed, int, int], Drawable[tuple[Impact, ...]]] = field(default_factory=dict)

    def strike(self, dice: Dice, who: int, deed: Deed, target: int, edge: int) -> Impact:
        """Roll a deed's impact on one target, with this advantage: in one step, if it has few cases."""
        key = who, deed, target, edge
        if (blow := self._blows.get(key)) is None:
            numbers = deed, self.cards[who].thac0, (Defence.of(self.cards[target], deed, edge),)
            if not _has_few_cases(deed):
                return strike(dice, *numbers)[0]
            blow = self._blows[key] = solved(strike, *numbers)
        return dice.draw(blow)[0]

    def delay(self, dice: Dice, who: int, deed: Deed, speeding: int, repeated: bool) -> int:
        """Roll initiative, in one step."""
        key = who, deed, speeding, repeated
        if (delay := self._delays.get(key)) is None:
            delay = self._delays[key] = solved(initiative, self.rulings, deed, speeding, repeated)
        return dice.draw(delay)


@lru_cache(maxsize=1024)
def _has_few_cases(deed: Deed) -> bool:
    amounts = [parse(it).odds() for it in (deed.damage, deed.healing, deed.rounds) if it]
    return prod(it.denominator for it in amounts) <= _FEW_CASES and not any(it.unresolved for it in amounts)


class Body(NamedTuple):
    """What a fight can change about one combatant, apart from its declared action."""

    damage: int
    spells: tuple[str, ...]
    """A name for each copy that is left, in order."""
    dead: bool = False
    effects: tuple[Effect, ...] = ()

    @property
    def may_declare(self) -> bool:
        """Whether it is neither dead nor stunned."""
        return not self.dead and not (
            self.effects and any(it.condition is Condition.STUNNED for it in self.effects)
        )


class Fight(NamedTuple):
    """All that a fight can change. Each tuple has one item for each of the cast."""

    cast: Cast
    now: int
    dues: tuple[int, ...]
    plans: tuple[Plan | None, ...]
    bodies: tuple[Body, ...]
    next_end: int
    """When the first effect ends."""
    deaths: int = 0
    """How many are dead."""

    def declare(self, dice: Dice, who: int, plan: Plan, repeated: bool = False) -> "Fight":
        """Return the fight after someone puts a deed on the time line, in place of any that is done."""
        cast, now, dues, plans, bodies, next_end, deaths = self
        deed, body = plan[0], bodies[who]
        speeding = pace([it.condition for it in body.effects]) if body.effects else 0
        dues = _with(dues, who, now + cast.delay(dice, who, deed, speeding, repeated))
        if plan is not plans[who]:
            plans = _with(plans, who, plan)
        if deed.copies:
            left = list(body.spells)
            left.remove(deed.name)
            bodies = _with(bodies, who, body._replace(spells=tuple(left)))
        return Fight(cast, now, dues, plans, bodies, next_end, deaths)

    def withdraw(self, who: int) -> "Fight":
        """Return the fight with someone's action off the time line."""
        return self._replace(dues=_with(self.dues, who, NEVER), plans=_with(self.plans, who, None))

    def advance(self, dice: Dice, limit: int) -> "Fight":
        """Return the fight at the next TU where something is due or ends, after any poison has set in."""
        cast, _, dues, plans, bodies, next_end, deaths = self
        now = min(*dues, next_end, limit)
        fight = Fight(cast, now, dues, plans, bodies, next_end, deaths)
        return fight._end_effects(dice) if now == next_end else fight

    def carry_out(self, dice: Dice, who: int, deed: Deed, targets: Sequence[int]) -> "Fight":
        """Return the fight after a deed has met its targets. Follow it with `declare` or `withdraw`."""
        cast, bodies, fight = self.cast, self.bodies, self
        if len(targets) == 1:
            borne = bodies[targets[0]].effects
            dealt = cast.strike(dice, who, deed, targets[0], advantage(borne, self.now) if borne else 0)
            return self._suffer(targets[0], dealt, deed) if any(dealt) else self
        defences = [
            Defence.of(cast.cards[it], deed, advantage(bodies[it].effects, self.now)) for it in targets
        ]
        impacts = strike(dice, deed, cast.cards[who].thac0, defences) if targets else ()
        for target, dealt in zip(targets, impacts, strict=True):
            fight = fight._suffer(target, dealt, deed)
        return fight

    def _end_effects(self, dice: Dice) -> "Fight":
        fight = self
        poisons = [
            (it.name, who, it.began, it)
            for who, body in enumerate(self.bodies)
            for it in body.effects
            if it.poison and it.ends == self.now
        ]
        for _, who, _, poison in sorted(poisons, key=lambda it: it[:3]):
            if not fight.bodies[who].dead:
                save = self.cast.cards[who].save(Peril.POISON)
                fight = fight._suffer(who, poisoning(dice, poison.poison, save))
        bodies = tuple(
            body._replace(effects=tuple(it for it in body.effects if it.ends > self.now))
            if body.effects
            else body
            for body in fight.bodies
        )
        return fight._replace(bodies=bodies, next_end=first_end(bodies))

    def _suffer(self, who: int, dealt: Impact, deed: Deed | None = None) -> "Fight":
        cast, now, dues, plans, bodies, next_end, deaths = self
        damage, spells, was_dead, effects = bodies[who]
        damage += dealt.damage or 0
        dead = dies = is_fatal(cast.cards[who], damage)
        if dies:
            effects = ()
        if dealt.healing:
            damage = after_healing(damage, dealt.healing)
            dead = is_fatal(cast.cards[who], damage)
        if dealt.rounds and deed and not dead:
            effects += (effect_of(deed, dealt.rounds, cast.ids[who], now),)
            next_end = min(next_end, effects[-1].ends)
        if plan := plans[who]:
            declared = plan[0]
            window = casting_window(dues[who], declared.speed if declared.spell else 0)
            if outcome := fate(dealt, window, now, dies=dies):
                dues, plans = _with(dues, who, NEVER), _with(plans, who, None)
                if outcome is Fate.CANCELLED and declared.copies:
                    spells = tuple(sorted((*spells, declared.name)))
        bodies = _with(bodies, who, Body(damage, spells, dead, effects))
        if dies and next_end != NEVER:
            next_end = first_end(bodies)
        return Fight(cast, now, dues, plans, bodies, next_end, deaths + dead - was_dead)


def first_end(bodies: Iterable[Body]) -> int:
    """Return the TU at which the first of their effects ends."""
    return min((it.ends for body in bodies for it in body.effects), default=NEVER)


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)
