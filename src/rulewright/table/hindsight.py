"""Undoing and revealing. Each is a new event, since the log is never rewritten."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import EVERYONE, REFEREE, Audience, By, Text, action
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.lines import Line
from rulewright.table.seating import PLAYER
from rulewright.table.turn import Turn

NO_SUCH_EVENT = "There is no such event at this table. Give an id from its log."


def witnesses(lines: Iterable[Line]) -> Audience:
    return reduce(or_, (line.audience for line in lines), REFEREE)


@action("Undo", by=By.REFEREE, undoable=False)
def undo(scene: Turn) -> None:
    event = scene.log.last_undoable
    if event is None:
        raise InputError("There is nothing left to undo.")
    for change in event.changes:
        scene.set_fact(change.shelf, change.key, change.before)
    scene.undoes = event.id
    # It repeats none of the lines, since they may have had different audiences.
    scene.tell(witnesses(event.lines), "The referee undoes the last action.")


@action("Reveal", by=By.REFEREE, undoable=False)
def reveal(
    scene: Turn, event: Annotated[str, Text("Event")], player: Annotated[str | None, PLAYER] = None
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
    scene.tell(audience, f"The referee reveals{f' to {seat.name}' if seat else ''}:")
    scene.lines += [replace(line, audience=audience) for line in lines if "overrules" not in line.details]
