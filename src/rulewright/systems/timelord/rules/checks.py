"""Beat the difference, the one mechanism on which all of TIME LORD runs."""

from enum import StrEnum

from rulewright.chance import Dice, rule
from rulewright.kit import Chance, Tone

HARDEST_DIFFERENCE = 4
HANDICAPS = {"blind": 3, "partly blinded": 1, "stunned": 1, "underwater": 1}
MODIFIERS = {"certain": -3, "virtually no chance": 3, **HANDICAPS}


class Outcome(StrEnum):
    """How a test ends."""

    SUCCESS = "success"
    FAILURE = "failure"


TONES = {Outcome.SUCCESS: Tone.GOOD, Outcome.FAILURE: Tone.BAD}


@rule
def gap(dice: Dice) -> int:
    """Roll two dice, and return the difference between them."""
    first, second = dice.roll(6), dice.roll(6)
    high, low = max(first, second), min(first, second)
    dice.note(f"The gap is {high} − {low} = {high - low}.", secret=False)
    return high - low


@rule
def beat_the_difference(dice: Dice, ability: int, difficulty: int) -> bool:
    """Return whether the gap between two dice is greater than difficulty − ability."""
    difference = difficulty - ability
    working = f"Difficulty {difficulty} − ability {ability} is a difference of {difference}"
    if 0 <= difference <= HARDEST_DIFFERENCE:
        dice.note(f"{working}, and the gap must be greater.", secret=True)
    else:
        verdict = "below 0, it cannot fail" if difference < 0 else "from 5 up, it cannot be beaten"
        dice.note(f"{working}: {verdict}.", secret=True)
        if not dice.veiled:
            return difference < 0
    return gap(dice) > difference


def check(dice: Dice, ability: int, difficulty: int) -> Outcome:
    """Beat the difference, and return it as an outcome."""
    return Outcome.SUCCESS if beat_the_difference(dice, ability, difficulty) else Outcome.FAILURE


def chance_of(label: str, ability: int, difficulty: int) -> Chance[Outcome]:
    """Return a test, ready to be rolled or to show its odds."""
    return Chance(label, TONES, check, (ability, difficulty))
