"""The equations of one loop, solved by taking its states out one at a time.

Nothing is ever subtracted (the method of Grassmann, Taksar and Heyman), so floats stay accurate however
rarely the loop is left. The same code serves exact fractions.
"""

from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple, TypeAlias

from rulewright.chance.states.effort import Effort

Chance: TypeAlias = Any
"""A float, or an exact fraction."""
Row: TypeAlias = dict[int, Chance]

_OUTSIDE = -1
_LONG_ROW = 16
_UNDERFLOW = 1e-300


class _Removal(NamedTuple):
    state: int
    stay: Chance
    """How many turns are spent here, on average, before going to a state that was still in."""
    onward: Row
    """The chance of going to each of those."""
    inward: Row
    """The chance that each of those came here."""


class Loop:
    """A strongly connected component, given as the chances of where each of its states leads."""

    def __init__(self, rows: Mapping[int, Iterable[tuple[int, Chance]]], effort: Effort) -> None:
        self._effort = effort
        self.exits: list[tuple[int, int, Chance]] = []
        """Each way out: from where, to where, and its chance."""
        self._rows: dict[int, Row] = {state: {} for state in rows}
        self._sources: dict[int, set[int]] = {state: set() for state in (*rows, _OUTSIDE)}
        for state, ways in rows.items():
            row = self._rows[state]
            for way, chance in ways:
                if way not in rows:
                    self.exits.append((state, way, chance))
                if (target := way if way in rows else _OUTSIDE) != state:
                    row[target] = row.get(target, 0) + chance
                    self._sources[target].add(state)
        self._removals: list[_Removal] = []

    def values(self, outside: Mapping[int, Chance]) -> Row:
        """What each state is worth, given the worth of those that the loop leads to."""
        values: Row = dict.fromkeys(self._sources, 0)
        for state, way, chance in self.exits:
            values[state] += chance * outside[way]
        if any(values.values()):
            for state, stay, _, inward in self._removed():
                if value := values[state] * stay:
                    values[state] = value
                    for source, chance in inward.items():
                        values[source] += chance * value
                    self._effort.advance()
            for state, _, onward, _ in reversed(self._removals):
                values[state] += sum([chance * values[way] for way, chance in onward.items()])
                self._effort.advance()
        del values[_OUTSIDE]
        return values

    def departures(self, arrivals: Mapping[int, Chance]) -> Iterable[tuple[int, Chance]]:
        """Where those who arrive with these chances go when they leave."""
        if not self.exits:
            return []
        visits: Row = {state: arrivals.get(state, 0) for state in self._sources}
        for state, _, onward, _ in self._removed():
            if arriving := visits[state]:
                for way, chance in onward.items():
                    visits[way] += arriving * chance
                self._effort.advance()
        for state, stay, _, inward in reversed(self._removals):
            visits[state] = stay * sum(
                [chance * visits[each] for each, chance in inward.items()], visits[state]
            )
            self._effort.advance()
        return [(way, visits[state] * chance) for state, way, chance in self.exits]

    def _removed(self) -> list[_Removal]:
        """Take out first the states that join the fewest pairs of others (Markowitz's order)."""
        waiting = [(self._cost(state), state) for state in self._rows]
        heapify(waiting)
        while waiting:
            cost, state = heappop(waiting)
            if self._cost(state) > cost:
                heappush(waiting, (self._cost(state), state))
            else:
                self._removals.append(self._remove(state))
        return self._removals

    def _cost(self, state: int) -> int:
        return len(self._rows[state]) * len(self._sources[state])

    def _remove(self, state: int) -> _Removal:
        rows, sources = self._rows, self._sources
        row = rows.pop(state)
        leaving = sum(row.values())
        stay = 1 / leaving if leaving > _UNDERFLOW or (leaving and type(leaving) is not float) else 0
        onward = {way: chance * stay for way, chance in row.items()}
        inward = {source: rows[source].pop(state) for source in sources[state]}
        for source, coming in inward.items():
            theirs = rows[source]
            for way, chance in onward.items():
                if way in theirs:
                    theirs[way] += coming * chance
                elif way != source:
                    theirs[way] = coming * chance
                    sources[way].add(source)
            if len(onward) > _LONG_ROW:
                self._effort.advance()
        for way in onward:
            sources[way].discard(state)
        onward.pop(_OUTSIDE, None)
        return _Removal(state, stay, onward, inward)
