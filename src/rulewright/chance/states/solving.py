"""The chance of each ending under best play and under random play.

Best play is found in floats, and proven in fractions on just those states that near-best choices reach.
Every other choice has a ceiling below the exact worth of the one that is taken, so it cannot be as good.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from rulewright.chance.states.ceilings import find_ceilings
from rulewright.chance.states.effort import Effort
from rulewright.chance.states.graph import Graph, components
from rulewright.chance.states.loops import Row
from rulewright.chance.states.policy import (
    FLOATS,
    FRACTIONS,
    Arithmetic,
    Play,
    Policy,
    first_that_ends,
    greedy,
)
from rulewright.errors import TooMuchWork

Wins = Callable[[int], bool]
"""Whether an ending is a win, from the caller's code for it."""

_NEAR = 1e-5


@dataclass(frozen=True)
class Solution:
    """Its chances are exact fractions, or floats if the time ran out for those."""

    exact: bool
    endings: Row
    """The chance of each that can be reached. What is missing from 1 never ends."""
    policy: Policy = field(default_factory=dict)
    """The best way from each choice that best play can reach."""
    values: Row = field(default_factory=dict)
    """The chance of a win from each of those, and from the states between them."""


def play_at_random(graph: Graph, effort: Effort) -> Solution:
    solution = Solution(False, Play(graph, {}, FLOATS, effort).endings())
    with suppress(TooMuchWork):
        solution = Solution(True, Play(graph, {}, FRACTIONS, effort).endings())
    return solution


def play_best(graph: Graph, wins: Wins, effort: Effort, roots: Collection[int] = (0,)) -> Solution:
    """Best play from each of the `roots`. Of equal choices it takes the first that does not loop for ever."""
    search = _Search(graph, wins, effort, roots)
    solution = search.solution(search.settle(FLOATS), FLOATS)
    with suppress(TooMuchWork):
        solution = search.solution(search.settle(FRACTIONS), FRACTIONS)
    return solution


def estimate(graph: Graph, wins: Wins, effort: Effort) -> Row:
    """The chance of a win under best play from every state, in floats."""
    return _Search(graph, wins, effort, range(len(graph.states))).settle(FLOATS)


class _Search:
    def __init__(self, graph: Graph, wins: Wins, effort: Effort, roots: Collection[int]) -> None:
        self._graph, self._wins, self._effort, self._roots = graph, wins, effort, roots
        self._ceilings = find_ceilings(graph, wins, effort)
        self._policy: Policy = {}
        self._near = _NEAR
        self._ways: dict[int, Sequence[int]] = {}
        """The region: the states that near-best choices reach, each with just those choices."""
        self._order: list[list[int]] = []
        self._take_in(roots)

    def settle(self, arithmetic: Arithmetic) -> Row:
        """The values of the region, once it is wide enough that no choice left out could be as good."""
        while True:
            values = self._values(arithmetic)
            doubtful = [
                (state, way)
                for state, kept in self._ways.items()
                if len(kept) < len(self._graph.ways[state])
                for way in self._graph.ways[state]
                if way not in kept
                and arithmetic.ratio(*self._ceilings[way].as_integer_ratio()) >= values[state]
            ]
            if not doubtful:
                return values
            self._near *= 4  # So that this cannot go on a few states at a time.
            for state, way in doubtful:
                kept = {way, *self._ways[state]}
                self._ways[state] = [each for each in self._graph.ways[state] if each in kept]
            self._take_in(way for _, way in doubtful)

    def solution(self, values: Row, arithmetic: Arithmetic) -> Solution:
        graph, margin = self._graph, arithmetic.margin
        best = {
            state: ways
            if graph.weights[state]
            else [way for way in ways if values[way] * margin >= values[state]]
            for state, ways in self._ways.items()
        }
        policy: Policy = {}
        endless: set[int] = set()
        for component in components(best, self._roots):
            policy |= first_that_ends(graph, component, best, endless)
        play = Play(graph, policy, arithmetic, self._effort)
        reached = [state for component in play.reach(self._roots) for state in component]
        return Solution(
            arithmetic is FRACTIONS,
            play.endings(),
            {state: policy[state] for state in sorted(reached) if state in policy},
            values,
        )

    def _take_in(self, states: Iterable[int]) -> None:
        graph, ceilings, waiting = self._graph, self._ceilings, list(states)
        while waiting:
            if (state := waiting.pop()) not in self._ways:
                ways: Sequence[int] = graph.ways[state]
                if ways and not graph.weights[state]:
                    least = max(map(ceilings.__getitem__, ways)) * (1 - self._near)
                    ways = [way for way in ways if ceilings[way] >= least]
                self._ways[state] = ways
                waiting += ways
        self._order = list(components(self._ways, self._roots))
        for component in self._order:
            if len(component) > 1:
                self._policy |= greedy(graph, component, self._ways, ceilings.__getitem__)

    def _values(self, arithmetic: Arithmetic) -> Row:
        play = Play(self._graph, self._policy, arithmetic, self._effort)
        values: Row = {}
        stage = "Proving" if arithmetic is FRACTIONS else "Choosing"
        for component in self._effort.through(stage, self._order, len(self._ways)):
            state = component[0]
            if self._ways[state]:
                play.improve(component, self._ways, values)
            else:
                values[state] = arithmetic.ratio(self._wins(self._graph.states[state]), 1)
        return values
