"""Turning a plan as it is written into one that can be drawn: an outline for every area, and doors."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from random import Random

from rulewright.adventures.adventure import AdventurePlan
from rulewright.kit.outlines import Box, Outline, Point, doorway
from rulewright.kit.plans import Area, Backdrop, Passing, Plan, Way

_Cell = tuple[int, int]
_Joins = Mapping[str, Sequence[str]]

_WIDTH, _HEIGHT, _GAP = 180, 140, 30
"""Of an area that is laid out, beside outlines that are up to `_SPAN` across."""
_SPAN = 800
_PLACINGS = 1_500
"""Areas placed in all the tries at one layout."""


@lru_cache(maxsize=16)
def laid_out(written: AdventurePlan, picture: Backdrop | None = None) -> Plan:
    """Return a plan to play on. Areas with no outline go on a grid, below the picture and the others."""
    outlines = {area.name: area.outline for area in written.areas if area.outline}
    corners = [corner for outline in outlines.values() for corner in outline]
    corners += [(0, 0), (picture.width, picture.height)] if picture else []
    outlines |= _on_a_grid(written, Box.around(corners) if corners else None)
    areas = tuple(Area(it.name, outlines[it.name], bool(it.outline), it.note) for it in written.areas)
    doors: dict[str, set[Point]] = {name: set() for name in outlines}
    ways = []
    for way in sorted(written.ways, key=lambda way: way.passing is Passing.SECRET):
        near, far = doorway(outlines[way.one], outlines[way.other])
        ends = _claim(near, doors[way.one]), _claim(far, doors[way.other])
        ways.append(Way((way.one, way.other), ends, way.passing))
    return Plan(written.name, areas, tuple(ways), picture)


def _claim(point: Point, taken: set[Point]) -> Point:
    """Take a point, or else one beside it, since a command names a door by its place."""
    while point in taken:
        point = point[0] + 1, point[1]
    taken.add(point)
    return point


def _on_a_grid(written: AdventurePlan, above: Box | None) -> dict[str, Outline]:
    joins: dict[str, list[str]] = {area.name: [] for area in written.areas if not area.outline}
    if not joins:
        return {}
    for way in written.ways:
        if way.one in joins and way.other in joins:
            joins[way.one].append(way.other)
            joins[way.other].append(way.one)
    tries = (_scatter(joins, Random(seed)) for seed in range(min(100, _PLACINGS // len(joins))))
    cells = min(tries, key=lambda each: _untidiness(each, joins))
    scale = max(1, round(above.width / _SPAN)) if above else 1
    width, height, gap = _WIDTH * scale, _HEIGHT * scale, _GAP * scale
    # Alone, the first area stays at the origin, so that its place tells nothing of the rest.
    grid = Box.around(cells.values())
    left = above.left - grid.left * (width + gap) if above else 0
    top = above.bottom + gap - grid.top * (height + gap) if above else 0
    corners = {name: (left + x * (width + gap), top + y * (height + gap)) for name, (x, y) in cells.items()}
    return {name: Box(x, y, x + width, y + height).outline for name, (x, y) in corners.items()}


def _scatter(joins: _Joins, random: Random) -> dict[str, _Cell]:
    """Return a cell for each area, as near as may be to those that it joins."""
    cells: dict[str, _Cell] = {}
    taken: set[_Cell] = set()
    for name in _outwards(joins):
        beside = [cells[other] for other in joins[name] if other in cells]
        scores = (
            (_strain(cell, beside, taken) + random.random() + max(map(abs, cell)) / 4, cell)
            for cell in _free_cells(beside[0] if beside else (0, 0), taken)
        )
        cells[name] = min(scores)[1] if cells else (0, 0)
        taken.add(cells[name])
    return cells


def _outwards(joins: _Joins) -> Iterator[str]:
    """Yield the areas, each after one that it joins if there is any."""
    met: set[str] = set()
    for first in joins:
        waiting = [first]
        for name in waiting:
            if name not in met:
                met.add(name)
                waiting += joins[name]
                yield name


def _free_cells(centre: _Cell, taken: set[_Cell]) -> list[_Cell]:
    """Return those in the smallest square round a cell that has any."""
    for reach in count(1):
        span = range(-reach, reach + 1)
        square = ((centre[0] + x, centre[1] + y) for y in span for x in span)
        if free := [cell for cell in square if cell not in taken]:
            break
    return free


def _strain(cell: _Cell, joined: Sequence[_Cell], taken: set[_Cell]) -> int:
    """Return how badly the ways from a cell would draw. One that runs under another area is worst."""
    strain = 0
    for other in joined:
        across, down = abs(cell[0] - other[0]), abs(cell[1] - other[1])
        between = (cell[0] + other[0]) // 2, (cell[1] + other[1]) // 2
        strain += 3 * (across + down - 1) + 6 * (max(across, down) > 1 and between in taken)
    return strain


def _untidiness(cells: Mapping[str, _Cell], joins: _Joins) -> float:
    taken, grid = set(cells.values()), Box.around(cells.values())
    strain = sum(_strain(cells[name], [cells[other] for other in joins[name]], taken) for name in joins)
    # A squarish plan fits a phone, and one that starts at its top left reads in order.
    return strain + max(grid.width, grid.height) + grid.height / 2 - (grid.left + grid.top) / 4
