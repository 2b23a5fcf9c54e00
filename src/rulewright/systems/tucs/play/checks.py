"""The attack and the saving throw, as tests that need no fight."""

from typing import Annotated, Any

from rulewright.chance import Dice
from rulewright.kit import Number, Rulings, Subject, test
from rulewright.systems.tucs.files.fields import AC, SAVE, THAC0
from rulewright.systems.tucs.rules.checks import BLOWS, MODIFIERS, THROWS, Blow, Throw, saving_throw, to_hit
from rulewright.systems.tucs.rules.sheet import Card, Peril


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
