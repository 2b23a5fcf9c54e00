"""Holding a plan's outlines to the picture that they are drawn on."""

from collections.abc import Iterable, Iterator, Mapping
from math import isclose

from rulewright.adventures.adventure import AdventurePlan, Says
from rulewright.adventures.prose import picture_key
from rulewright.kit import Problem
from rulewright.kit.outlines import Box

Sizes = Mapping[str, tuple[int, int]]
"""The width and height of pictures, by `picture_key`."""


def outlined_size(plan: AdventurePlan, width: int, height: int) -> tuple[int, int]:
    """Return the size that a picture has in a plan's outlines: the one that it states, if that can be so."""
    across, down = plan.size or (width, height)
    # A copy's sides are rounded down, which in a thin picture is more than a hundredth.
    same_shape = isclose(across * height, down * width, rel_tol=0.01, abs_tol=2 * max(across, down))
    return (across, down) if same_shape else (width, height)


def misfits(plans: Iterable[AdventurePlan], sizes: Sizes) -> Iterator[Problem]:
    """Yield a note for each outline that is not wholly on its plan's picture."""
    for plan in plans:
        if plan.picture and (size := sizes.get(picture_key(plan.picture))):
            yield from _misfits(plan, *outlined_size(plan, *size))


def _misfits(plan: AdventurePlan, width: int, height: int) -> Iterator[Problem]:
    picture, about = Box(0, 0, width, height), f"{plan.picture}, which is {width} × {height}"
    if plan.size and plan.size != (width, height):
        line = next(it.number for it in plan.lines if it.says is Says.SIZE)
        yield Problem("picture-size", f"This is not the shape of {about}. Take the line out.", line=line)
    for area in plan.areas:
        if area.outline and (inside := picture.common(box := Box.around(area.outline))) != box:
            where = "partly outside" if inside else "outside"
            message = f"The outline of {area.name} is {where} {about}. Move its corners."
            yield Problem("outside-picture", message, line=area.line)
