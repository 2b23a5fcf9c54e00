"""One blow: whether it hits, gets through armour, and knocks its target down."""

from dataclasses import dataclass
from enum import StrEnum

from rulewright.chance import Dice, rule
from rulewright.kit import Rulings, Tone, signed
from rulewright.systems.timelord.rules.checks import beat_the_difference
from rulewright.systems.timelord.rules.rulings import FELLING


class Outcome(StrEnum):
    """How a blow ends."""

    DOWN = "down"
    HURT = "hurt"
    DEFLECTED = "deflected"
    MISS = "miss"


TONES = dict(zip(Outcome, (Tone.GREAT, Tone.GOOD, Tone.BAD, Tone.AWFUL), strict=True))

Terms = tuple[tuple[str, int], ...]
"""The named parts of a sum."""


def total(terms: Terms) -> int:
    """Return the sum of the parts."""
    return sum(value for _, value in terms)


def _in_words(terms: Terms) -> str:
    (first, start), *rest = terms
    added = "".join(
        signed(value).replace(f" {abs(value)}", f" {name} {abs(value)}") for name, value in rest if value
    )
    return f"{first} {start}{added}"


@dataclass(frozen=True)
class Blow:
    """The numbers that decide one blow."""

    ability: Terms
    difficulty: Terms
    damage: int
    armour: int
    strength: int
    stopped: bool = False
    """Something will stop it if it hits."""


@rule
def strike(dice: Dice, rulings: Rulings, blow: Blow, thorough: bool = False) -> Outcome:
    """Roll one blow.

    If `thorough`, every stage is rolled even after one fails, so that the count of dice tells nothing.
    """
    dice.note(f"To hit: {_in_words(blow.ability)} against {_in_words(blow.difficulty)}.", secret=True)
    hit = beat_the_difference(dice, total(blow.ability), total(blow.difficulty))
    through = felled = False
    if (hit and not blow.stopped) or thorough:
        through = _pierce(dice, blow, masking=thorough)
    if through or thorough:
        felled = _fell(dice, rulings, blow, masking=thorough)
    if not hit:
        return Outcome.MISS
    return Outcome.DEFLECTED if not through else Outcome.DOWN if felled else Outcome.HURT


def _pierce(dice: Dice, blow: Blow, *, masking: bool) -> bool:
    if not blow.armour and not dice.veiled:
        return True
    dice.note("Does it get through any armour?", secret=False)
    through = beat_the_difference(dice, blow.damage, blow.armour)
    dice.note("It gets through." if through else "It does not get through.", secret=masking)
    return through


def _fell(dice: Dice, rulings: Rulings, blow: Blow, *, masking: bool) -> bool:
    above = blow.damage > blow.strength
    compared = f"Damage {blow.damage} is {'' if above else 'not '}above Strength {blow.strength}."
    tested = rulings[FELLING] == "test" and (dice.veiled or not above)
    if tested:
        dice.note("Does the blow knock them down?", secret=False)
    dice.note(compared, secret=True, ruling=None if above else FELLING.id)
    if not tested:
        return above
    felled = beat_the_difference(dice, blow.damage, blow.strength)
    dice.note("It knocks them down." if felled else "It does not knock them down.", secret=masking)
    return felled
