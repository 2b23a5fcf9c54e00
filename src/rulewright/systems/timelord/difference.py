"""Beat the difference, the one mechanism on which all of TIME LORD runs."""

from enum import StrEnum
from typing import Annotated

from rulewright.chance import Dice, rule
from rulewright.kit import Audience, Number, Odds, Rulings, Scene, Tone, test
from rulewright.kit.names import signed
from rulewright.systems.timelord.sheet import traits

HARDEST_DIFFERENCE = 4
HANDICAPS = {"blind": 3, "partly blinded": 1, "stunned": 1, "underwater": 1}
MODIFIERS = {"certain": -3, "virtually no chance": 3, **HANDICAPS}


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"


TONES = {Outcome.SUCCESS: Tone.GOOD, Outcome.FAILURE: Tone.BAD}


@rule
def gap(dice: Dice) -> int:
    first, second = dice.roll(6), dice.roll(6)
    high, low = max(first, second), min(first, second)
    dice.note(f"The gap is {high} − {low} = {high - low}.", secret=False)
    return high - low


@rule
def beat_the_difference(dice: Dice, ability: int, difficulty: int) -> bool:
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


def chances(label: str, ability: int, difficulty: int) -> Odds:
    odds = beat_the_difference.odds(ability, difficulty)
    return Odds.of(label, odds.map(lambda beaten: Outcome.SUCCESS if beaten else Outcome.FAILURE), TONES)


def contest(
    scene: Scene,
    ability: int,
    difficulty: int,
    outcomes: tuple[str, str],
    *,
    seen: Audience,
    secret: Audience,
) -> bool:
    """Roll at the table, and log one of two `outcomes`: the first for success."""
    won, lost = outcomes
    with scene.rolling(seen=seen, known=seen, secret=secret) as dice:
        outcome = won if beat_the_difference(dice, ability, difficulty) else lost
    return scene.decide(seen, outcome, {won: Tone.GOOD, lost: Tone.BAD}) == won


@test(
    "Beat the difference", name="test", outcomes=TONES, example={"ability": 5, "difficulty": 6}, traits=traits
)
def ability_test(
    dice: Dice,
    rulings: Rulings,
    ability: Annotated[int, Number("Ability", -20, 99, help="The common ability plus the special one.")],
    difficulty: Annotated[int, Number("Difficulty", -20, 99, opposing=True)],
    modifier: Annotated[
        int,
        Number(
            "Modifier",
            -20,
            20,
            MODIFIERS,
            help="Added to the difficulty.",
            opposing=True,
        ),
    ] = 0,
) -> Outcome:
    """Roll two dice: the gap between them must be greater than difficulty − ability."""
    if modifier:
        dice.note(f"The difficulty is {difficulty}{signed(modifier)} = {difficulty + modifier}.", secret=True)
    return Outcome.SUCCESS if beat_the_difference(dice, ability, difficulty + modifier) else Outcome.FAILURE
