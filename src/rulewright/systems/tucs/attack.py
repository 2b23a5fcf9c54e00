"""The two AD&D rolls that TUCS leaves as they are: the attack and the saving throw."""

from enum import StrEnum
from typing import Annotated, Any

from rulewright.chance import Dice, rule
from rulewright.kit import Number, Rulings, Subject, Tone, test
from rulewright.kit.names import signed
from rulewright.systems.tucs.card import Card, Peril
from rulewright.systems.tucs.rulings import SAVING_THROWS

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

THAC0 = Number("THAC0", -40, 60, help="The attacker’s roll to hit Armour Class 0.")
AC = Number("AC", -20, 20, help="The target’s Armour Class.", opposing=True)
SAVE = Number("Save", 1, 30, help="The number on the card.")


class Blow(StrEnum):
    HIT = "hit"
    MISS = "miss"


class Throw(StrEnum):
    SAVED = "saved"
    FAILED = "failed"


BLOWS = {Blow.HIT: Tone.GOOD, Blow.MISS: Tone.BAD}
THROWS = {Throw.SAVED: Tone.GOOD, Throw.FAILED: Tone.BAD}


@rule
def to_hit(dice: Dice, thac0: int, ac: int, modifier: int) -> Blow:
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
    face = dice.roll(20)
    dice.note(f"It takes {needed} to save.", secret=False, ruling=SAVING_THROWS.id)
    if modifier:
        dice.note(f"The roll is {face}{signed(modifier)} = {face + modifier}.", secret=True)
    return Throw.SAVED if face + modifier >= needed else Throw.FAILED


def _attacks(subject: Subject[Card]) -> dict[str, dict[str, Any]]:
    card = subject.sheet
    rolled = {deed.name: {"thac0": card.thac0 - deed.bonus} for deed in card.deeds if deed.attack}
    return {"THAC0": {"thac0": card.thac0}, **rolled}


@test("Attack", outcomes=BLOWS, example={"thac0": 14, "ac": 6}, traits=_attacks)
def attack(
    dice: Dice,
    rulings: Rulings,
    thac0: Annotated[int, THAC0],
    ac: Annotated[int, AC],
    modifier: Annotated[int, Number("Modifier", -40, 40, MODIFIERS, opposing=True)] = 0,
) -> Blow:
    """A d20 + modifier must reach THAC0 − AC. A natural 20 hits and a natural 1 misses."""
    return to_hit(dice, thac0, ac, modifier)


def _saves(subject: Subject[Card]) -> dict[str, dict[str, Any]]:
    return {str(peril): {"save": subject.sheet.save(peril)} for peril in Peril}


@test("Saving throw", outcomes=THROWS, example={"save": 14, "modifier": 2}, traits=_saves)
def save(
    dice: Dice,
    rulings: Rulings,
    save: Annotated[int, SAVE],
    modifier: Annotated[int, Number("Modifier", -40, 40, opposing=True)] = 0,
) -> Throw:
    """A d20 + modifier must reach the number on the card."""
    return saving_throw(dice, save, modifier)
