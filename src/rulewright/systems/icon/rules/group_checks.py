"""Tests that several characters roll: opposed, combined and extended."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from operator import add

from rulewright import TooMuchWork
from rulewright.chance import Dice, rule
from rulewright.kit import Rulings, Tone, counted
from rulewright.systems.icon.rules.checks import (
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
from rulewright.systems.icon.rules.rulings import (
    EXTENDED,
    OPPOSED_ONES,
    OPPOSED_TIES,
    TEAM_DELAY,
    TEAM_DIFFICULTY,
    TEAM_FAILURES,
)

MAX_TEAM = 12
MAX_EXTENDED_ROLLS = 40

_Tally = tuple[int | None, int]
"""A team's best result so far, and how many members have succeeded."""


class Contest(StrEnum):
    """How an opposed test ends for one side."""

    WIN = "win"
    LOSE = "lose"

    @property
    def opposite(self) -> "Contest":
        """How it ends for the other side."""
        return Contest.LOSE if self is Contest.WIN else Contest.WIN


CONTEST_TONES = {Contest.WIN: Tone.GOOD, Contest.LOSE: Tone.BAD}


def rival(pool: int, skill: int, courage: int) -> Hand:
    """Return the other side of an opposed test, when it is only numbers."""
    return Hand(pool, skill, courage=courage, name="The other side")


@rule
def opposed(dice: Dice, rulings: Rulings, first: Hand, second: Hand) -> Contest:
    """Roll an opposed test, and return how it ends for `first`, who began."""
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


@rule
def combined(dice: Dice, rulings: Rulings, team: tuple[Hand, ...], difficulty: int) -> Verdict:
    """Roll a combined test: the best result, and 1 more for each other member who succeeds."""
    check_size(len(team))
    needed = min(difficulty, rulings[TEAM_DIFFICULTY])

    def join(so_far: _Tally, result: int | None) -> _Tally:
        if result is None:
            return so_far
        best, successes = so_far
        return result if best is None or result > best else best, successes + (result >= needed)

    nobody: _Tally = (None, 0)
    best, successes = dice.tally(lambda dice, hand: contribution(dice, rulings, hand), team, join, nobody)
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


def _one_try(dice: Dice, team: tuple[Hand, ...], rulings: Rulings) -> int:
    """Return what one try at an extended test adds: everyone's result, with none below 0."""
    effort = dice.tally(lambda dice, hand: max(contribution(dice, rulings, hand) or 0, 0), team, add, 0)
    dice.note(f"That adds {effort}.", secret=False, ruling=EXTENDED.id)
    return effort


def progress_after(
    dice: Dice, rulings: Rulings, teams: tuple[tuple[Hand, ...], ...], total: int, progress: int
) -> int:
    """Return an extended test's progress after a try by each of `teams`, or as soon as it has the total."""
    reached = dice.tally(partial(_one_try, rulings=rulings), teams, add, progress, lambda it: it >= total)
    dice.note(f"The progress is now {reached}.", secret=False)
    dice.note(f"The total to reach is {total}.", secret=True)
    return reached


@rule
def finish_in_time(
    dice: Dice, rulings: Rulings, teams: tuple[tuple[Hand, ...], ...], total: int, progress: int
) -> Outcome:
    """Return whether a try by each of `teams` is enough to reach the total."""
    reached = progress_after(dice, rulings, teams, total, progress)
    return Outcome.SUCCESS if reached >= total else Outcome.FAILURE


@rule
def extended(
    dice: Dice, rulings: Rulings, team: tuple[Hand, ...], total: int, tries: int, progress: int = 0
) -> Outcome:
    """Return whether the team's results reach the total in time. Courage counts for the first try."""
    check_size(len(team), tries)
    afresh = tuple(replace(hand, courage=0, thrown=None) for hand in team)
    return finish_in_time(dice, rulings, (team, *[afresh] * (tries - 1)), total, progress)


def check_size(members: int, tries: int = 1) -> None:
    """Refuse a team, or a number of rolls, that is past the limit."""
    if members > MAX_TEAM:
        raise TooMuchWork(f"A team has at most {MAX_TEAM} members. Leave some out.")
    if members * tries > MAX_EXTENDED_ROLLS:
        raise TooMuchWork(
            f"An extended test has at most {MAX_EXTENDED_ROLLS} rolls in all. Allow fewer tries or members."
        )
