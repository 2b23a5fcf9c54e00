"""The ICON test: the highest of a pool of d6, with the Drama Die and Courage."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rulewright.chance import Dice, rule
from rulewright.kit import Number, Result, Rulings, Tone, test
from rulewright.systems.icon.rulings import COURAGE_LIMITS

DRAMATIC_MARGIN = 6
# The glossary gives each name a range, and its one example takes the middle. The last has no top.
DIFFICULTIES = {"routine": 4, "moderate": 7, "challenging": 10, "difficult": 13, "nearly impossible": 15}


class Outcome(StrEnum):
    DRAMATIC_SUCCESS = "dramatic_success"
    SUCCESS = "success"
    FAILURE = "failure"
    DRAMATIC_FAILURE = "dramatic_failure"


TONES = dict(zip(Outcome, (Tone.GREAT, Tone.GOOD, Tone.BAD, Tone.AWFUL), strict=True))


class Throw(NamedTuple):
    total: int
    drama: int

    @property
    def all_ones(self) -> bool:
        return self.total == 1


@rule
def _highest(dice: Dice, count: int) -> int:
    return max(dice.pool(count, 6), default=0)


@rule
def throw(dice: Dice, pool: int) -> Throw:
    drama = dice.roll(6, "drama")
    if drama == 6:
        added = _highest(dice, max(pool - 1, 1))
        source = "the highest other die" if pool > 1 else "a second roll"
        dice.note(f"A 6 on the Drama Die adds {source}: 6 + {added} = {6 + added}.", secret=False)
        return Throw(6 + added, drama)
    highest = max(drama, _highest(dice, pool - 1))
    if highest == 1:
        dice.note("Every die is a 1: a dramatic failure, whatever the result.", secret=False)
    elif drama == 1:
        dice.note("A 1 on the Drama Die: the referee may add a complication.", secret=False)
    return Throw(highest, drama)


def grade(margin: int) -> Outcome:
    if margin >= 0:
        return Outcome.DRAMATIC_SUCCESS if margin >= DRAMATIC_MARGIN else Outcome.SUCCESS
    return Outcome.DRAMATIC_FAILURE if margin <= -DRAMATIC_MARGIN else Outcome.FAILURE


def judge(dice: Dice, rulings: Rulings, thrown: Throw, margin: int, courage: int) -> Outcome:
    """The outcome of a throw that passed the difficulty by `margin` before Courage."""
    if thrown.all_ones:
        if courage:
            dice.note("Courage cannot undo that.", secret=False, ruling=COURAGE_LIMITS.id)
        return Outcome.DRAMATIC_FAILURE
    unaided, aided = grade(margin), grade(margin + courage)
    if rulings[COURAGE_LIMITS] == "dramatic" and unaided != aided:
        if unaided is Outcome.DRAMATIC_FAILURE:
            dice.note("Courage cannot undo a dramatic failure.", secret=True, ruling=COURAGE_LIMITS.id)
            return unaided
        if aided is Outcome.DRAMATIC_SUCCESS:
            dice.note("Courage cannot buy a dramatic success.", secret=True, ruling=COURAGE_LIMITS.id)
            return Outcome.SUCCESS
    return aided


@test("Test", name="test", outcomes=TONES, example={"pool": 3, "skill": 3, "difficulty": "moderate"})
def skill_test(
    dice: Dice,
    rulings: Rulings,
    pool: Annotated[int, Number("Pool", 1, 12, help="As many dice as the attribute.")],
    difficulty: Annotated[int, Number("Difficulty", 0, 99, DIFFICULTIES, opposing=True)],
    skill: Annotated[int, Number("Skill", 0, 20, help="Or the specialization, if it applies.")] = 0,
    courage: Annotated[int, Number("Courage", 0, 4, help="Points spent, each worth 1.")] = 0,
) -> Result:
    """The highest die + skill must reach the difficulty. The first die is the Drama Die."""
    thrown = throw(dice, pool)
    result = thrown.total + skill + courage
    added = "".join(f" + {name} {value}" for name, value in (("skill", skill), ("Courage", courage)) if value)
    dice.note(f"The result is {thrown.total}{added}{f' = {result}' if added else ''}.", secret=False)
    margin = result - difficulty
    place = "equals" if margin == 0 else f"is {abs(margin)} {'above' if margin > 0 else 'below'}"
    dramatic = f", and {DRAMATIC_MARGIN} or more is dramatic" if abs(margin) >= DRAMATIC_MARGIN else ""
    dice.note(f"That {place} difficulty {difficulty}{dramatic}.", secret=True)
    return Result(judge(dice, rulings, thrown, margin - courage, courage), (("result", result),))
