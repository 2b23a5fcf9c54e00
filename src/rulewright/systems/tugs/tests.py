"""The TUGS test: a d20, at or under the level."""

from enum import StrEnum
from typing import Annotated

from rulewright.chance import Dice, rule
from rulewright.kit import Number, Rulings, Switch, Tone, test
from rulewright.kit.names import signed
from rulewright.systems.tugs.rulings import AUTOMATIC_RESULTS, NATURAL_ROLLS

CRITICAL_MARGIN = 11
HOPELESS = -25
VERY_EASY = "very easy"
MODIFIERS: dict[str, int | str] = {
    VERY_EASY: VERY_EASY,
    "easy": 5,
    "average": 0,
    "hard": -5,
    "very hard": -10,
    "extreme": -15,
    "nearly impossible": -20,
    "impossible": HOPELESS,
}


class Outcome(StrEnum):
    CRITICAL_SUCCESS = "critical_success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"


TONES = dict(zip(Outcome, (Tone.GREAT, Tone.GOOD, Tone.BAD, Tone.AWFUL), strict=True))


@rule
def roll_under(dice: Dice, target: int, familiar: bool) -> Outcome:
    face = dice.roll(20)
    if face == 20:
        return _twenty(dice, target, familiar)
    margin = target - face
    place = "equals" if margin == 0 else f"is {abs(margin)} {'under' if margin > 0 else 'over'}"
    critical = f", and {CRITICAL_MARGIN} or more is critical" if abs(margin) >= CRITICAL_MARGIN else ""
    dice.note(f"{face} {place} {target}{critical}.", secret=True)
    if margin >= 0:
        return Outcome.CRITICAL_SUCCESS if critical else Outcome.SUCCESS
    if face == 1 and familiar:
        ruling = NATURAL_ROLLS.id if critical else None
        dice.note("But a 1 always succeeds for a Familiar character.", secret=True, ruling=ruling)
        return Outcome.SUCCESS
    return Outcome.CRITICAL_FAILURE if critical else Outcome.FAILURE


def _twenty(dice: Dice, target: int, familiar: bool) -> Outcome:
    if not familiar:
        dice.note("A 20 always fails, and critically for one who is not Familiar.", secret=True)
        return Outcome.CRITICAL_FAILURE
    if 20 - target >= CRITICAL_MARGIN:
        dice.note(f"20 is {20 - target} over {target}: critical.", secret=True, ruling=NATURAL_ROLLS.id)
        if dice.veiled:
            dice.roll(20)
        return Outcome.CRITICAL_FAILURE
    second = dice.roll(20)
    ruling = NATURAL_ROLLS.id if second == 20 and target >= 20 else None
    dice.note(f"A 20 always fails: critically if a second roll misses {target}.", secret=True, ruling=ruling)
    return Outcome.FAILURE if second <= min(target, 19) else Outcome.CRITICAL_FAILURE


@test("Skill test", name="test", outcomes=TONES, example={"level": 12, "modifier": "hard"})
def skill_test(
    dice: Dice,
    rulings: Rulings,
    level: Annotated[int, Number("Level", 0, 99, help="Of the skill or attribute.")],
    modifier: Annotated[int | str, Number("Modifier", -99, 99, MODIFIERS, opposing=True)] = 0,
    unfamiliar: Annotated[bool, Switch("Unfamiliar", help="The skill was never bought.")] = False,
) -> Outcome:
    """Roll a d20 at or under level + modifier. By 11 or more, either way, it is critical."""
    if isinstance(modifier, int) and modifier > HOPELESS:
        target = level + modifier
        dice.note(f"Roll at or under level {level}{signed(modifier)} = {target}.", secret=True)
        return roll_under(dice, target, not unfamiliar)
    if dice.veiled and dice.roll(20) == 20 and not unfamiliar:
        dice.roll(20)
    easy = modifier == VERY_EASY
    verdict = "A very easy task succeeds" if easy else f"At {HOPELESS} or worse a task fails"
    dice.note(f"{verdict} with no roll.", secret=True, ruling=AUTOMATIC_RESULTS.id)
    return Outcome.SUCCESS if easy else Outcome.FAILURE
