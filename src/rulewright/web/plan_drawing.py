"""The measurements of a plan's drawing. They come from the plan that is given, and from nothing else."""

from collections.abc import Sequence
from math import atan2, degrees, dist
from operator import itemgetter
from statistics import median
from textwrap import wrap
from typing import NamedTuple

from rulewright.kit.outlines import Box, Outline, Point, bearing, floor_of, walls
from rulewright.kit.plans import Area, Door, Plan, Way

_USUAL_SIDE = 140
"""The shorter side of an area for which the template's measurements are written."""
_MARGIN = 38
_LARGEST_NAME = 27
_LETTER_WIDTH = 0.58
"""As a share of the type's size."""


class DrawnArea(NamedTuple):
    """An area, with its name broken into lines that fit."""

    area: Area
    points: str
    floor: Box
    """The part of it in which its name and its figures go."""
    lines: list[str]
    type_size: int


class DrawnWay(NamedTuple):
    """A way, as a passage that runs from its first end."""

    way: Way
    angle: int
    length: int
    middle: Point


class DrawnDoor(NamedTuple):
    """A door, with the direction in which it leads."""

    door: Door
    angle: int
    side: str


class Drawing(NamedTuple):
    """All that `plan.html` needs."""

    bounds: Box
    unit: float
    """How much larger than usual its areas are, and so its walls and doors."""
    areas: list[DrawnArea]
    ways: list[DrawnWay]
    doors: list[DrawnDoor]


def drawing_of(plan: Plan, *, whole_picture: bool = True) -> Drawing:
    """Return a plan's measurements. Without `whole_picture`, the bounds hold just its areas."""
    boxes = [Box.around(area.outline) for area in plan.areas]
    unit = round(median(min(it.width, it.height) for it in boxes) / _USUAL_SIDE, 2) if boxes else 1
    unit = max(unit, 0.05)
    margin = round(_MARGIN * unit)
    corners = [(it.left - margin, it.top - margin) for it in boxes]
    corners += [(it.right + margin, it.bottom + margin) for it in boxes]
    if plan.picture and whole_picture:
        corners += [(0, 0), (plan.picture.width, plan.picture.height)]
    return Drawing(
        Box.around(corners or [(0, 0), (_USUAL_SIDE, _USUAL_SIDE)]),
        unit,
        [_area(area, unit) for area in _outermost_first(plan.areas, boxes)],
        [_way(plan, way) for way in plan.ways],
        [_door(plan.named[door.area].outline, door) for door in plan.doors],
    )


def _outermost_first(areas: Sequence[Area], boxes: Sequence[Box]) -> list[Area]:
    """Return areas in the order to draw them, so that a cupboard is on top of its room."""
    depths = [sum(box.common(other) == box for other in boxes) for box in boxes]
    return [area for _, area in sorted(zip(depths, areas, strict=True), key=itemgetter(0))]


def _area(area: Area, unit: float) -> DrawnArea:
    floor = floor_of(area.outline)

    def size(lines: list[str]) -> float:
        fitting = 0.9 * floor.width / (max(map(len, lines)) * _LETTER_WIDTH)
        return min(fitting, _LARGEST_NAME * unit, floor.height / (1.5 + 1.5 * len(lines)))

    widths = range(len(area.name), len(area.name) // 4, -2)
    lines = max((wrap(area.name, width, break_long_words=False) for width in widths), key=size)
    points = " ".join(f"{x},{y}" for x, y in area.outline)
    return DrawnArea(area, points, floor, lines, max(1, round(size(lines))))


def _way(plan: Plan, way: Way) -> DrawnWay:
    (x, y), (end_x, end_y) = way.ends
    length = dist(*way.ends)
    # Ends that touch give no direction of their own.
    angle = _angle(*way.ends) if length > 3 else _outwards(plan.named[way.areas[0]].outline, (x, y))
    return DrawnWay(way, angle, round(length), ((x + end_x) // 2, (y + end_y) // 2))


def _door(outline: Outline, door: Door) -> DrawnDoor:
    return DrawnDoor(door, _outwards(outline, door.at), bearing(outline, door.at))


def _angle(start: tuple[float, float], end: tuple[float, float]) -> int:
    return round(degrees(atan2(end[1] - start[1], end[0] - start[0])))


def _outwards(outline: Outline, at: Point) -> int:
    """Return the direction that leads straight out of an outline from a place on it, or out of a corner."""
    sides = [wall for wall in walls(outline) if wall[0] != wall[1]]
    turn = 1 if sum(x * end_y - end_x * y for (x, y), (end_x, end_y) in sides) > 0 else -1
    detours = {wall: dist(wall[0], at) + dist(at, wall[1]) - dist(*wall) for wall in sides}
    nearest = min(detours.values())
    across = down = 0.0
    for (start, end), detour in detours.items():
        if detour <= nearest + 0.5:
            across += turn * (end[1] - start[1]) / dist(start, end)
            down -= turn * (end[0] - start[0]) / dist(start, end)
    return _angle((0, 0), (across, down))
