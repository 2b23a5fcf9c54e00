"""The two AD&D rolls that TUCS leaves as they are: the attack and the saving throw."""

from enum import StrEnum

from rulewright.chance import Dice, rule
from rulewright.kit import Tone, signed
from rulewright.systems.tucs.rules.rulings import SAVING_THROWS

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


class Blow(StrEnum):
    """How an attack roll ends."""

    HIT = "hit"
    MISS = "miss"


class Throw(StrEnum):
    """How a saving throw ends."""

    SAVED = "saved"
    FAILED = "failed"


BLOWS = {Blow.HIT: Tone.GOOD, Blow.MISS: Tone.BAD}
THROWS = {Throw.SAVED: Tone.GOOD, Throw.FAILED: Tone.BAD}


@rule
def to_hit(dice: Dice, thac0: int, ac: int, modifier: int) -> Blow:
    """Roll an attack."""
    needed = thac0 - ac
    dice.note(f"THAC0 {thac0} − AC {ac if ac >= 0 else f'({ac})'}: it takes {needed} to hit.", secret=True)
    face = dice.roll(20)
    if face in (1, 20):
        dice.note(f"A natural {face} always {'hits' if face == 20 else 'misses'}.", secret=False)
        return Blow.HIT if face == 20 else Blow.MISS
    if modifier:
        dice.note(f"The roll is {face}{signed(modifier)} = {face + modifier}.", secret=True)
    return Blow.HIT if face + modifier >= needed else Blow.MISS


@rule
def saving_throw(dice: Dice, needed: int, modifier: int) -> Throw:
    """Roll a saving throw."""
    face = dice.roll(20)
    dice.note(f"It takes {needed} to save.", secret=False, ruling=SAVING_THROWS.id)
    if modifier:
        dice.note(f"The roll is {face}{signed(modifier)} = {face + modifier}.", secret=True)
    return Throw.SAVED if face + modifier >= needed else Throw.FAILED
