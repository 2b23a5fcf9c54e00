"""The first side's best choices, against the other's tactic."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rulewright.chance.states import Effort, Weights, explore, play_best
from rulewright.errors import TooMuchWork
from rulewright.kit.forecast.exact.flow import Policy
from rulewright.kit.forecast.exact.steps import Steps

_WIN, _NO_WIN = -1, -2
_PHASE_BITS = 24


class Option(NamedTuple):
    """Something that the first side could do now, and its chance of winning with best play from there."""

    move: str
    chance: Fraction


def choose(steps: Steps, effort: Effort) -> tuple[Policy, list[Option]]:
    """Return the best choice wherever best play leads, and the options that there are now, the best first."""
    chosen: dict[int, list[int]] = {}

    def expand(state: int) -> tuple[Iterable[int], Weights]:
        if state < 0:
            return (), None
        phase, code = _split(state)
        harm = steps.harm(code)
        if steps.is_choosing(phase):
            # What can be chosen does not depend on harm, and choosing does none.
            if phase not in chosen:
                chosen[phase] = [steps.state_of(it)[0] for it in steps.choices(phase, harm).values()]
            return dict.fromkeys(_join(it, code) for it in chosen[phase]), None
        step = steps.step(phase, harm)
        ways = {_join(to, code): weight * step.scale for to, weight in step.stay.spread}
        for keep, add, to, weight in step.harms:
            ways[_join(to, (code & keep) + add)] = weight
        for (first, _), weight in step.ends:
            ending = _WIN if first else _NO_WIN
            ways[ending] = ways.get(ending, 0) + weight
        return ways, tuple(ways.values())

    graph = explore(_join(*steps.start), expand, effort)
    phase, code = steps.start
    now = {move: _join(*steps.state_of(it)) for move, it in steps.choices(phase, steps.harm(code)).items()}
    numbers = {graph.states[way]: way for way in graph.ways[0]} if now else {}
    solution = play_best(graph, _WIN.__eq__, effort, (0, *numbers.values()))
    if not solution.exact:
        raise TooMuchWork(f"This takes more than its budget of {effort.seconds:g} s.")
    policy = {
        _split(graph.states[state]): _split(graph.states[to])[0] for state, to in solution.policy.items()
    }
    worth = {state: solution.values[number] for state, number in numbers.items()}
    options = [Option(move, Fraction(*map(int, worth[it].as_integer_ratio()))) for move, it in now.items()]
    taken = now and _join(policy[steps.start], code)
    return policy, sorted(options, key=lambda it: (-it.chance, now[it.move] != taken))


def _join(phase: int, code: int) -> int:
    return code << _PHASE_BITS | phase


def _split(state: int) -> tuple[int, int]:
    return state & (1 << _PHASE_BITS) - 1, state >> _PHASE_BITS
