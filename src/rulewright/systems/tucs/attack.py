"""The AD&D attack roll that TUCS leaves as it is."""

from enum import StrEnum
from typing import Annotated

from rulewright.chance import Dice
from rulewright.kit import Number, Rulings, Tone, test
from rulewright.kit.names import signed

MODIFIERS = {
    "higher ground": 1,
    "from the rear": 2,
    "target surprised": 1,
    "target off balance": 2,
    "target stunned": 4,
    "target prone": 4,
    "target invisible": -4,
    "medium range": -2,
    "long range": -5,
}


class Outcome(StrEnum):
    HIT = "hit"
    MISS = "miss"


@test("Attack", outcomes={Outcome.HIT: Tone.GOOD, Outcome.MISS: Tone.BAD}, example={"thac0": 14, "ac": 6})
def attack(
    dice: Dice,
    rulings: Rulings,
    thac0: Annotated[int, Number("THAC0", -20, 40, help="The attacker’s roll to hit Armour Class 0.")],
    ac: Annotated[int, Number("AC", -20, 20, help="The target’s Armour Class.", opposing=True)],
    modifier: Annotated[int, Number("Modifier", -40, 40, MODIFIERS, opposing=True)] = 0,
) -> Outcome:
    """A d20 + modifier must reach THAC0 − AC. A natural 20 hits and a natural 1 misses."""
    needed = thac0 - ac
    dice.note(f"THAC0 {thac0} − AC {ac if ac >= 0 else f'({ac})'}: it takes {needed} to hit.", secret=True)
    face = dice.roll(20)
    if face in (1, 20):
        dice.note(f"A natural {face} always {'hits' if face == 20 else 'misses'}.", secret=False)
        return Outcome.HIT if face == 20 else Outcome.MISS
    if modifier:
        dice.note(f"The roll is {face}{signed(modifier)} = {face + modifier}.", secret=True)
    return Outcome.HIT if face + modifier >= needed else Outcome.MISS
