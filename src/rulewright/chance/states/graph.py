"""States and the ways between them. In each state either the dice or the player decide what comes next."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rulewright.chance.states.effort import Effort
from rulewright.errors import TooMuchWork

Weights = tuple[int, ...] | None
"""One for each way, where dice decide. None where the player does."""
Ways = Sequence[Sequence[int]] | Mapping[int, Sequence[int]]

BATCH = 1024
"""How many states to deal with between looks at the clock."""


class Graph(NamedTuple):
    """States are numbered in the order found, so the start is 0. One with no ways is an ending."""

    states: list[int]
    """The caller's own code for each."""
    ways: list[tuple[int, ...]]
    weights: list[Weights]


class _Numbers(dict[int, int]):
    def __init__(self, states: list[int]) -> None:
        self.states = states

    def __missing__(self, state: int) -> int:
        number = self[state] = len(self.states)
        self.states.append(state)
        return number


def explore(start: int, expand: Callable[[int], tuple[Iterable[int], Weights]], effort: Effort) -> Graph:
    """Every state that can be reached."""
    graph = states, ways, weights = Graph([], [], [])
    number = _Numbers(states).__getitem__
    number(start)
    effort.begin("Exploring")
    while batch := states[len(ways) : len(ways) + BATCH]:
        for state in batch:
            following, odds = expand(state)
            ways.append(tuple(map(number, following)))
            weights.append(odds)
            if len(states) > effort.states:
                raise TooMuchWork(f"There are more than {effort.states:,} states.")
        effort.advance(len(batch))
    return graph


def components(ways: Ways, roots: Iterable[int] = (0,)) -> Iterator[list[int]]:
    """The strongly connected components that the roots reach, each after all that it leads to (Tarjan).

    Within one, states come in the order in which the search finished with them, so that most come after
    those that they lead to.
    """
    done = sys.maxsize
    low: defaultdict[int, int] = defaultdict(int)
    finished: list[int] = []
    count = 0
    for root in roots:
        if low[root]:
            continue
        count = low[root] = count + 1
        path = [(root, iter(ways[root]), count, 0)]
        while path:
            state, rest, number, first = path[-1]
            for following in rest:
                if not low[following]:
                    count = low[following] = count + 1
                    path.append((following, iter(ways[following]), count, len(finished)))
                    break
            else:
                path.pop()
                finished.append(state)
                lowest = min(map(low.__getitem__, ways[state]), default=done)
                if lowest < number:
                    low[state] = lowest
                    continue
                component = finished[first:]
                del finished[first:]
                for member in component:
                    low[member] = done
                yield component


def within(component: Sequence[int], ways: Callable[[int], Iterable[int]]) -> Iterator[list[int]]:
    """The components that one falls into when only these ways are taken."""
    members = set(component)
    return components(
        {state: [way for way in ways(state) if way in members] for state in component}, component
    )
