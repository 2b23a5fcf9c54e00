"""The ICON test: the highest of a pool of d6, with the Drama Die and Courage."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from rulewright.chance import Dice, rule
from rulewright.kit import Rulings, Tone, counted
from rulewright.systems.icon.rules.health import Level
from rulewright.systems.icon.rules.rulings import (
    CIRCUMSTANCES,
    COURAGE_LIMITS,
    EDGE_EFFECT,
    EXTRA_ACTIONS,
    WOUND_PENALTIES,
    WOUNDED_PENALTY,
)

DRAMATIC_MARGIN = 6
MOST_COURAGE = 4
# The glossary gives each name a range, and its one example takes the middle. The last two have no top.
DIFFICULTIES = {
    "routine": 4,
    "moderate": 7,
    "challenging": 10,
    "difficult": 13,
    "nearly impossible": 15,
    "impossible": 21,
}
_FLOORS = dict(zip((3, 6, 9, 12, 15, 21), DIFFICULTIES, strict=True))
HINDRANCES = {"poor_visibility": "Poor visibility", "off_hand": "Off hand", "zero_gravity": "Zero gravity"}


def category(difficulty: int) -> str:
    """Return the name of the range that a difficulty is in."""
    return _FLOORS[max((floor for floor in _FLOORS if floor <= difficulty), default=min(_FLOORS))]


class Outcome(StrEnum):
    """How a test ends."""

    DRAMATIC_SUCCESS = "dramatic_success"
    SUCCESS = "success"
    FAILURE = "failure"
    DRAMATIC_FAILURE = "dramatic_failure"


TONES = dict(zip(Outcome, (Tone.GREAT, Tone.GOOD, Tone.BAD, Tone.AWFUL), strict=True))


class Throw(NamedTuple):
    """What a pool of dice came to, and the face of its Drama Die."""

    total: int
    drama: int

    @property
    def all_ones(self) -> bool:
        """Whether every die showed 1."""
        return self.total == 1

    @property
    def complication(self) -> bool:
        """Whether the Drama Die showed 1."""
        return self.drama == 1


@dataclass(frozen=True)
class Hand:
    """What one character brings to a test."""

    pool: int
    skill: int = 0
    edge: int = 0
    courage: int = 0
    wounds: int = 0
    """Wound levels lost."""
    actions: int = 1
    """How many were declared for this round."""
    circumstances: int = 0
    name: str = ""
    thrown: Throw | None = None
    """Dice that have already fallen. This is how a rule goes on after the pause for Courage."""

    def folded(self, rulings: Rulings) -> "Hand":
        """Return the hand with its edge counted into the dice or the skill, whichever it changes."""
        if rulings[EDGE_EFFECT] == "dice":
            return replace(self, pool=max(self.pool + self.edge, 1), edge=0)
        return replace(self, skill=self.skill + self.edge, edge=0)


class Verdict(NamedTuple):
    """A test's outcome, with the result that gave it."""

    outcome: Outcome
    result: int


@rule
def _highest(dice: Dice, count: int) -> int:
    return max(dice.pool(count, 6), default=0)


@rule
def throw(dice: Dice, pool: int) -> Throw:
    """Throw a pool of dice, of which the first is the Drama Die."""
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


def cast(dice: Dice, rulings: Rulings, hand: Hand) -> Throw:
    """Throw a hand's dice, unless they have fallen already."""
    if hand.thrown:
        return hand.thrown
    pool = hand.folded(rulings).pool if hand.edge else hand.pool
    if hand.edge and rulings[EDGE_EFFECT] == "dice":
        dice.note(f"An edge of {hand.edge:+} makes it {pool}d6.", secret=False, ruling=EDGE_EFFECT.id)
    return throw(dice, pool)


def add_up(dice: Dice, rulings: Rulings, hand: Hand, thrown: Throw, *, secret: bool = False) -> int:
    """Return the test result: the dice, the skill and Courage."""
    edge = hand.edge if rulings[EDGE_EFFECT] == "result" else 0
    terms = {"skill": hand.skill, "edge": edge, "Courage": hand.courage}
    result = thrown.total + sum(terms.values())
    added = "".join(f" {'+' if it > 0 else '−'} {name} {abs(it)}" for name, it in terms.items() if it)
    whose = f"{hand.name}’s" if hand.name else "The"
    working = f"{thrown.total}{added} = {result}" if added else result
    dice.note(f"{whose} result is {working}.", secret=secret, ruling=EDGE_EFFECT.id if edge else None)
    return result


