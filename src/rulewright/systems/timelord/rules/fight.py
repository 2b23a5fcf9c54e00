"""The parts of a turn with no table: an attack with its damage, and a test against death."""

from collections.abc import Mapping
from typing import NamedTuple

from rulewright.chance import Dice
from rulewright.systems.timelord.rules import checks
from rulewright.systems.timelord.rules.blasters import Charge
from rulewright.systems.timelord.rules.combat import Outcome
from rulewright.systems.timelord.rules.health import Harm, most_wounds, survival
from rulewright.systems.timelord.rules.sheet import Sheet
from rulewright.systems.timelord.rules.turn import Attack


class Combatant(NamedTuple):
    """All that a fight can change about one character."""

    wounds: int = 0
    watches: int = 0
    in_peril: bool = False
    """The test against death is due."""
    fallen: bool = False
    charges: tuple[tuple[str, Charge], ...] = ()
    """By the name of the gun."""
    empty: frozenset[str] = frozenset()


def after_attack(dice: Dice, before: Mapping[str, Combatant], attack: Attack) -> Mapping[str, Combatant]:
    """Return everyone, by id, after an attack whose move, if it had one, has succeeded."""
    target, changed = before[attack.target.id], {}
    outcome = dice.draw(attack.solved[target.watches])
    if outcome is not Outcome.MISS:
        changed[attack.target.id] = _struck(target, attack, outcome)
    for fighter in attack.fighters:
        if before[fighter.who.id].charges:
            changed[fighter.who.id] = _after_firing(dice, before[fighter.who.id], fighter.weapon.name)
    return {**before, **changed} if changed else before


def after_the_test(dice: Dice, sheet: Sheet, who: Combatant) -> Combatant:
    """Return someone after the test against death. Whoever fails it has fallen."""
    dies = survival(sheet, who.wounds).draw(dice) is checks.Outcome.FAILURE
    return who._replace(in_peril=False, fallen=dies)


def _struck(target: Combatant, attack: Attack, outcome: Outcome) -> Combatant:
    if outcome is Outcome.DEFLECTED:
        return target._replace(watches=target.watches - attack.swing.smashes_a_watch(target.watches, outcome))
    harm, points = attack.harm
    if harm is Harm.WOUNDS:
        wounds = target.wounds + points
        target = target._replace(wounds=wounds, in_peril=wounds > most_wounds(attack.rulings, attack.victim))
    # One who cannot pass the test is counted as fallen at once, which spares an exact answer many cases.
    falls = outcome is Outcome.DOWN or (target.in_peril and _is_past_saving(attack.victim, target.wounds))
    return target._replace(fallen=True) if falls else target


def _is_past_saving(sheet: Sheet, wounds: int) -> bool:
    """Return whether the test against death is sure to fail."""
    return not survival(sheet, wounds).odds().success


def _after_firing(dice: Dice, shooter: Combatant, gun: str) -> Combatant:
    charges = dict(shooter.charges)
    if gun not in charges:
        return shooter
    charges[gun] = charges[gun].after_a_shot()
    runs_out = charges[gun].running_out().draw(dice) is checks.Outcome.SUCCESS
    return shooter._replace(
        charges=tuple(charges.items()), empty=shooter.empty | {gun} if runs_out else shooter.empty
    )
