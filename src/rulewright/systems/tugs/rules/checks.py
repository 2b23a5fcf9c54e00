"""The TUGS test: a d20, at or under the level, which someone may resist."""

from enum import StrEnum

from rulewright.chance import Dice, rule
from rulewright.kit import Tone, signed
from rulewright.systems.tugs.rules.profile import Rating
from rulewright.systems.tugs.rules.rulings import ATTRIBUTE_TESTS, AUTOMATIC_RESULTS, NATURAL_ROLLS, RESISTING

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
    """How a test ends."""

    CRITICAL_SUCCESS = "critical_success"
    SUCCESS = "success"
    BLOCKED = "blocked"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"


RESISTED_TONES = dict(zip(Outcome, (Tone.GREAT, Tone.GOOD, Tone.PLAIN, Tone.BAD, Tone.AWFUL), strict=True))
TONES = {outcome: tone for outcome, tone in RESISTED_TONES.items() if tone is not Tone.PLAIN}


def adjusted(modifier: int | str, own_modifier: int) -> int | str:
    """Return a task's modifier with the character's own added. A very easy task stays so."""
    return modifier + own_modifier if isinstance(modifier, int) else modifier


@rule
def roll_test(dice: Dice, rating: Rating, modifier: int | str) -> Outcome:
    """Roll a d20 at or under the level plus the modifier."""
    if isinstance(modifier, int) and modifier > HOPELESS:
        target = rating.level + modifier
        total = f"{signed(modifier)} = {target}" if modifier else ""
        dice.note(f"Roll at or under level {rating.level}{total}.", secret=True)
        return _roll_under(dice, target, rating)
    # The number of dice that fall must not betray a secret difficulty.
    if dice.veiled and dice.roll(20) == 20:
        dice.roll(20)
    easy = modifier == VERY_EASY
    verdict = "A very easy task succeeds" if easy else f"At {HOPELESS} or worse a task fails"
    dice.note(f"{verdict} with no roll.", secret=True, ruling=AUTOMATIC_RESULTS.id)
    return Outcome.SUCCESS if easy else Outcome.FAILURE


def _roll_under(dice: Dice, target: int, rating: Rating) -> Outcome:
    face = dice.roll(20)
    if rating.attribute and face in (1, 20):
        dice.note("An attribute counts as Familiar.", secret=True, ruling=ATTRIBUTE_TESTS.id)
    if face == 20:
        return _twenty(dice, target, rating)
    margin = target - face
    place = "equals" if margin == 0 else f"is {abs(margin)} {'under' if margin > 0 else 'over'}"
    critical = f", and {CRITICAL_MARGIN} or more is critical" if abs(margin) >= CRITICAL_MARGIN else ""
    dice.note(f"{face} {place} {target}{critical}.", secret=True)
    if margin >= 0:
        return Outcome.CRITICAL_SUCCESS if critical else Outcome.SUCCESS
    if face == 1 and rating.familiar:
        ruling = NATURAL_ROLLS.id if critical else None
        dice.note("But a 1 always succeeds for a Familiar character.", secret=True, ruling=ruling)
        return Outcome.SUCCESS
    return Outcome.CRITICAL_FAILURE if critical else Outcome.FAILURE


def _twenty(dice: Dice, target: int, rating: Rating) -> Outcome:
    if not rating.familiar:
        dice.note("A 20 always fails, and critically for one who is not Familiar.", secret=True)
    elif 20 - target >= CRITICAL_MARGIN:
        dice.note(f"20 is {20 - target} over {target}: critical.", secret=True, ruling=NATURAL_ROLLS.id)
    else:
        second = dice.roll(20)
        ruling = NATURAL_ROLLS.id if second == 20 and target >= 20 else None
        dice.note(f"A 20 fails: critically if a second roll misses {target}.", secret=True, ruling=ruling)
        return Outcome.FAILURE if second <= min(target, 19) else Outcome.CRITICAL_FAILURE
    if dice.veiled:
        dice.roll(20)
    return Outcome.CRITICAL_FAILURE


@rule
def roll_resisted(
    dice: Dice, rating: Rating, modifier: int | str, against: Rating, against_modifier: int | str
) -> Outcome:
    """Roll a test, whose success is blocked if the resister then succeeds too."""
    action = roll_test(dice, rating, modifier)
    if not TONES[action].success and not dice.veiled:
        return action
    dice.note("The one who resists rolls.", secret=False)
    resistance = roll_test(dice, against, against_modifier)
    if not (TONES[action].success and TONES[resistance].success):
        return action
    ruling = RESISTING.id if action is Outcome.CRITICAL_SUCCESS else None
    dice.note("Their success blocks the action.", secret=True, ruling=ruling)
    return Outcome.BLOCKED
