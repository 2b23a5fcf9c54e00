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
    _delays: dict[tuple[int, Deed, int, bool], Drawable[int]] = field(default_factory=dict)
    _blows: dict[tuple[int, Deed, int, int], Drawable[tuple[Impact, ...]]] = field(default_factory=dict)

    def delay(self, dice: Dice, who: int, deed: Deed, speeding: int, repeated: bool) -> int:
        """Roll initiative, in one step."""
        key = who, deed, speeding, repeated
        if (delay := self._delays.get(key)) is None:
            delay = self._delays[key] = solved(initiative, self.rulings, deed, speeding, repeated)
        return dice.draw(delay)

    def strike(
        self, dice: Dice, who: int, deed: Deed, targets: Sequence[int], advantages: Sequence[int]
    ) -> tuple[Impact, ...]:
        """Roll a deed's impact on each target: in one step, if it has one target and few cases."""
        key = who, deed, targets[0], advantages[0]
        if len(targets) == 1 and (blow := self._blows.get(key)):
            return dice.draw(blow)
        defences = tuple(
            Defence.of(self.cards[it], deed, edge) for it, edge in zip(targets, advantages, strict=True)
        )
        if len(targets) > 1 or not _has_few_cases(deed):
            return strike(dice, deed, self.cards[who].thac0, defences)
        blow = self._blows[key] = solved(strike, deed, self.cards[who].thac0, defences)
        return dice.draw(blow)


@lru_cache(maxsize=1024)
def _has_few_cases(deed: Deed) -> bool:
    amounts = [parse(it).odds() for it in (deed.damage, deed.healing, deed.rounds) if it]
    return prod(it.denominator for it in amounts) <= _FEW_CASES and not any(it.unresolved for it in amounts)


class Fight(NamedTuple):
    """All that a fight can change. Each tuple but `effects` has one item for each of the cast."""

    cast: Cast
    now: int
    damage: tuple[int, ...]
    dues: tuple[int, ...]
    plans: tuple[Plan | None, ...]
    spells: tuple[tuple[str, ...], ...]
    """A name for each copy that is left, in order."""
    effects: tuple[Effect, ...]

    def is_dead(self, who: int) -> bool:
        """Return whether someone has fallen."""
        return is_fatal(self.cast.cards[who], self.damage[who])

    def borne(self, who: int) -> list[Effect]:
        """Return the effects on someone."""
        key = self.cast.ids[who]
        return [it for it in self.effects if it.bearer == key]

    def may_declare(self, who: int) -> bool:
        """Return whether someone is neither dead nor stunned."""
        stunned = self.effects and Condition.STUNNED in [it.condition for it in self.borne(who)]
        return not (stunned or self.is_dead(who))

    def declare(self, dice: Dice, who: int, plan: Plan, repeated: bool = False) -> "Fight":
        """Return the fight after someone puts a deed on the time line, in place of any that is done."""
        cast, now, damage, dues, plans, spells, effects = self
        deed = plan[0]
        speeding = pace([it.condition for it in self.borne(who)]) if effects else 0
        due = now + cast.delay(dice, who, deed, speeding, repeated)
        if deed.copies:
            left = list(spells[who])
            left.remove(deed.name)
            spells = _with(spells, who, tuple(left))
        return Fight(cast, now, damage, _with(dues, who, due), _with(plans, who, plan), spells, effects)

    def advance(self, dice: Dice, limit: int) -> "Fight":
        """Return the fight at the next TU where something is due or ends, after any poison has set in."""
        cast, _, damage, dues, plans, spells, effects = self
        now = min(min(dues), effects[0].ends if effects else NEVER, limit)
        fight = Fight(cast, now, damage, dues, plans, spells, effects)
        while fight.effects and fight.effects[0].ends <= now:
            ended = fight.effects[0]
            fight = fight._replace(effects=fight.effects[1:])
            if ended.poison:
                who = cast.ids.index(ended.bearer)
                fight = fight._suffer(who, poisoning(dice, ended.poison, cast.cards[who].save(Peril.POISON)))
        return fight

    def carry_out(self, dice: Dice, who: int, deed: Deed, targets: Sequence[int]) -> "Fight":
        """Return the fight after a deed has met its targets. Follow it with `declare` or `withdraw`."""
        if not targets:
            return self
        edges = (
            [advantage(self.borne(it), self.now) for it in targets]
            if self.effects and deed.attack
            else [0] * len(targets)
        )
        fight = self
        for target, dealt in zip(targets, self.cast.strike(dice, who, deed, targets, edges), strict=True):
            if dealt.damage or dealt.healing:
                fight = fight._suffer(target, dealt)
            if dealt.rounds and (deed.condition or deed.poison) and not fight.is_dead(target):
                effect = effect_of(deed, dealt.rounds, self.cast.ids[target], self.now)
                fight = fight.with_effects([*fight.effects, effect])._disturb(target, dealt)
        return fight

    def withdraw(self, who: int) -> "Fight":
        """Return the fight with someone's action off the time line."""
        return self._replace(dues=_with(self.dues, who, NEVER), plans=_with(self.plans, who, None))

    def with_effects(self, effects: Iterable[Effect]) -> "Fight":
        """Return the fight with these effects, in the order in which they end."""
        place = self.cast.ids.index
        ordered = sorted(effects, key=lambda it: (it.ends, it.name, place(it.bearer), it.began))
        return self._replace(effects=tuple(ordered))

    def _suffer(self, who: int, dealt: Impact) -> "Fight":
        cast, now, damage, dues, plans, spells, effects = self
        total = damage[who] + (dealt.damage or 0)
        dies = is_fatal(cast.cards[who], total)
        if dies:
            effects = tuple(it for it in effects if it.bearer != cast.ids[who])
        if dealt.healing:
            total = after_healing(total, dealt.healing)
        fight = Fight(cast, now, _with(damage, who, total), dues, plans, spells, effects)
        return fight._disturb(who, dealt, dies)

    def _disturb(self, who: int, dealt: Impact, dies: bool = False) -> "Fight":
        plan = self.plans[who]
        if plan is None:
            return self
        deed = plan[0]
        outcome = fate(
            dealt, casting_window(self.dues[who], deed.speed if deed.spell else 0), self.now, dies=dies
        )
        if outcome is Fate.STANDS:
            return self
        if outcome is Fate.CANCELLED and deed.copies:
            given_back = tuple(sorted((*self.spells[who], deed.name)))
            return self.withdraw(who)._replace(spells=_with(self.spells, who, given_back))
        return self.withdraw(who)


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)
