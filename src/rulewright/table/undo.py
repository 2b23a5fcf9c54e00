"""Undoing and revealing. Each is a new event, since the log is never rewritten."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import EVERYONE, REFEREE, Audience, By, Scene, Shelf, Text, action
from rulewright.kit.audience import NO_ONE, REFEREE_SEAT
from rulewright.kit.lines import Line
from rulewright.table.context import CommandContext
from rulewright.table.events import Event
from rulewright.table.seating import PLAYER
from rulewright.table.soundness import check_restored

NO_SUCH_EVENT = "There is no such event at this table. Give an id from its log."

REVEALED = Shelf("table:revealed", Audience, draft=True)
"""By event, so that undoing or overruling it reaches them too."""


def witnesses(lines: Iterable[Line]) -> Audience:
    """Return those who could read any of these lines, and the referee."""
    return reduce(or_, (line.audience for line in lines), REFEREE)


def shown_later(scene: Scene, event: Event) -> Audience:
    """Return those to whom an event has been revealed."""
    return scene.state.get(REVEALED, event.id) or NO_ONE


@action("Undo", by=By.REFEREE, undoable=False)
def undo(scene: CommandContext) -> None:
    """Put back every fact that the last action changed."""
    event = scene.log.last_undoable
    if event is None:
        raise InputError("There is nothing left to undo.")
    if not scene.log.undoable_since_opening:
        check_restored(scene.view.system, scene.state, event.changes)
    for change in event.changes:
        scene.set_fact(change.shelf, change.key, change.before)
    scene.undoes = event.id
    # It repeats none of the lines, since they may have had different audiences.
    scene.tell(witnesses(event.lines) | shown_later(scene, event), "The referee undoes the last action.")


@action("Reveal", by=By.REFEREE, undoable=False)
def reveal(
    scene: CommandContext, event: Annotated[str, Text("Event")], player: Annotated[str | None, PLAYER] = None
) -> None:
    """Show an event as the referee saw it, to one player or to all. What has been seen cannot be undone."""
    found = scene.log.get(event)
    lines = [line for line in found.lines if line.audience.admits(REFEREE_SEAT)] if found else []
    if not lines:
        raise InputError(NO_SUCH_EVENT)
    if any(line.kind == "talk" for line in lines):
        raise InputError("Talk stays with those who heard it. Say it again instead.")
    seat = scene.view.seat_called(player) if player else None
    audience = REFEREE | Audience.seat(seat.id) if seat else EVERYONE
    if all(line.audience.admits(seat.id) if seat else line.audience.public for line in lines):
        raise InputError(f"{seat.name if seat else 'Everyone'} can see all of that already.")
    assert found
    scene.put(REVEALED, found.id, shown_later(scene, found) | audience, NO_ONE)
    scene.write(
        audience, "story", f"The referee reveals{f' to {seat.name}' if seat else ''}:", reveals=found.id
    )
    scene.lines += [replace(line, audience=audience) for line in lines if "overrules" not in line.details]
