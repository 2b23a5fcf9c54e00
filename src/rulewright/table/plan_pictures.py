"""Pictures of the plan, as jobs for a worker process. Making one reads the store, and loads no Pillow."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulewright.kit import REFEREE_SEAT, View
from rulewright.kit.characters import NO_SEAT
from rulewright.table.picture_sizes import Size
from rulewright.table.plan_sketch import Sketch, Stencil, sketch_of, stencil_of
from rulewright.table.table import Table, Viewer

__all__ = ["Cut", "Drawing", "Job", "plan_png", "sketch_of"]

Job = Callable[[], bytes]
"""It returns a picture's file, and can be pickled."""


class Cut(NamedTuple):
    """The players' part of a picture, in one size."""

    stencil: Stencil
    size: Size

    def job(self, table: Table) -> Job:
        """Return what cuts it."""
        return partial(_cut, table.album.largest(self.stencil.picture.id), self)


class Drawing(NamedTuple):
    """A finished picture of a plan, with its names, doors and figures."""

    sketch: Sketch
    stencil: Stencil | None = None

    def job(self, table: Table) -> Job:
        """Return what draws it, as a PNG."""
        picture = self.sketch.plan.picture
        return partial(_paint, table.album.largest(picture.id) if picture else b"", self)


def plan_png(table: Table, viewer: Viewer) -> Job | None:
    """Return what draws the plan for the referee, or else for every player. With no plan there is none."""
    view, stencil = table.view(REFEREE_SEAT), None
    if not table.view(viewer).seat.referee:
        # Both come from one state, so that no command can fall between them.
        view, stencil = View(view.system, view.state, NO_SEAT), stencil_of(view)
    sketch = sketch_of(view)
    return Drawing(sketch, stencil).job(table) if sketch else None


def _cut(stored: bytes, cut: Cut) -> bytes:
    from rulewright.table.plan_cutting import cut_file

    return cut_file(stored, *cut)


def _paint(stored: bytes, drawing: Drawing) -> bytes:
    from rulewright.table.plan_cutting import cut
    from rulewright.table.plan_painting import paint

    return paint(drawing.sketch, cut(stored, drawing.stencil) if stored else None)
