"""ICON: the exact odds of team efforts, beside the same rules written for icepool."""

import subprocess
import sys
from fractions import Fraction
from functools import reduce
from operator import add
from time import process_time
from typing import Any

from bench.tables import header, row, verdict
from rulewright.kit import Rulings
from rulewright.systems.icon import Hand, Outcome, combined, extended

_RUNS = 5
_POOL = 5
_SKILLS = (1, 2, 2, 3, 3, 4, 4, 5)
_DIFFICULTY, _HELPING = 21, 10
_TOTAL, _TRIES = 240, 3
_TASKS = {
    "combined": f"Combined, difficulty {_DIFFICULTY}",
    "extended": f"Extended, {_TOTAL} in {_TRIES} tries",
}


def teams() -> None:
    header(f"A team of {len(_SKILLS)}, {_POOL} dice each", "Rulewright (ms)", "icepool (ms)", "Times icepool")
    gains, times = [], {}
    for task, label in _TASKS.items():
        runs = [[_cold(library, task) for library in _LIBRARIES] for _ in range(_RUNS)]
        if len({chance for run in runs for _, chance in run}) != 1:
            raise SystemExit(f"The libraries disagree on the {task} test.")
        ours, theirs = (min(seconds for seconds, _ in each) for each in zip(*runs, strict=True))
        row(label, f"{ours * 1000:.1f}", f"{theirs * 1000:.1f}", f"{theirs / ours:.1f}")
        times[task] = ours
        gains.append(theirs / ours)
    verdict("Team odds, times icepool, at worst", min(gains), least=3)
    verdict("The combined test in ms", times["combined"] * 1000, most=100)


def _cold(library: str, task: str) -> tuple[float, str]:
    """In a new process, so that neither library remembers anything."""
    command = [sys.executable, "-m", "bench.icon", library, task]
    seconds, chance = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    return float(seconds), chance


def _ours(task: str) -> tuple[float, Fraction]:
    started, team = process_time(), tuple(Hand(_POOL, skill) for skill in _SKILLS)
    if task == "combined":
        outcomes = combined.odds(Rulings(), team, _DIFFICULTY).map(lambda each: each.outcome)
    else:
        outcomes = extended.odds(Rulings(), team, _TOTAL, _TRIES)
    chance = outcomes.chance(Outcome.SUCCESS) + outcomes.chance(Outcome.DRAMATIC_SUCCESS)
    return process_time() - started, chance


def _icepool(task: str) -> tuple[float, Fraction]:
    import icepool

    def join(tally: Any, result: int) -> tuple[int, int]:
        return max(tally[0], result), tally[1] + (result >= _HELPING)

    started, others = process_time(), icepool.d6.highest(_POOL - 1)
    dice = icepool.map(lambda drama, best: 6 + best if drama == 6 else max(drama, best), icepool.d6, others)
    results = [(dice + skill).map({1 + skill: 0}) for skill in _SKILLS]
    if task == "combined":
        tally = reduce(lambda so_far, die: icepool.map(join, so_far, die), results, icepool.Die([(0, 0)]))
        passes = tally.map(lambda best, successes: best + max(successes - 1, 0)) >= _DIFFICULTY
    else:
        passes = _TRIES @ reduce(add, results) >= _TOTAL
    chance = passes.probability(True)
    return process_time() - started, chance


_LIBRARIES = {"rulewright": _ours, "icepool": _icepool}

if __name__ == "__main__":
    print(*_LIBRARIES[sys.argv[1]](sys.argv[2]))
