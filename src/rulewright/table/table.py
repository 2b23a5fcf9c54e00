"""One table: it takes commands, keeps the log, and shows each seat its part."""

import hmac
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import reduce
from itertools import islice
from operator import or_
from random import Random, SystemRandom
from secrets import token_urlsafe
from threading import Lock
from typing import Any

from rulewright.chance import GivenDice, RandomDice
from rulewright.errors import InputError, NotAllowed
from rulewright.kit import EVERYONE, REFEREE, Action, By, Odds, Scene, System, Text, View, action
from rulewright.kit.characters import SEATS, Seat
from rulewright.kit.names import fold, pick
from rulewright.table import catalogue, chat
from rulewright.table.command import Command
from rulewright.table.events import Event
from rulewright.table.store import Charter, Store

MAX_SEATS = 50
PAGE = 100


@dataclass(frozen=True)
class World:
    """Everything that is not the same twice, so that a test or a script can pin it."""

    clock: Callable[[], datetime] = field(default=lambda: datetime.now(UTC))
    tokens: Callable[[int], str] = token_urlsafe
    dice: Random = field(default_factory=SystemRandom)

    def now(self) -> str:
        return self.clock().isoformat(timespec="seconds")


class Table:
    """Safe to call from many threads. Commands take turns, and readers never wait for them."""

    def __init__(self, charter: Charter, system: System, store: Store, world: World) -> None:
        self.charter = charter
        self.system = system
        self.actions = catalogue.actions(system) | {
            "undo": action("Undo", by=By.REFEREE, name="undo", undoable=False)(self._undo)
        }
        self.watchers: set[Callable[[], object]] = set()
        """Called after each command, on the sender's thread."""
        self._store = store
        self._world = world
        self._turn = Lock()
        self._state = store.state(charter.id)
        self._views: dict[str, View] = {}

    def view(self, seat: str) -> View:
        """The same object until the state changes."""
        views, state = self._views, self._state
        if seat not in views:
            sitter = state.get(SEATS, seat)
            if sitter is None:
                raise NotAllowed("You have no seat at this table. Ask the referee for the join link.")
            views[seat] = View(self.system, state, sitter)
        return views[seat]

    def join(self, join_code: object, name: object) -> str:
        """Seat a player, and return their token."""
        if not hmac.compare_digest(str(join_code).encode(errors="replace"), self.charter.join_code.encode()):
            raise NotAllowed("That join code is not this table’s. Ask the referee for the link again.")
        called = Text("Your name", longest=40).read(name or "", None)
        with self._turn:
            seats = self._state.all(SEATS).values()
            if not fold(called) or fold(called) in {"gm", *(fold(seat.name) for seat in seats)}:
                raise InputError(
                    f"Someone here is called {called}. Use another name." if called else "Give your name."
                )
            if len(seats) >= MAX_SEATS:
                raise InputError(f"This table is full, at {MAX_SEATS} seats.")
            seat, token = Seat(self._world.tokens(6), called), self._world.tokens(24)
            scene = self._scene(View(self.system, self._state, seat), Command("join", "", None, {}))
            scene.put(SEATS, seat.id, seat, EVERYONE)
            scene.tell(EVERYONE, f"{called} joins the table.")
            self._record(scene, "join", undoable=False, token=token)
        return token

    def do(self, seat: str, command: object) -> None:
        """Carry out a command. It is on disk when this returns, and if it is refused nothing has changed."""
        sent = Command.read(command)
        with self._turn:
            scene = self._scene(self.view(seat), sent)
            if self._store.has(self.charter.id, scene.event):
                return
            chosen, arguments = self._read(scene.view, sent)
            chosen.function(scene, **arguments)
            scene.dice.finish()
            self._record(
                scene,
                chosen.name,
                undoable=bool(scene.changes) if chosen.undoable is None else chosen.undoable,
            )

    def odds(self, seat: str, command: object) -> list[Odds]:
        """The chances that a command would have, as far as this seat may know them."""
        view = self.view(seat)
        chosen, arguments = self._read(view, Command.read(command))
        return list(chosen.odds(view, **arguments)) if chosen.odds else []

    def events(self, seat: str, after: str = "") -> list[dict[str, Any]]:
        """The next page of this seat's log. The last event's id is the cursor for the page after."""
        return list(islice(self._visible(seat, after, backwards=False), PAGE))

    def events_before(self, seat: str, before: str = "") -> list[dict[str, Any]]:
        """The page that ends at a cursor, or at the present."""
        return list(islice(self._visible(seat, before, backwards=True), PAGE))[::-1]

    def next_undo(self, seat: str) -> str | None:
        """What the undo command would take back, for the referee alone."""
        event = self._store.last_undoable(self.charter.id) if self.view(seat).seat.referee else None
        return event.headline if event else None

    def _visible(self, seat: str, cursor: str, *, backwards: bool) -> Iterator[dict[str, Any]]:
        view = self.view(seat)
        for event in self._store.events(self.charter.id, cursor, backwards=backwards):
            if lines := view.lines(event.lines):
                shown = {"id": event.id, "at": event.at, "by": event.by, "lines": lines}
                yield shown | ({"undoes": event.undoes} if event.undoes else {})

    def _scene(self, view: View, command: Command) -> Scene:
        own_id = self._world.tokens(12) if command.id is None else command.id
        message = f"{view.seat.id}/{own_id}".encode(errors="replace")
        event = hmac.new(self.charter.secret.encode(), message, "sha256").hexdigest()[:20]
        dice = RandomDice(self._world.dice) if command.faces is None else GivenDice(command.faces)
        return Scene(self._state, view, dice, event, self._world.now())

    def _read(self, view: View, command: Command) -> tuple[Action, Mapping[str, Any]]:
        command = chat.expand(view, command)
        chosen = self.actions[pick(command.do, self.actions, "command")]
        if chosen.by is By.REFEREE and not view.seat.referee:
            raise NotAllowed(f"Only the referee may use “{chosen.name}”.")
        return chosen, chosen.parameters.read(command.fields, view)

    def _record(self, scene: Scene, do: str, *, undoable: bool, token: str | None = None) -> None:
        seat, changes = scene.view.seat, scene.changes
        event = Event(
            id=scene.event,
            at=scene.at,
            seat=seat.id,
            by=seat.name,
            do=do,
            faces=tuple(scene.dice.faces),
            lines=tuple(scene.lines),
            changes=tuple(change for change in changes if not change.draft),
            undoable=undoable,
            undoes=scene.undoes,
        )
        self._store.append(self.charter.id, event, [change for change in changes if change.draft], token)
        if changes:
            # In this order, so that a reader never files a view of the old state among the new ones.
            self._state = scene.state
            self._views = {}
        for watcher in tuple(self.watchers):
            watcher()

    def _undo(self, scene: Scene) -> None:
        event = self._store.last_undoable(self.charter.id)
        if event is None:
            raise InputError("There is nothing left to undo.")
        for change in event.changes:
            scene.set_fact(change.shelf, change.key, change.before)
        scene.undoes = event.id
        # It repeats none of the lines, since they may have had different audiences.
        witnesses = reduce(or_, (line.audience for line in event.lines), REFEREE)
        scene.tell(witnesses, "The referee undoes the last action.")
