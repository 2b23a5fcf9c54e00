"""For every state, a float that its true chance of a win is proven not to exceed.

The true chances are the least values that no single step can raise. So any values that a whole sweep fails
to raise, with every sum rounded up, lie above them. How such values were come by does not matter.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter, mul
from sys import float_info

from rulewright.chance.states.effort import Effort
from rulewright.chance.states.graph import Graph, Weights, components
from rulewright.chance.states.loops import Loop, Row
from rulewright.chance.states.policy import FLOATS, Play, greedy

_SLACK = 1e-7
"""A value that must rise overshoots by this much, so that the sweeps come to rest."""
_TINY = 1e-150
"""No chance but 0 is less, so that no product underflows."""
_SWEEPS = 30
_BONUS = 1e-11
_PRIZE = -2
"""Stands for a state that is better than any."""

_Step = tuple[int, Callable[[list[float]], Sequence[float]], tuple[float, ...] | None]


def find_ceilings(graph: Graph, wins: Callable[[int], bool], effort: Effort) -> list[float]:
    """A ceiling is 0 exactly where no win can be reached."""
    ceilings = [0.0] * len(graph.states)
    ways, weights, ceiling, shares = graph.ways, graph.weights, ceilings.__getitem__, cache(_rounded_up)
    for component in effort.through("Estimating", components(ways), len(ways)):
        state = component[0]
        if len(component) > 1 or state in ways[state]:
            # With the first way given twice, even a single one is fetched as a sequence.
            steps: list[_Step] = [
                (each, itemgetter(*ways[each], ways[each][0]), shares(weights[each])) for each in component
            ]
            _cover_loop(graph, component, steps, ceilings, effort)
        elif not ways[state]:
            ceilings[state] = float(wins(graph.states[state]))
        else:
            following = list(map(ceiling, ways[state]))
            value = max(following)
            if chances := shares(weights[state]):
                value = min(value, max(_TINY, sum(map(mul, chances, following))))
            ceilings[state] = value
    return ceilings


def _rounded_up(weights: Weights) -> tuple[float, ...] | None:
    """Chances that are high enough to outweigh the rounding of themselves, their products and their sum."""
    if weights is None:
        return None
    total, margin = sum(weights), 1 + (len(weights) + 4) * float_info.epsilon
    return tuple(max(_TINY, weight / total) * margin for weight in weights)


def _cover_loop(
    graph: Graph, component: list[int], steps: list[_Step], ceilings: list[float], effort: Effort
) -> None:
    def settles(sweeps: int, slack: float) -> bool:
        for _ in range(sweeps):
            if not _sweep(steps, ceilings, 1 + slack):
                return True
            if len(steps) > _SWEEPS:
                effort.advance()
        return False

    if settles(_SWEEPS, _SLACK):
        return
    members = set(component)
    exits = {way: ceilings[way] for state in component for way in graph.ways[state] if way not in members}
    best_exit = max(exits.values())
    policy = greedy(graph, component, graph.ways, ceilings.__getitem__)
    for state, value in _just_above(Play(graph, policy, FLOATS, effort), component, exits, effort).items():
        ceilings[state] = min(best_exit, max(_TINY, value))
    if not settles(5 * _SWEEPS, _BONUS):
        for state in component:
            ceilings[state] = best_exit


def _just_above(play: Play, component: list[int], exits: Row, effort: Effort) -> Row:
    """For a loop that is seldom left: its values by equations, with a bonus on each roll that matters."""
    values = dict(exits)
    play.improve(component, play.graph.ways, values)

    def row(state: int) -> list[tuple[int, float]]:
        worths = [values[way] for way in play.ways(state)]
        matters = max(worths) > min(worths) * FLOATS.margin
        return [*play.row(state), *([(_PRIZE, _BONUS)] if matters else [])]

    loop = Loop({state: row(state) for state in component}, effort)
    return loop.values({**exits, _PRIZE: 2 * max(exits.values())})


def _sweep(steps: list[_Step], ceilings: list[float], overshoot: float) -> bool:
    """Bring each value up to what its next step is worth. True if any rose."""
    rose = False
    for state, fetch, chances in steps:
        following = fetch(ceilings)
        value = sum(map(mul, chances, following)) if chances else max(following)
        if value > ceilings[state]:
            # A mean never passes its greatest term. Without this, rounding up would creep on for ever.
            value = min(max(value * overshoot, _TINY), max(following))
            if value > ceilings[state]:
                ceilings[state], rose = value, True
    return rose
