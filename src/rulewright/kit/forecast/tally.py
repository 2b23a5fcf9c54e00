"""Playing the fights, and counting how they end."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from time import monotonic

from rulewright.kit.forecast.question import Question
from rulewright.kit.forecast.rehearsal import Rehearsal
from rulewright.kit.view import View

SITTING = 0.25
"""Seconds between reports of progress."""


class Ending(StrEnum):
    """For the first side."""

    WIN = "win"
    DRAW = "draw"
    """Both sides fall together."""
    UNDECIDED = "undecided"
    LOSE = "lose"


_ENDINGS = {
    (True, False): Ending.WIN,
    (False, False): Ending.DRAW,
    (True, True): Ending.UNDECIDED,
    (False, True): Ending.LOSE,
}


@dataclass
class Tally:
    endings: Counter[Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    survivors: Counter[str] = field(default_factory=Counter)
    """By id."""

    @property
    def fights(self) -> int:
        return self.endings.total()


def play_on(question: Question, tally: Tally) -> Tally:
    """Add fights for one sitting. Each has a seed of its own, so where the sittings break changes nothing."""
    tactic, until = question.tactic, monotonic() + SITTING
    scene = Rehearsal(View(question.system, question.state, question.seat))
    state, standing = scene.state, tactic.standing
    for number in range(tally.fights, question.fights):
        scene.restart(f"{question.seed}/{number}")
        (first, second), length = question.sides, 0
        while first and second and length < tactic.longest:
            length += tactic.step(scene, (first, second))
            first, second = ([who for who in side if standing(state, who)] for side in question.sides)
        tally.endings[_ENDINGS[bool(first), bool(second)]] += 1
        tally.lengths[length] += 1
        tally.survivors.update(who.id for who in (*first, *second))
        if monotonic() > until:
            break
    return tally
