"""What becomes of a spell while foes keep striking at its caster. Times are in TUs from now."""

from functools import lru_cache, reduce
from itertools import product
from math import lcm
from typing import NamedTuple

from rulewright.chance import Dice, Distribution, Drawable
from rulewright.kit import Rulings, draw_amount, fold, solved
from rulewright.systems.tucs.rules.combat import Defence, Fate, fate, poisoning, strike
from rulewright.systems.tucs.rules.initiative import initiative, pace
from rulewright.systems.tucs.rules.sheet import Condition, Deed
from rulewright.systems.tucs.rules.timeline import TU_PER_ROUND, casting_window


class Threat(NamedTuple):
    """A foe's deed, with the caster's numbers against it."""

    deed: Deed
    thac0: int
    defence: Defence
    poison_save: int
    repeats: bool
    conditions: tuple[tuple[Condition, int], ...] = ()
    """The foe's own, each with the TUs that it has left."""
    routine: tuple[tuple[Deed, Defence], ...] = ()
    """The foe's attacks, if this one is part of a routine."""

    def following(self) -> "Threat":
        """Return the threat of the foe's next attack."""
        for deed, defence in self.routine:
            if fold(deed.name) == fold(self.deed.then):
                return self._replace(deed=deed, defence=defence)
        return self

    def later(self, delay: int) -> "Threat":
        """Return the threat after some TUs."""
        return self._replace(
            conditions=tuple((it, left - delay) for it, left in self.conditions if left > delay)
        )


class Siege(NamedTuple):
    """All that bears down on a caster."""

    rulings: Rulings
    threats: tuple[tuple[Threat, int | None], ...]
    """Each with when it is due, if it is declared."""
    poisons: tuple[tuple[str, int, int], ...] = ()
    """The damage, the save and the onset of each that the caster already bears."""


def window_of(dice: Dice, rulings: Rulings, spell: Deed) -> range:
    """Roll the casting window of a spell that is declared now."""
    return casting_window(initiative(dice, rulings, spell), spell.speed)


@lru_cache(maxsize=256)
def odds_of_fate(siege: Siege, spell: Deed) -> Distribution[Fate]:
    """Return the odds of what becomes of a spell that is declared now, if its caster does not die first."""
    windows = solved(window_of, siege.rulings, spell).odds()
    dangers = [_by_window(siege.rulings, spell, threat, due) for threat, due in siege.threats]
    dangers += [
        {it: solved(_poison, poison, save, _later(it, onset)).odds() for it in windows.weights}
        for poison, save, onset in siege.poisons
    ]
    # Once the window is known, each danger is independent of the others.
    worst = {it: reduce(_worse, (danger[it] for danger in dangers)) for it in windows.weights}
    common = lcm(*(odds.denominator for odds in worst.values()))
    weights = dict.fromkeys(Fate, 0)
    for window, odds in worst.items():
        for outcome, weight in odds.weights.items():
            weights[outcome] += windows.weights[window] * weight * (common // odds.denominator)
    return Distribution(weights, common * windows.denominator)


@lru_cache(maxsize=1024)
def _by_window(
    rulings: Rulings, spell: Deed, threat: Threat, due: int | None
) -> dict[range, Distribution[Fate]]:
    """Return the odds of the fate from one threat, for each window that a spell may have."""
    windows = solved(window_of, rulings, spell).odds().weights
    if due is None:
        return {it: solved(_declare, rulings, threat, it).odds() for it in windows}
    return {it: _due(rulings, threat, it, due).odds() for it in windows}


def _worse(one: Distribution[Fate], other: Distribution[Fate]) -> Distribution[Fate]:
    return one.combine(other, max)


def most_damage_before(siege: Siege, spell: Deed) -> int:
    """Return a limit to the damage that a caster can take before the casting window opens."""
    opens = max(window.start for window in solved(window_of, siege.rulings, spell).odds().weights)
    total = sum(_most(poison) for poison, _, onset in siege.poisons if onset < opens)
    return total + sum(_most_from(siege.rulings, threat, due, opens) for threat, due in siege.threats)


@lru_cache(maxsize=1024)
def _most_from(rulings: Rulings, threat: Threat, due: int | None, until: int) -> int:
    quickest = pace([it for it, _ in threat.conditions if it is Condition.HASTED])
    deeds = [threat.deed, *(deed for deed, _ in threat.routine)]
    timings = product(deeds, [quickest], (False, True))
    gap = min(min(solved(initiative, rulings, *timing).odds().weights) for timing in timings)
    blows = range(gap if due is None else due, until, gap if threat.repeats else until)
    return len(blows) * max(_most(deed.damage) + _most(deed.poison) for deed in deeds)


def _most(amount: str) -> int:
    return max(solved(draw_amount, amount).odds().weights) if amount else 0


def _later(window: range, delay: int) -> range:
    return range(window.start - delay, window.stop - delay)


def _due(rulings: Rulings, threat: Threat, window: range, delay: int) -> Drawable[Fate]:
    """Return the fate from a blow after a delay. It is solved from its own TU, so that like cases are one."""
    return solved(_blow, rulings, threat.later(delay), _later(window, min(delay, window.stop)))


def _declare(dice: Dice, rulings: Rulings, threat: Threat, window: range, repeated: bool = False) -> Fate:
    """Roll the fate from a foe who declares as soon as it is free of any stun."""
    stun = max((left for it, left in threat.conditions if it is Condition.STUNNED), default=0)
    conditions = [it for it, left in threat.conditions if left > stun]
    delay = initiative(dice, rulings, threat.deed, pace(conditions), repeated and not stun)
    return dice.draw(_due(rulings, threat, window, stun + delay))


def _blow(dice: Dice, rulings: Rulings, threat: Threat, window: range) -> Fate:
    """Roll the fate from a blow that is due now, from its poison, and from all its repeats."""
    if window.stop <= 0:
        return Fate.STANDS
    deed = threat.deed
    [dealt] = dice.draw(solved(strike, deed, threat.thac0, (threat.defence,)))
    fates = [fate(dealt, window, 0)]
    if deed.poison and dealt.rounds:
        onset = dealt.rounds * TU_PER_ROUND
        fates.append(dice.draw(solved(_poison, deed.poison, threat.poison_save, _later(window, onset))))
    if threat.repeats:
        fates.append(dice.draw(solved(_declare, rulings, threat.following(), window, True)))
    return max(fates)


def _poison(dice: Dice, poison: str, save: int, window: range) -> Fate:
    return fate(poisoning(dice, poison, save), window, 0)