def penalty(dice: Dice, rulings: Rulings, hand: Hand) -> int:
    """Return what wounds, extra actions and circumstances add to the difficulty."""
    if not (hand.wounds or hand.actions > 1 or hand.circumstances):
        return 0
    level = Level.after(hand.wounds)
    wounds = WOUNDED_PENALTY if level is Level.WOUNDED else WOUND_PENALTIES
    causes = (
        (rulings[wounds] if hand.wounds else 0, f"being {level.label}", wounds),
        (hand.actions - 1, f"{counted(hand.actions, 'action')} in the round", EXTRA_ACTIONS),
        (hand.circumstances, "the circumstances", CIRCUMSTANCES),
    )
    for amount, cause, ruling in causes:
        if amount:
            whose = f"{hand.name} has a" if hand.name else "A"
            dice.note(f"{whose} penalty of {amount} for {cause}.", secret=False, ruling=ruling.id)
    return sum(amount for amount, _, _ in causes)


def net_result(dice: Dice, rulings: Rulings, hand: Hand, thrown: Throw, *, secret: bool = False) -> int:
    """Return the result less its penalties, for where there is no difficulty to add them to."""
    result = add_up(dice, rulings, hand, thrown, secret=secret)
    if lost := penalty(dice, rulings, hand):
        dice.note(f"That leaves {result - lost}.", secret=secret)
    return result - lost


@rule
def contribution(dice: Dice, rulings: Rulings, hand: Hand) -> int | None:
    """Return what a roll with no difficulty of its own is worth, or None if it is all 1s."""
    thrown = cast(dice, rulings, hand)
    result = net_result(dice, rulings, hand, thrown)
    return None if thrown.all_ones else result


def result_of(dice: Dice, rulings: Rulings, hand: Hand) -> int:
    """Roll initiative or a dodge, for which all 1s give 0."""
    return contribution(dice, rulings, hand) or 0


def grade(margin: int) -> Outcome:
    """Return the outcome of a result that is this far above the difficulty."""
    if margin >= 0:
        return Outcome.DRAMATIC_SUCCESS if margin >= DRAMATIC_MARGIN else Outcome.SUCCESS
    return Outcome.DRAMATIC_FAILURE if margin <= -DRAMATIC_MARGIN else Outcome.FAILURE


def raised(difficulty: int, lost: int) -> str:
    """Return a difficulty as the log gives it, with any penalty added."""
    return f"{difficulty} + {lost} = {difficulty + lost}" if lost else str(difficulty)


def compare(dice: Dice, result: int, difficulty: int, lost: int = 0) -> int:
    """Return the margin by which a result passes a difficulty that penalties have raised by `lost`."""
    margin = result - difficulty - lost
    place = "equals" if margin == 0 else f"is {abs(margin)} {'above' if margin > 0 else 'below'}"
    dramatic = f", and {DRAMATIC_MARGIN} or more is dramatic" if abs(margin) >= DRAMATIC_MARGIN else ""
    dice.note(f"That {place} difficulty {raised(difficulty, lost)}{dramatic}.", secret=True)
    return margin


def _judge(dice: Dice, rulings: Rulings, thrown: Throw, margin: int, courage: int) -> Outcome:
    if thrown.all_ones:
        if courage:
            dice.note("Courage cannot undo a roll of all 1s.", secret=False, ruling=COURAGE_LIMITS.id)
        return Outcome.DRAMATIC_FAILURE
    unaided, aided = grade(margin - courage), grade(margin)
    if rulings[COURAGE_LIMITS] == "dramatic" and unaided != aided:
        if unaided is Outcome.DRAMATIC_FAILURE:
            dice.note("Courage cannot undo a dramatic failure.", secret=True, ruling=COURAGE_LIMITS.id)
            return unaided
        if aided is Outcome.DRAMATIC_SUCCESS:
            dice.note("Courage cannot buy a dramatic success.", secret=True, ruling=COURAGE_LIMITS.id)
            return Outcome.SUCCESS
    return aided


@rule
def single(dice: Dice, rulings: Rulings, hand: Hand, difficulty: int) -> Verdict:
    """Roll one character's skill or attribute test."""
    thrown = cast(dice, rulings, hand)
    result = add_up(dice, rulings, hand, thrown)
    margin = compare(dice, result, difficulty, penalty(dice, rulings, hand))
    return Verdict(_judge(dice, rulings, thrown, margin, hand.courage), result)
