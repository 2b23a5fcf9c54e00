"""One command on its way to becoming an event."""

from collections.abc import Mapping
from typing import Any

from rulewright.errors import NotAllowed
from rulewright.kit import Action, By, Scene, State, View
from rulewright.kit.names import pick
from rulewright.table.command import Command
from rulewright.table.dice import TableDice
from rulewright.table.events import Event, Replay
from rulewright.table.log import Log
from rulewright.table.world import World

MAX_FACES = 1000
"""An event keeps more faces than this only if overruling it would need them."""


class CommandContext(Scene):
    """A scene with what only the table's own commands need: the log, the world and the other commands."""

    dice: TableDice

    def __init__(
        self,
        state: State,
        view: View,
        dice: TableDice,
        event: str,
        *,
        log: Log,
        world: World,
        actions: Mapping[str, Action],
    ) -> None:
        super().__init__(state, view, dice, event, world.now())
        self.log, self.world, self.actions = log, world, actions
        self.undoes: str | None = None
        self.redoes: str | None = None
        self.overrules: str | None = None
        self.corrects: str | None = None
        self.command: Command | None = None
        self.replay: Replay | None = None
        self.arguments: dict[str, Any] = {}

    def play(self, command: Command) -> Action:
        """Run a command, and return its action."""
        chosen, arguments = understand(self.actions, self.view, command)
        self.command, self.arguments = command, arguments
        chosen.function(self, **arguments)
        self.dice.finish()
        if self.decisions:
            throws, decisions = tuple(self.dice.throws), tuple(self.decisions)
            self.replay = Replay(
                chosen.name, dict(command.fields), throws, self.typed, decisions, self.forced
            )
        return chosen

    def to_event(self, do: str, *, undoable: bool | None) -> Event:
        """Return all that the command did."""
        changes = tuple(change for change in self.changes if not change.draft)
        return Event(
            id=self.event,
            at=self.at,
            seat=self.view.seat.id,
            by=self.view.seat.name,
            do=do,
            faces=tuple(self.dice.faces if self.replay else self.dice.faces[:MAX_FACES]),
            lines=tuple(self.lines),
            changes=changes,
            undoable=bool(changes) if undoable is None else undoable,
            undoes=self.undoes,
            overrules=self.overrules,
            replay=self.replay,
            redoes=self.redoes,
            corrects=self.corrects,
        )


def understand(actions: Mapping[str, Action], view: View, command: Command) -> tuple[Action, dict[str, Any]]:
    """The action that a command names and its arguments, if this person may use them."""
    chosen = actions.get(command.do) or actions[pick(command.do, actions, "command")]
    if chosen.by is By.REFEREE and not view.seat.referee:
        raise NotAllowed(f"Only the referee may use “{chosen.name}”.")
    return chosen, chosen.parameters.read(command.fields, view)
