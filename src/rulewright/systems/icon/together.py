"""Tests that several characters roll: opposed, combined and extended."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from operator import add
from typing import NamedTuple

from rulewright.chance import Dice, Distribution, TracedDice, rule
from rulewright.errors import TooMuchWork
from rulewright.kit import Rulings, Tone
from rulewright.kit.names import counted
from rulewright.systems.icon.drama import (
    Hand,
    Outcome,
    Throw,
    Verdict,
    cast,
    compare,
    contribution,
    grade,
    net_result,
)
from rulewright.systems.icon.rulings import (
    EXTENDED,
    OPPOSED_ONES,
    OPPOSED_TIES,
    TEAM_DELAY,
    TEAM_DIFFICULTY,
    TEAM_FAILURES,
)

MAX_TEAM = 12
MAX_EXTENDED_ROLLS = 40


class Contest(StrEnum):
    WIN = "win"
    LOSE = "lose"


CONTEST_TONES = {Contest.WIN: Tone.GOOD, Contest.LOSE: Tone.BAD}


def rival(pool: int, skill: int, courage: int) -> Hand:
    """The other side of an opposed test, when it is only numbers."""
    return Hand(pool, skill, courage=courage, name="The other side")


@rule
def opposed(dice: Dice, rulings: Rulings, first: Hand, second: Hand) -> Contest:
    """How it ends for `first`, who began."""
    mine = cast(dice, rulings, first)
    my_result = net_result(dice, rulings, first, mine)
    theirs = cast(dice, rulings, second)
    their_result = net_result(dice, rulings, second, theirs, secret=True)
    return Contest.WIN if _prevails(dice, mine, theirs, my_result - their_result) else Contest.LOSE


def _prevails(dice: Dice, mine: Throw, theirs: Throw, lead: int) -> bool:
    if mine.all_ones != theirs.all_ones:
        dice.note("A roll of all 1s loses to any other.", secret=True, ruling=OPPOSED_ONES.id)
        return theirs.all_ones
    if lead:
        return lead > 0
    winner = "whoever began" if mine.drama == theirs.drama else "the higher Drama Die"
    dice.note(f"The tie goes to {winner}.", secret=True, ruling=OPPOSED_TIES.id)
    return mine.drama >= theirs.drama


class _Tally(NamedTuple):
    best: int | None = None
    successes: int = 0


@rule
def combined(dice: Dice, rulings: Rulings, team: tuple[Hand, ...], difficulty: int) -> Verdict:
    """The best result, and 1 more for each other member who succeeds."""
    check_size(len(team))
    needed = min(difficulty, rulings[TEAM_DIFFICULTY])

    def join(dice: Dice, tally: _Tally, hand: Hand) -> _Tally:
        result = contribution(dice, rulings, hand)
        if result is None:
            return tally
        return _Tally(
            result if tally.best is None else max(tally.best, result), tally.successes + (result >= needed)
        )

    best, successes = dice.fold(join, team, _Tally())
    if best is None:
        dice.note("Every member rolled all 1s.", secret=False)
        return Verdict(Outcome.DRAMATIC_FAILURE, 0)
    helped = max(successes - 1, 0)
    failed = len(team) - 1 - helped
    dice.note(
        f"The best result is {best}, and {counted(helped, 'helper')} reached {needed}: {best + helped}.",
        secret=True,
        ruling=TEAM_DIFFICULTY.id if needed < difficulty else None,
    )
    result = best + helped - failed * rulings[TEAM_FAILURES]
    if failed:
        cost = f"leave {result}" if rulings[TEAM_FAILURES] else "cost no points"
        dice.note(f"Failed helpers ({failed}) {cost}.", secret=True, ruling=TEAM_FAILURES.id)
    if delay := failed * rulings[TEAM_DELAY]:
        dice.note(f"They hold the work up by {counted(delay, 'minute')}.", secret=True, ruling=TEAM_DELAY.id)
    return Verdict(grade(compare(dice, result, difficulty)), result)


@rule
def _effort(dice: Dice, rulings: Rulings, hand: Hand) -> int:
    return max(contribution(dice, rulings, hand) or 0, 0)


@dataclass(frozen=True)
class _Progress:
    """How far some tries take a task. Like a parsed `10d6`, it is a plain sum, and so is drawn whole.

    Adding the efforts' own odds is many times quicker than following each try from each running total.
    """

    rulings: Rulings
    tries: tuple[tuple[Hand, ...], ...]
    start: int
    total: int

    def roll(self, dice: TracedDice, /) -> int:
        progress = self.start
        for team in self.tries:
            effort = sum(_effort(dice, self.rulings, hand) for hand in team)
            progress += effort
            dice.note(f"That adds {effort}, making {progress}.", secret=False, ruling=EXTENDED.id)
            if progress >= self.total:
                break
        dice.note(f"The total to reach is {self.total}.", secret=True)
        return min(progress, self.total)

    def odds(self) -> Distribution[int]:
        """No effort is below 0, so stopping at the total changes no chance."""
        efforts = {hand: _effort.odds(self.rulings, hand) for hand in set(chain(*self.tries))}
        progress = Distribution({self.start: 1})
        for hand in chain(*self.tries):
            progress = progress.combine(efforts[hand], add)
        return progress.map(lambda reached: min(reached, self.total))


def one_try(dice: Dice, rulings: Rulings, team: tuple[Hand, ...], progress: int, total: int) -> int:
    """The progress after everyone has rolled once more."""
    return dice.draw(_Progress(rulings, (team,), progress, total))


@rule
def extended(
    dice: Dice, rulings: Rulings, team: tuple[Hand, ...], total: int, tries: int, progress: int = 0
) -> Outcome:
    """Whether the team's results reach the total in time. Courage and fallen dice count for the first try."""
    check_size(len(team), tries)
    afresh = tuple(replace(hand, courage=0, thrown=None) for hand in team)
    reached = dice.draw(_Progress(rulings, (team, *[afresh] * (tries - 1)), progress, total))
    return Outcome.SUCCESS if reached >= total else Outcome.FAILURE


def check_size(members: int, tries: int = 1) -> None:
    if members > MAX_TEAM:
        raise TooMuchWork(f"A team has at most {MAX_TEAM} members. Leave some out.")
    if members * tries > MAX_EXTENDED_ROLLS:
        raise TooMuchWork(
            f"An extended test has at most {MAX_EXTENDED_ROLLS} rolls in all. Allow fewer tries or members."
        )
