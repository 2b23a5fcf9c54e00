"""Undoing, redoing and revealing. Each is a new event, since the log is never rewritten."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Annotated, NamedTuple

from rulewright.errors import InputError
from rulewright.kit import EVERYONE, REFEREE, Audience, By, Scene, Shelf, State, Text, action
from rulewright.kit.audience import NO_ONE, REFEREE_SEAT
from rulewright.kit.lines import Line
from rulewright.table.context import CommandContext
from rulewright.table.events import Event
from rulewright.table.headlines import headline
from rulewright.table.log import Log
from rulewright.table.seating import PLAYER
from rulewright.table.soundness import check_restored

NO_SUCH_EVENT = "There is no such event at this table. Give an id from its log."

REVEALED = Shelf("table:revealed", Audience, draft=True)
"""By event, so that undoing or overruling it reaches them too."""

MAX_REDOS = 100
"""How many undos in a row can be taken back."""


class Step(NamedTuple):
    """An action that can be undone or redone next."""

    event: str
    """The id of the action's own event, to send as the command's `event`."""
    headline: str


@dataclass(frozen=True)
class Undone:
    """An action that can be redone."""

    event: str
    headline: str
    undo: str
    """The id of the event that undid it."""


UNDONE = Shelf("table:undone", tuple[Undone, ...], draft=True)
"""The latest last. It is stored with the facts, so that opening a table need not search its log."""

Meant = Annotated[str | None, Text("Event", help="The action that is meant. The latest, if left out.")]


def witnesses(lines: Iterable[Line]) -> Audience:
    """Return those who could read any of these lines, and the referee."""
    return reduce(or_, (line.audience for line in lines), REFEREE)


def shown_later(scene: Scene, event: Event) -> Audience:
    """Return those to whom an event has been revealed."""
    return scene.state.get(REVEALED, event.id) or NO_ONE


@action("Undo", by=By.REFEREE, undoable=False)
def undo(scene: CommandContext, event: Meant = None) -> None:
    """Put back every fact that the last action changed."""
    if event and not _stands(scene.log, event):
        return
    last = scene.log.last_undoable
    if last is None:
        raise InputError("There is nothing left to undo.")
    if event and event != last.id:
        raise InputError(f"Nothing was undone, since there is a later action: “{headline(last)}”.")
    _take_back(scene, last, "undone")
    scene.undoes = last.id
    waiting = (*(scene.state.get(UNDONE) or ()), Undone(last.id, headline(last), scene.event))
    scene.put(UNDONE, "", waiting[-MAX_REDOS:], NO_ONE)
    # It repeats none of the lines, since they may have had different audiences.
    scene.tell(witnesses(last.lines) | shown_later(scene, last), "The referee undoes the last action.")


@action("Redo", by=By.REFEREE, undoable=False)
def redo(scene: CommandContext, event: Meant = None) -> None:
    """Take back the latest undo, so that the action stands again with the dice that it had."""
    if event and _stands(scene.log, event):
        return
    waiting = scene.state.get(UNDONE)
    if not waiting:
        raise InputError("There is nothing to redo. An undo can be taken back only until the next action.")
    last = waiting[-1]
    if event and event != last.event:
        raise InputError(f"Nothing was redone, since the next to redo is another: “{last.headline}”.")
    original, undoing = scene.log.get(last.event), scene.log.get(last.undo)
    if not (original and undoing and undoing.undoes == original.id) or scene.log.can_undo(original.id):
        raise InputError("That cannot be redone, since its record is damaged. Nothing has changed.")
    if any(scene.state.fact(change.shelf, change.key) != change.after for change in undoing.changes):
        raise InputError("That cannot be redone, since it would overwrite something that has changed since.")
    _take_back(scene, undoing, "redone")
    scene.redoes = original.id
    scene.put(UNDONE, "", waiting[:-1], NO_ONE)
    scene.tell(witnesses(original.lines) | shown_later(scene, original), "The referee takes back the undo.")


def _stands(log: Log, event: str) -> bool:
    """Return whether an action stands, or else is undone. Refuse the id of anything else."""
    found = log.get(event)
    if found is None:
        raise InputError(NO_SUCH_EVENT)
    if not found.undoable:
        raise InputError("That event is not an action that can be undone or redone.")
    return log.can_undo(event)


def _take_back(scene: CommandContext, event: Event, deed: str) -> None:
    if not scene.log.undoable_since_opening:
        check_restored(scene.view.system, scene.state, event.changes, deed)
    for change in event.changes:
        scene.set_fact(change.shelf, change.key, change.before)


def end_redo(scene: Scene) -> None:
    """Forget what could be redone, as a new action must."""
    if scene.state.fact(UNDONE.name, ""):
        scene.drop(UNDONE, "")


def next_redo(state: State) -> Step | None:
    """Return what the redo command would bring back."""
    waiting = state.get(UNDONE)
    return Step(waiting[-1].event, waiting[-1].headline) if waiting else None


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
