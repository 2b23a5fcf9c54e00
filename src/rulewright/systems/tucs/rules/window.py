"""What becomes of a spell while foes keep striking at its caster. Times are in TUs from now."""

from functools import lru_cache
from typing import NamedTuple

from rulewright.chance import Dice, Drawable
from rulewright.kit import Rulings, draw_amount, solved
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


def fate_of_spell(dice: Dice, siege: Siege, spell: Deed) -> Fate:
    """Roll what becomes of a spell that is declared now, if its caster does not die first."""
    rulings = siege.rulings
    window = window_of(dice, rulings, spell)
    dangers = [solved(_poison, poison, save, _later(window, onset)) for poison, save, onset in siege.poisons]
    for threat, due in siege.threats:
        dangers.append(
            solved(_declare, rulings, threat, window) if due is None else _due(rulings, threat, window, due)
        )
    return dice.fold(_worse, dangers, Fate.STANDS)


@lru_cache(maxsize=256)
def most_damage_before(siege: Siege, spell: Deed) -> int:
    """Return a limit to the damage that a caster can take before the casting window opens."""
    opens = max(window.start for window in solved(window_of, siege.rulings, spell).odds().weights)
    total = sum(_most(poison) for poison, _, onset in siege.poisons if onset < opens)
    for threat, due in siege.threats:
        quickest = pace([it for it, _ in threat.conditions if it is Condition.HASTED])
        first, gap = (
            min(solved(initiative, siege.rulings, threat.deed, quickest, again).odds().weights)
            for again in (False, True)
        )
        blows = range(first if due is None else due, opens, min(first, gap) if threat.repeats else opens)
        total += len(blows) * (_most(threat.deed.damage) + _most(threat.deed.poison))
    return total


def _most(amount: str) -> int:
    return max(solved(draw_amount, amount).odds().weights) if amount else 0


def _worse(dice: Dice, so_far: Fate, danger: Drawable[Fate]) -> Fate:
    return max(so_far, dice.draw(danger))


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
        fates.append(dice.draw(solved(_declare, rulings, threat, window, True)))
    return max(fates)


def _poison(dice: Dice, poison: str, save: int, window: range) -> Fate:
    return fate(poisoning(dice, poison, save), window, 0)
