"""A floor plan: areas, the ways between them, and the part of it that the players know."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, count
from typing import NamedTuple

from rulewright.kit.outlines import Outline, Point, bearing
from rulewright.kit.state import Shelf, State

_Steps = Mapping[str, Mapping[str, int]]
"""From each area, how many ways it is to each of the next."""


class Passing(StrEnum):
    """Whether the players can take a way."""

    OPEN = "open"
    LOCKED = "locked"
    """They see it, and cannot pass."""
    SECRET = "secret"
    """They do not know of it, and it counts for no distance."""


@dataclass(frozen=True)
class Area:
    """A room, or any other place that a figure can be in."""

    name: str
    outline: Outline
    outlined: bool = False
    """Whether the referee gave the outline. If not, it was laid out, and is no part of any picture."""
    note: str = ""
    """For the referee alone."""


@dataclass(frozen=True)
class Way:
    """What joins two areas."""

    areas: tuple[str, str]
    ends: tuple[Point, Point]
    """Where it meets the outline of each."""
    passing: Passing = Passing.OPEN


@dataclass(frozen=True)
class Door:
    """A way out of a revealed area, to somewhere that is not."""

    area: str
    at: Point
    locked: bool

    @property
    def key(self) -> str:
        """What a command calls it. A number's gaps would betray a secret door."""
        return f"{self.area}@{self.at[0]},{self.at[1]}"


class Exit(NamedTuple):
    """A way out of an area, as somewhere to head for when what lies beyond it is not known."""

    door: Door
    beyond: str | None


class Detour(NamedTuple):
    """How far apart two revealed areas are through unrevealed ones, so that a player's range is true."""

    one: str
    other: str
    length: int
    on_foot: bool
    """Whether it is the length by open ways, and not by any that the players could know of."""


@dataclass(frozen=True)
class Backdrop:
    """The picture that a plan is outlined on."""

    id: str
    width: int
    height: int


