"""Judging from a few quick plays whether a fight can be worked out exactly."""

from collections import Counter
from collections.abc import Hashable
from math import prod

from rulewright.errors import TooMuchWork
from rulewright.kit.forecast.rehearsal import QuickDice
from rulewright.kit.tactic import FALLEN, ExactFight

MAX_FIGHTERS = 8
MAX_STATES = 3_000_000
MAX_STATES_FOR_BEST_PLAY = 150_000
MAX_PHASES = 30_000
_STEPS, _LONGEST = 6_000, 2_000
"""Sampled in all, and in one play."""


class TooLarge(TooMuchWork):
    """A fight that can be simulated, and not worked out exactly."""

    def __init__(self, why: str = "This fight is too large to work out exactly.") -> None:
        super().__init__(f"{why} Simulate it instead, or take out some fighters.")


def estimate_states(start: ExactFight, *, best: bool) -> int:
    """Return about how many states a fight has, or refuse it if that is too many."""
    if len(start.situation.harm) > MAX_FIGHTERS:
        raise TooLarge
    phases, standing, harms = _sample(start)
    # Chao's estimate of how many kinds there are, from how many were seen just once and just twice.
    seen = Counter(phases.values())
    unseen = seen[1] * (seen[1] - 1) / (2 * seen[2] + 2)
    states = sum(prod(len(harms[place]) for place in places) for places in standing.values())
    states = round(states * (1 + unseen / len(phases)))
    if len(phases) + unseen > MAX_PHASES or states > (MAX_STATES_FOR_BEST_PLAY if best else MAX_STATES):
        raise TooLarge("Best play in this fight is too large to work out.") if best else TooLarge()
    return states


def _sample(start: ExactFight) -> tuple[Counter[Hashable], dict[Hashable, list[int]], list[set[int]]]:
    """Return how often each phase came up, who stood in it, and each fighter's amounts of harm."""
    dice, fight, taken = QuickDice(), start, 0
    dice.source.seed(0)
    phases: Counter[Hashable] = Counter()
    standing: dict[Hashable, list[int]] = {}
    harms: list[set[int]] = [set() for _ in start.situation.harm]
    for _ in range(_STEPS):
        phase, harm, *_ = fight.situation
        phases[phase] += 1
        standing[phase] = [place for place, amount in enumerate(harm) if amount != FALLEN]
        for place in standing[phase]:
            harms[place].add(harm[place])
        choices = list(fight.choices.values())
        fight = choices[dice.roll(len(choices)) - 1] if choices else fight.step(dice).settled()
        taken += 1
        if not all(fight.standing) or taken > _LONGEST:
            fight, taken = start, 0
    return phases, standing, harms
