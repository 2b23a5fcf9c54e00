"""Overruling: the action is taken back and played again, with the same dice and one outcome forced."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import or_
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import Audience, By, Choice, Number, State, Text, View, action
from rulewright.kit.audience import NO_ONE, REFEREE_SEAT
from rulewright.kit.characters import Seat
from rulewright.kit.inputs import Deferred
from rulewright.kit.lines import Line
from rulewright.kit.odds import wording
from rulewright.kit.state import Change
from rulewright.table.command import Command
from rulewright.table.context import CommandContext
from rulewright.table.dice import TableDice
from rulewright.table.events import Event, Replay
from rulewright.table.log import Log
from rulewright.table.undo import REVEALED, shown_later, witnesses

REACH = 1000
"""How many events back an action may lie."""

_LATECOMER = ""
"""A seat that no line names."""


@action("Overrule", by=By.REFEREE, rolls=True)
def overrule(
    scene: CommandContext,
    outcome: Annotated[object, Deferred("Outcome")],
    event: Annotated[str | None, Text("Event", help="The latest roll, if left out.")] = None,
    decision: Annotated[int, Number("Which of its outcomes", 1, 10_000)] = 1,
) -> None:
    """The event holds the difference that it made, so undoing it brings back the earlier outcome."""
    versions = _versions(scene.log, event)
    latest, first = versions[0], versions[-1]
    assert latest.replay
    before = scene.state.after(
        Change(change.shelf, change.key, None, change.before) for each in versions for change in each.changes
    )
    again = _stage(scene, before, first, latest)
    again.forced = {**latest.replay.forced, decision - 1: _read(latest.replay, decision, outcome)}
    again.play(Command(latest.replay.do, None, None, latest.replay.fields))
    if again.replay is None:
        raise InputError("That roll would not be made as things now stand. Undo back to it first.")

    for change in (*(change for each in versions for change in each.changes), *again.changes):
        scene.set_fact(change.shelf, change.key, again.state.fact(change.shelf, change.key))
    shown = reduce(or_, (shown_later(scene, each) for each in versions))
    if shown.groups:
        scene.put(REVEALED, scene.event, shown, NO_ONE)
    earlier = [
        replace(each, lines=tuple(_revealed(each.lines, shown_later(scene, each)))) for each in versions
    ]
    scene.lines = _told(scene.view, earlier, _revealed(again.lines, shown))
    scene.dice, scene.overrules = again.dice, first.id
    decisions = tuple(replace(each, line=each.line + 1) for each in again.decisions)
    scene.replay = replace(again.replay, decisions=decisions)


def _versions(log: Log, wanted: str | None) -> list[Event]:
    """The events that have played one action and still stand, the latest first."""
    named = log.get(wanted) if wanted else None
    first = named and (named.overrules or named.id)
    undone: dict[str, bool] = {}
    touched: set[tuple[str, str]] = set()
    versions = []
    for event in islice(log.read(backwards=True), REACH):
        if corrected := event.undoes or event.redoes:
            undone.setdefault(corrected, bool(event.undoes))
            continue
        if undone.get(event.id):
            continue
        places = {(change.shelf, change.key) for change in event.changes}
        if not (wanted or first) and event.replay:
            first = event.overrules or event.id
        if not event.replay or first not in (event.id, event.overrules):
            touched |= places
            continue
        if places & touched:
            raise InputError("Later actions have built on that one. Undo back to it, then overrule it.")
        versions.append(event)
        if event.id == first:
            return versions
    raise InputError(f"There is no such roll to overrule: it must stand among the last {REACH:,} events.")


def _stage(scene: CommandContext, before: State, first: Event, latest: Event) -> CommandContext:
    """The scene as its sender had it. It keeps the first event's id, from which new things get theirs."""
    view = View(scene.view.system, before, Seat(first.seat, first.by))
    dice = TableDice(scene.dice, latest)
    return CommandContext(
        before, view, dice, first.id, log=scene.log, world=scene.world, actions=scene.actions
    )


def _read(replay: Replay, number: int, outcome: object) -> str:
    if number > len(replay.decisions):
        raise InputError(f"That action has no outcome {number}: give one from 1 to {len(replay.decisions)}.")
    decision = replay.decisions[number - 1]
    options = {option: wording(option) for option in decision.options}
    kind = Choice("The outcome", options) if options else Number("The total", -(10**9), 10**9)
    forced = str(kind.read(outcome, None))
    if forced == decision.outcome:
        raise InputError(f"That is the outcome already: {wording(forced)}.")
    return forced


def _revealed(lines: Iterable[Line], shown: Audience) -> list[Line]:
    """Return the lines, with those that the referee can read open to whoever was `shown` the roll."""
    return [
        replace(line, audience=line.audience | shown) if line.audience.admits(REFEREE_SEAT) else line
        for line in lines
    ]


def _told(view: View, versions: list[Event], lines: list[Line]) -> list[Line]:
    """The new lines under a notice. Someone for whom nothing differs, such as a blind roller, gets none."""

    def read_by(seat: str, lines: tuple[Line, ...] | list[Line]) -> list[str]:
        return [line.text for line in lines if line.audience.admits(seat) and "overrules" not in line.details]

    def differs(seat: str) -> bool:
        standing = next((each for each in versions if witnesses(each.lines).admits(seat)), versions[0])
        return read_by(seat, standing.lines) != read_by(seat, lines)

    earlier = witnesses(line for each in versions for line in each.lines)
    notice = Line(earlier, "story", "The referee overrules:", {"overrules": [each.id for each in versions]})
    if differs(_LATECOMER):
        return [notice, *lines]
    told = [seat.id for seat in view.seats if seat.referee or differs(seat.id)]
    return [
        replace(line, audience=Audience.seat(*filter(line.audience.admits, told)))
        for line in (notice, *lines)
    ]
