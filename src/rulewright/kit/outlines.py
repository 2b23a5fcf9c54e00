"""The geometry of an area's outline: its bounds, its middle, and where a door in it goes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import atan2, dist, pi
from typing import NamedTuple

Point = tuple[int, int]
Outline = tuple[Point, ...]
_Spot = tuple[float, float]
_Wall = tuple[Point, Point]

_SLICES = 16
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Box(NamedTuple):
    """An upright rectangle. As in a picture, `top` is the smaller."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        """Return the smallest that holds some points."""
        across, down = zip(*points, strict=True)
        return cls(min(across), min(down), max(across), max(down))

    @property
    def width(self) -> int:
        """From left to right."""
        return self.right - self.left

    @property
    def height(self) -> int:
        """From top to bottom."""
        return self.bottom - self.top

    @property
    def outline(self) -> Outline:
        """Its corners, clockwise from the top left."""
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def common(self, other: "Box") -> "Box | None":
        """Return the part of it that is in another too, if there is any."""
        box = Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return box if box.width > 0 and box.height > 0 else None


def encloses_something(outline: Outline) -> bool:
    """Return whether some points do not all lie on one line."""
    (x, y), *rest = outline
    steps = [(across - x, down - y) for across, down in rest if (across, down) != (x, y)]
    return any(across * steps[0][1] != down * steps[0][0] for across, down in steps)


def doorway(one: Outline, other: Outline) -> tuple[Point, Point]:
    """Return the place on each outline where a way between them leaves: the middle of their nearest walls."""
    box = Box.around(one)
    # Outlines that are drawn by hand never quite touch, so a long wall beats a slightly nearer corner.
    slack = min(box.width, box.height) / 10
    facings = [_facing(wall, opposite) for wall in walls(one) for opposite in walls(other)]
    nearest = min(dist(here, there) for _, here, there in facings)
    _, here, there = max(each for each in facings if dist(each[1], each[2]) <= nearest + slack)
    return (round(here[0]), round(here[1])), (round(there[0]), round(there[1]))


def bearing(outline: Outline, point: Point) -> str:
    """Return the side of an outline on which a point lies, such as "north"."""
    box = Box.around(outline)
    across, down = (point[0] - box.left) / box.width - 0.5, (point[1] - box.top) / box.height - 0.5
    return _COMPASS[round(atan2(down, across) / (pi / 4)) % len(_COMPASS)]


@lru_cache(maxsize=1024)
def floor_of(outline: Outline) -> Box:
    """Return a large upright rectangle inside an outline, which may be any shape."""
    around = Box.around(outline)
    if set(outline) == set(around.outline):
        return around
    step = around.height / _SLICES
    best, boxes = Box(0, 0, 0, 0), set[Box]()
    for count in range(_SLICES):
        top, bottom = round(around.top + count * step), round(around.top + (count + 1) * step)
        spans = _spans(outline, around.top + (count + 0.5) * step)
        longer = {Box(max(it.left, a), it.top, min(it.right, b), bottom) for it in boxes for a, b in spans}
        boxes = {it for it in longer if it.width > 0} | {Box(a, top, b, bottom) for a, b in spans}
        best = max([best, *sorted(boxes)], key=lambda it: it.width * it.height)
    return best if best.width and best.height else around


def _spans(outline: Outline, level: float) -> list[tuple[int, int]]:
    """Return the widest few stretches of a level line that lie inside an outline."""
    crossings = sorted(
        round(x + (level - y) * (end_x - x) / (end_y - y))
        for (x, y), (end_x, end_y) in walls(outline)
        if (y <= level) != (end_y <= level)
    )
    return sorted(zip(crossings[::2], crossings[1::2], strict=True), key=lambda it: it[0] - it[1])[:3]


def walls(outline: Outline) -> Iterator[_Wall]:
    """Yield each corner of an outline with the next."""
    return zip(outline, (*outline[1:], outline[0]), strict=True)


def _facing(wall: _Wall, opposite: _Wall) -> tuple[float, _Spot, _Spot]:
    """Return how much of a wall faces another, the middle of that part, and the nearest spot on the other."""
    start, end = (_nearest(wall, corner) for corner in opposite)
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return dist(start, end), middle, _nearest(opposite, middle)


def _nearest(wall: _Wall, spot: _Spot) -> _Spot:
    (x, y), (end_x, end_y) = wall
    across, down = end_x - x, end_y - y
    along = ((spot[0] - x) * across + (spot[1] - y) * down) / (across**2 + down**2 or 1)
    along = min(1, max(0, along))
    return x + along * across, y + along * down
