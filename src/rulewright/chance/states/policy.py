"""What to do at each choice, what that is worth, and where it leads: in floats or in exact fractions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from heapq import heapify, heappop, heappush
from operator import mul, truediv
from typing import NamedTuple

from gmpy2 import mpq  # type: ignore[import-untyped]

from rulewright.chance.states.effort import Effort
from rulewright.chance.states.graph import Graph, Ways, within
from rulewright.chance.states.loops import Chance, Loop, Row

Policy = dict[int, int]
"""The way that is taken from each state in which the player decides."""


class Arithmetic(NamedTuple):
    ratio: Callable[[int, int], Chance]
    margin: Chance
    """How many times better one choice must seem than another, for rounding not to be the cause."""


FLOATS = Arithmetic(truediv, 1 + 1e-12)
FRACTIONS = Arithmetic(mpq, 1)


class Play:
    """A policy on a graph. Where it names no way, the player chooses evenly at random."""

    def __init__(self, graph: Graph, policy: Policy, arithmetic: Arithmetic, effort: Effort) -> None:
        self.graph, self.policy, self._arithmetic, self._effort = graph, policy, arithmetic, effort
        self._shares = cache(lambda weights: [arithmetic.ratio(each, sum(weights)) for each in weights])

    def ways(self, state: int) -> Sequence[int]:
        return (self.policy[state],) if state in self.policy else self.graph.ways[state]

    def improve(self, component: list[int], ways: Ways, values: Row) -> None:
        """Make the best of a component's choices among `ways`, and add its values to those it leads to.

        This is policy iteration. A loop that is never left is worth 0, and a choice changes only for a
        gain, so the values rise to the least that no choice betters, which are the true ones.
        """
        state = component[0]
        if len(component) == 1 and not self.graph.weights[state]:
            values[state] = 0
            self.policy[state] = max(ways[state], key=values.__getitem__)
            values[state] = values[self.policy[state]]
            return
        choosers = [state for state in component if not self.graph.weights[state]]
        changed = True
        while changed:
            self._evaluate(component, values)
            changed = False
            for state in choosers:
                best = max(ways[state], key=values.__getitem__)
                if values[best] > values[state] * self._arithmetic.margin:
                    self.policy[state], values[state], changed = best, values[best], True

    def endings(self, order: Sequence[list[int]]) -> Row:
        """The chance of each ending from the start. What is missing from 1 never ends.

        `order` has the components under this policy, last first.
        """
        arrivals: Row = {0: self._arithmetic.ratio(1, 1)}
        for component in self._effort.through("Following", reversed(order), sum(map(len, order))):
            state = component[0]
            if not (ways := self.ways(state)) or arrivals.keys().isdisjoint(component):
                continue
            if len(component) == 1 and state not in ways:
                arriving = arrivals.pop(state)
                shares = [arriving * chance for chance in self._chances(state)] if ways[1:] else [arriving]
                departures: Iterable[tuple[int, Chance]] = zip(ways, shares, strict=True)
            else:
                arrived = {state: arrivals.pop(state) for state in component if state in arrivals}
                departures = self._loop(component).departures(arrived)
            for way, chance in departures:
                arrivals[way] = arrivals[way] + chance if way in arrivals else chance
        return arrivals

    def _evaluate(self, component: list[int], values: Row) -> None:
        for part in within(component, self.ways):
            state = part[0]
            ways = self.ways(state)
            if len(part) > 1 or state in ways:
                values.update(self._loop(part).values(values))
            elif len(ways) == 1:
                values[state] = values[ways[0]]
            else:
                values[state] = sum(map(mul, self._chances(state), map(values.__getitem__, ways)))

    def _chances(self, state: int) -> Sequence[Chance]:
        return self._shares(self.graph.weights[state] or (1,) * len(self.ways(state)))

    def row(self, state: int) -> Iterable[tuple[int, Chance]]:
        return zip(self.ways(state), self._chances(state), strict=True)

    def _loop(self, component: list[int]) -> Loop:
        return Loop({state: self.row(state) for state in component}, self._effort)


def first_that_ends(
    graph: Graph, component: list[int], ways: Mapping[int, Sequence[int]], endless: set[int]
) -> Policy:
    """Take the first of each state's `ways`, except where play would then go round for ever.

    `endless` holds the states beyond the component from which no ending can be reached, and gains its own.
    The result does not depend on where play began, so advice that is asked for afresh at each step agrees.
    """
    if len(component) == 1:
        return _first_onward(graph, component[0], ways[component[0]], endless)
    policy = {state: ways[state][0] for state in component if ways[state] and not graph.weights[state]}

    def taken(state: int) -> Sequence[int]:
        return (policy[state],) if state in policy else ways[state]

    endless.update(state for state in component if ways[state])
    circling = {state for part in within(component, taken) if len(part) > 1 for state in part}
    sources = defaultdict(list)
    for state in component:
        for way in ways[state]:
            sources[way].append(state)

    def claim(state: int, way: int) -> tuple[bool, bool, int, int]:
        """States that need no change come first, and then those that are part of a circle."""
        return (
            way not in taken(state),
            state not in circling and state not in taken(state),
            graph.states[state],
            state,
        )

    waiting = [claim(state, way) for way in sources if way not in endless for state in sources[way]]
    heapify(waiting)
    while waiting:
        *_, state = heappop(waiting)
        if state in endless:
            if state in policy:
                policy[state] = next(way for way in ways[state] if way not in endless)
            endless.remove(state)
            for source in sources[state]:
                heappush(waiting, claim(source, state))
    return policy


def _first_onward(graph: Graph, state: int, ways: Sequence[int], endless: set[int]) -> Policy:
    """`first_that_ends`, for the many states that are in no loop with another."""
    for way in ways:
        if way != state and way not in endless:
            return {} if graph.weights[state] else {state: way}
    if ways:
        endless.add(state)
    return {state: ways[0]} if ways and not graph.weights[state] else {}


def greedy(graph: Graph, component: list[int], ways: Ways, worth: Callable[[int], float]) -> Policy:
    """A first guess: the ways that seem best, so long as they lead out of the component."""
    ranked = {state: sorted(ways[state], key=worth, reverse=True) for state in component}
    return first_that_ends(graph, component, ranked, set())
