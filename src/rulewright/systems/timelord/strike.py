"""One attack: to hit, to get through armour, and to fell."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from rulewright.chance import Dice, rule
from rulewright.kit import Number, Rulings, Tone, test
from rulewright.kit.names import signed
from rulewright.systems.timelord.difference import beat_the_difference
from rulewright.systems.timelord.rulings import FELLING
from rulewright.systems.timelord.sheet import traits


class Outcome(StrEnum):
    DOWN = "down"
    HURT = "hurt"
    DEFLECTED = "deflected"
    MISS = "miss"


TONES = dict(zip(Outcome, (Tone.GREAT, Tone.GOOD, Tone.BAD, Tone.AWFUL), strict=True))

Terms = tuple[tuple[str, int], ...]
"""The named parts of a sum."""


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def spelt(terms: Terms) -> str:
    (first, start), *rest = terms
    added = "".join(
        signed(value).replace(f" {abs(value)}", f" {name} {abs(value)}") for name, value in rest if value
    )
    return f"{first} {start}{added}"


@dataclass(frozen=True)
class Blow:
    ability: Terms
    difficulty: Terms
    damage: int
    armour: int
    strength: int
    stopped: bool = False
    """Something will stop it if it hits."""


@rule
def strike(dice: Dice, rulings: Rulings, blow: Blow, thorough: bool = False) -> Outcome:
    """If `thorough`, every stage is rolled even after one fails, so that the count of dice tells nothing."""
    dice.note(f"To hit: {spelt(blow.ability)} against {spelt(blow.difficulty)}.", secret=True)
    hit = beat_the_difference(dice, total(blow.ability), total(blow.difficulty))
    through = felled = False
    if (hit and not blow.stopped) or thorough:
        through = _pierce(dice, blow)
    if through or thorough:
        felled = _fell(dice, rulings, blow)
    if not hit:
        return Outcome.MISS
    return Outcome.DEFLECTED if not through else Outcome.DOWN if felled else Outcome.HURT


def _pierce(dice: Dice, blow: Blow) -> bool:
    if not blow.armour and not dice.veiled:
        return True
    dice.note("Against any armour:", secret=False)
    return beat_the_difference(dice, blow.damage, blow.armour)


def _fell(dice: Dice, rulings: Rulings, blow: Blow) -> bool:
    above = blow.damage > blow.strength
    compared = f"Damage {blow.damage} is {'' if above else 'not '}above Strength {blow.strength}."
    tested = rulings[FELLING] == "test" and (dice.veiled or not above)
    if tested:
        dice.note("To fell:", secret=False)
    dice.note(compared, secret=True, ruling=None if above else FELLING.id)
    return beat_the_difference(dice, blow.damage, blow.strength) if tested else above


@test(
    "Attack",
    outcomes=TONES,
    example={"ability": 6, "size": 2, "wounds": 4, "strength": 2, "armour": 5},
    traits=traits,
)
def attack(
    dice: Dice,
    rulings: Rulings,
    ability: Annotated[int, Number("Ability", -20, 99, help="Control + the weapon’s ability − movement.")],
    size: Annotated[int, Number("Size", 0, 99, help="The target’s.", opposing=True)],
    wounds: Annotated[
        int, Number("Wounds", 1, 99, {"fist": 2, "blunt": 3, "edged": 4}, help="The weapon’s.")
    ],
    strength: Annotated[int, Number("Strength", 0, 99, help="The target’s.", opposing=True)],
    range: Annotated[int, Number("Range", 0, 99, help="About 3 m is 1.", opposing=True)] = 0,
    dodge: Annotated[int, Number("Dodge", 0, 99, help="A dodger’s Control.", opposing=True)] = 0,
    armour: Annotated[int, Number("Armour", 0, 99, opposing=True)] = 0,
    modifier: Annotated[int, Number("Modifier", -20, 20, help="Added to the difficulty.", opposing=True)] = 0,
) -> Outcome:
    """One blow from its numbers: to hit, to get through armour, and to fell."""
    difficulty = (("Size", size), ("range", range), ("dodging", dodge), ("modifier", modifier))
    return strike(
        dice, rulings, Blow((("ability", ability),), difficulty, wounds, armour, strength), dice.veiled
    )
