"""The AD&D rolls that TUCS leaves as they are: attacks, saving throws and ability checks."""

from enum import StrEnum

from rulewright.chance import Dice, rule
from rulewright.kit import Tone, signed
from rulewright.systems.tucs.rules.rulings import ABILITY_CHECKS, CONTESTS, SAVING_THROWS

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


class Blow(StrEnum):
    """How an attack roll ends."""

    HIT = "hit"
    MISS = "miss"


class Throw(StrEnum):
    """How a saving throw ends."""

    SAVED = "saved"
    FAILED = "failed"


class Check(StrEnum):
    """How an ability check ends."""

    SUCCESS = "success"
    FAILURE = "failure"


class Contest(StrEnum):
    """How a contest ends, for whoever began it."""

    WIN = "win"
    TIE = "tie"
    LOSE = "lose"


CHECKS = {Check.SUCCESS: Tone.GOOD, Check.FAILURE: Tone.BAD}
CONTEST_ENDS = {Contest.WIN: Tone.GOOD, Contest.TIE: Tone.PLAIN, Contest.LOSE: Tone.BAD}
BLOWS = {Blow.HIT: Tone.GOOD, Blow.MISS: Tone.BAD}
THROWS = {Throw.SAVED: Tone.GOOD, Throw.FAILED: Tone.BAD}
THROWS_FOR_THE_ATTACKER = {Throw.SAVED: Tone.BAD, Throw.FAILED: Tone.GOOD}


@rule
def to_hit(dice: Dice, thac0: int, ac: int, modifier: int) -> Blow:
    """Roll an attack."""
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
    """Roll a saving throw."""
    face = dice.roll(20)
    dice.note(f"It takes {needed} to save.", secret=False, ruling=SAVING_THROWS.id)
    if modifier:
        dice.note(f"The roll is {face}{signed(modifier)} = {face + modifier}.", secret=True)
    return Throw.SAVED if face + modifier >= needed else Throw.FAILED


@rule
def ability_check(dice: Dice, score: int, modifier: int) -> Check:
    """Roll a check against an ability score."""
    face = dice.roll(20)
    most = min(score + modifier, 19)
    dice.note(f"It takes {most} or less.", secret=True, ruling=ABILITY_CHECKS.id)
    return Check.SUCCESS if face <= most else Check.FAILURE


@rule
def contest_of(dice: Dice, score: int, against: int) -> Contest:
    """Roll one ability score against another."""
    mine, theirs = dice.roll(20), dice.roll(20)
    working = f"{score} − {mine} = {score - mine}, against {against} − {theirs} = {against - theirs}."
    dice.note(working, secret=True, ruling=CONTESTS.id)
    lead = (score - mine) - (against - theirs)
    return Contest.TIE if lead == 0 else Contest.WIN if lead > 0 else Contest.LOSE