@dataclass(frozen=True)
class Plan:
    """A whole plan or, with `doors` and `detours` for the rest, the part of one that has been revealed."""

    name: str
    areas: tuple[Area, ...]
    ways: tuple[Way, ...]
    picture: Backdrop | None = None
    doors: tuple[Door, ...] = ()
    detours: tuple[Detour, ...] = ()

    @cached_property
    def named(self) -> dict[str, Area]:
        """The areas by name."""
        return {area.name: area for area in self.areas}

    @cached_property
    def exits(self) -> dict[str, Exit]:
        """Each way out of each area, by words such as "what lies north of Hall", which serve as an `end`.

        They are the same in a whole plan and in its revealed part, and stay so as more is revealed.
        """
        found = [Exit(door, None) for door in self.doors]
        for way in (way for way in self.ways if way.passing is not Passing.SECRET):
            for near, at, far in zip(way.areas, way.ends, reversed(way.areas), strict=True):
                found.append(Exit(Door(near, at, way.passing is Passing.LOCKED), far))
        exits: dict[str, Exit] = {}
        for each in sorted(found, key=lambda it: it.door.at):
            words = (
                f"what lies {bearing(self.named[each.door.area].outline, each.door.at)} of {each.door.area}"
            )
            names = chain([words], (f"{words} ({number})" for number in count(2)))
            exits[next(name for name in names if name not in exits)] = each
        return exits

    @cached_property
    def goals(self) -> list[str]:
        """All that a figure can head for: the areas, and what lies beyond each door."""
        return [*self.named, *(name for name, it in self.exits.items() if it.beyond is None)]

    def way(self, one: str, other: str) -> Way | None:
        """Return the way that joins two areas, if one does."""
        return next((way for way in self.ways if {one, other} == set(way.areas)), None)

    def next_to(self, area: str) -> list[str]:
        """Return the areas that an open way leads to from one."""
        return [other for other, length in self._steps[True].get(area, {}).items() if length == 1]

    def distance(self, start: str, end: str, *, on_foot: bool = False) -> int | None:
        """Return the fewest ways between two areas, or None if there are none. `on_foot`, all are open."""
        if end not in self.named and (way_out := self.exits.get(end)):
            length = None if way_out.door.locked else self.distance(start, way_out.door.area, on_foot=on_foot)
            return 0 if start == way_out.beyond else None if length is None else length + 1
        reached = self._from(start, on_foot).get(end)
        return reached.length if reached else None

    def route(self, start: str, end: str) -> list[str] | None:
        """Return the areas that a walk enters, or None if there is no walk. A detour's are left out."""
        if end not in self.named and (way_out := self.exits.get(end)):
            if start == way_out.beyond:
                return []
            before = None if way_out.door.locked else self.route(start, way_out.door.area)
            return None if before is None or not way_out.beyond else [*before, way_out.beyond]
        reached = self._from(start, on_foot=True)
        if end not in reached:
            return None
        entered = [end]
        while entered[-1] != start:
            entered.append(reached[entered[-1]].came_from)
        return entered[-2::-1]

    @cached_property
    def regions(self) -> dict[bool, dict[str, str]]:
        """For a range, and then on foot: each area's region, which is named after the first area in it."""
        regions: dict[bool, dict[str, str]] = {False: {}, True: {}}
        for on_foot, found in regions.items():
            for area in self.named:
                if area not in found:
                    found |= dict.fromkeys(self._from(area, on_foot), area)
        return regions

    def revealed(self, names: Collection[str]) -> "Plan":
        """Return what is known of this plan to those who have been shown some of its areas."""
        areas = tuple(replace(area, note="") for area in self.areas if area.name in names)
        known = [way for way in self.ways if way.passing is not Passing.SECRET]
        ways = tuple(way for way in known if all(area in names for area in way.areas))
        doors = [
            Door(way.areas[side], way.ends[side], way.passing is Passing.LOCKED)
            for way in known
            for side in (0, 1)
            if way.areas[side] in names and way.areas[1 - side] not in names
        ]
        doors.sort(key=lambda door: door.at)
        detours = self._detours({door.area for door in doors}, names)
        return Plan("", areas, ways, self.picture, tuple(doors), tuple(sorted(detours)))

    def _detours(self, with_doors: Collection[str], revealed: Collection[str]) -> Iterator[Detour]:
        for on_foot, steps in self._steps.items():
            unrevealed = {area: onward for area, onward in steps.items() if area not in revealed}
            for start in with_doors:
                for end, reached in _reach({**unrevealed, start: steps.get(start, {})}, start).items():
                    if end in with_doors and start < end and reached.length > 1:
                        yield Detour(start, end, reached.length, on_foot)

    def _from(self, start: str, on_foot: bool) -> "dict[str, _Reached]":
        if (start, on_foot) not in self._reached:
            self._reached[start, on_foot] = _reach(self._steps[on_foot], start)
        return self._reached[start, on_foot]

    @cached_property
    def _steps(self) -> dict[bool, _Steps]:
        """For a range, and then on foot."""
        return {
            on_foot: _steps(
                [it[:3] for it in self.detours if it.on_foot is on_foot]
                + [(*way.areas, 1) for way in self.ways if way.passing in counted]
            )
            for on_foot, counted in ((False, (Passing.OPEN, Passing.LOCKED)), (True, (Passing.OPEN,)))
        }

    @cached_property
    def _reached(self) -> "dict[tuple[str, bool], dict[str, _Reached]]":
        return {}


class _Reached(NamedTuple):
    length: int
    came_from: str


def _steps(joins: Iterable[tuple[str, str, int]]) -> _Steps:
    steps: dict[str, dict[str, int]] = {}
    for one, other, length in joins:
        steps.setdefault(one, {})[other] = steps.setdefault(other, {})[one] = length
    return steps


def _reach(steps: _Steps, start: str) -> dict[str, _Reached]:
    """Return every area that can be reached from one, by its shortest path."""
    reached: dict[str, _Reached] = {}
    waiting = [(0, start, start)]
    while waiting:
        length, area, came_from = heappop(waiting)
        if area not in reached:
            reached[area] = _Reached(length, came_from)
            for onward, step in steps.get(area, {}).items():
                heappush(waiting, (length + step, onward, area))
    return reached


WHOLE_PLAN = Shelf("plan", Plan)
"""The one that is on the table, for the referee."""
KNOWN_PLAN = Shelf("known-plan", Plan)
"""What has been revealed of it, for everyone."""


def plan_of(state: State) -> Plan | None:
    """Return as much of the plan that is on the table as a state holds."""
    return state.get(WHOLE_PLAN) or state.get(KNOWN_PLAN)


def is_revealed(state: State, area: str) -> bool:
    """Return whether the players can see an area."""
    known = state.get(KNOWN_PLAN)
    return known is not None and area in known.named
