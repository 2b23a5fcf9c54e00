"""How many TUs from now an action falls due."""

from collections.abc import Collection

from rulewright.chance import Dice, rule
from rulewright.kit import Rulings, signed
from rulewright.systems.tucs.rules.arms import HASTE
from rulewright.systems.tucs.rules.rates import DIVIDE, RATES, own_gap
from rulewright.systems.tucs.rules.rulings import ATTACK_RATE, CREATURE_SPEED, MOVING, ROUTINES, SPELL_EXPENSE
from rulewright.systems.tucs.rules.sheet import Condition, Deed


def pace(conditions: Collection[Condition | None]) -> int:
    """Return what haste and slowness add to a speed. Two of a kind count once."""
    return HASTE * ((Condition.SLOWED in conditions) - (Condition.HASTED in conditions))


def move(rulings: Rulings, then: str = "") -> Deed:
    """Return a move to the next area of a plan, with any attack that it closes for."""
    return Deed("move", rulings[MOVING], ruling=MOVING.id, then=then, moving=True)


def order(mine: int, theirs: int) -> str:
    """Return whether an action due at one TU comes before, together with or after one due at another."""
    if mine == theirs:
        return "together"
    return "before" if mine < theirs else "after"


@rule
def initiative(dice: Dice, rulings: Rulings, deed: Deed, pace: int = 0, repeated: bool = False) -> int:
    """Roll the TUs until a deed falls due. It is `repeated` if it has only just been done."""
    if deed.spell:
        face, expense = dice.roll(10), rulings[SPELL_EXPENSE]
        delay: int = face + deed.speed + expense
        dice.note(f"{face} + casting time {deed.speed} + spell expense {expense} = {delay} TU.", secret=False)
        return delay

    table = rulings[ATTACK_RATE]
    gap = own_gap(table, deed.rate) if table != DIVIDE and (deed.aimed or deed.rate != "1") else None
    if gap and repeated:
        delay = gap + pace
        working, ruling = f"The referee’s table gives {gap} for rate {deed.rate}", ATTACK_RATE.id
    else:
        face = dice.roll(10)
        delay = face + deed.speed + pace
        working, ruling = f"{face} + speed {deed.speed}", deed.ruling
    if pace:
        working += f"{signed(pace)} for {'haste' if pace < 0 else 'slowness'}"
    dice.note(f"{working} = {delay} TU.", secret=False, ruling=CREATURE_SPEED.id if pace else ruling or None)
    if deed.rate != "1" and not gap:
        rate = RATES[deed.rate]
        ruling = ROUTINES.id if deed.then else ATTACK_RATE.id
        delay = -(-delay * rate.denominator // rate.numerator)
        dice.note(f"At {deed.rate} attacks a round, that is {delay} TU.", secret=False, ruling=ruling)
    if delay < 1:
        dice.note("No delay is under 1 TU.", secret=False, ruling=ATTACK_RATE.id)
    return max(delay, 1)
