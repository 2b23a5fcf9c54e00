"""One table: it takes commands, keeps the log, and shows each seat its part."""

import hmac
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from rulewright.chance import GivenDice, RandomDice
from rulewright.errors import NotAllowed
from rulewright.kit import Odds, State, System, View
from rulewright.kit.characters import NO_SEAT, SEATS, Seat, with_audiences
from rulewright.kit.memory import Shared, Work
from rulewright.kit.names import fold
from rulewright.kit.state import Change
from rulewright.table import again, allowance, catalogue, chat, reviews, seating, shared_screen, undo
from rulewright.table.command import Command
from rulewright.table.context import CommandContext, understand
from rulewright.table.dice import StartedDice, TableDice
from rulewright.table.editing import play_merged
from rulewright.table.events import Event
from rulewright.table.headlines import headline
from rulewright.table.log import Log
from rulewright.table.paging import first_page
from rulewright.table.real_dice import RealDice, RealDiceContext
from rulewright.table.repeats import Repeats
from rulewright.table.store import Charter, Store
from rulewright.table.undo import Step
from rulewright.table.world import World

T = TypeVar("T")

_FEW_CHANGES = 100


class Borrowed(NamedTuple):
    """A player's seat, as the referee looks out from it."""

    seat: str


class Public(Enum):
    """A viewer with no seat, such as a shared screen or a chat channel."""

    EVERY_PLAYER = "every player"


EVERY_PLAYER = Public.EVERY_PLAYER
"""The viewer who is shown only what every player may see, and who can send no command."""

Viewer = str | Borrowed | Public


class Table:
    """Safe to call from many threads. Commands take turns, and readers never wait for them."""

    def __init__(self, charter: Charter, system: System, store: Store, world: World) -> None:
        self.charter = charter
        self.system = system
        self.actions = catalogue.actions(system)
        self.log = Log(store, charter.id)
        self.album = store.album(charter.id)
        self.read_marks = store.read_marks(charter.id)
        self.watcher: Callable[[], object] | None = None
        """Called after each command, on the sender's thread."""
        self.follower: Callable[[Event], object] | None = None
        """The same with the event, for what tells the story somewhere other than a page."""
        self.lately_listed: deque[Work] = deque(maxlen=12)
        """Lists of moves, held here so that their odds outlast a change of state."""
        self._world = world
        self._taking_turns = Lock()
        self._repeats = Repeats(self.log)
        self._state = store.state(charter.id)
        self._tokens = seating.Tokens(self._state)
        self._weight = allowance.total_weight(self._state)
        self._views: dict[Viewer, View] = {}
        self._shared = Shared()

    def seat_for(self, token: str) -> str | None:
        return self._tokens.seat_for(token)

    def opens_screen(self, key: str) -> bool:
        """Return whether a key is the shared screen's. It makes no view."""
        return shared_screen.is_key(self._state, key)

    def name_of(self, seat: str) -> str | None:
        """Return what a seat is called, which everyone may know. It makes no view."""
        found = self._state.get(SEATS, seat)
        return found.name if found else None

    def seat_for_digest(self, digest: str) -> str | None:
        """Return the seat that a token opens, for a caller who may keep only its `seating.digest`."""
        return self._tokens.seat_for_digest(digest)

    def event_id(self, seat: str, own_id: str) -> str:
        """Return the id of the event that a seat's command has, or would have."""
        message = f"{seat}/{own_id}".encode(errors="replace")
        return hmac.digest(self.charter.secret.encode(), message, "sha256").hex()[:20]

    def view(self, viewer: Viewer) -> View:
        """The same object until the state changes."""
        views, state = self._views, self._state
        if viewer not in views:
            seat, borrowed = _seat_of(viewer, state), isinstance(viewer, Borrowed)
            views[viewer] = View(self.system, state, seat, borrowed=borrowed, shared=self._shared)
        return views[viewer]

    def view_at_hand(self, viewer: Viewer) -> View | None:
        """Return the same, or None if it would take work."""
        return self._views.get(viewer)

    def join(self, join_code: object, name: object, retry_key: object = None) -> str:
        """Seat a player, and return their token. The same name and `retry_key` get the same one again."""
        token = None
        if retry_key is not None:
            token = seating.from_retry_key(retry_key, self.charter.secret, fold(str(name)))
        with self._taking_turns:
            if token and self.seat_for(token):
                return token
            seat = seating.newcomer(self._state, self._world, join_code, name)
            turn = self._turn(View(self.system, self._state, seat))
            token = seating.sit(turn, token)
            self._record(turn, "join", undoable=False)
        return token

    def link(
        self, seat: str, player: str | None = None, *, move: bool = False, keeping: str | None = None
    ) -> str:
        """Return a new token for this seat, or for the `player` whom the referee names."""
        with self._taking_turns:
            turn = self._turn(self.view(seat))
            token = seating.link(turn, player, move=move, keeping=keeping)
            self._record(turn, "link", undoable=False)
        return token

    def do(self, seat: str, command: object) -> Event | None:
        """Carry out a command, unless its id has been seen before or it is a second tap.

        It is on disk when this returns, and if it is refused nothing has changed.
        """
        sent = Command.read(command)
        with self._taking_turns:
            turn = self._turn(self.view(seat), sent.id, self._dice_for(sent))
            if turn.event in self.log:
                return None
            if self._repeats.is_second_tap(turn.view, sent):
                # Its id is kept, so that sending it again after a restart does nothing either.
                self._record(turn, sent.do, undoable=False)
                return None
            chosen = play_merged(turn, chat.expand(turn.view, sent))
            if chosen.repeatable:
                again.remember(turn, chosen, turn.arguments)
            if chosen.reviewed and not turn.view.seat.referee:
                reviews.put_up_for_review(turn)
            allowance.check(turn, self._weight + allowance.growth(turn.changes))
            event = self._record(turn, chosen.name, undoable=chosen.undoable)
            self._repeats.remember(turn.view, sent, event)
            return event

    def enact(self, seat: str, do: str, deed: Callable[[CommandContext], T]) -> T:
        """Carry out what comes by another way than a command, as an upload does. It can be undone."""
        with self._taking_turns:
            turn = self._turn(self.view(seat))
            result = deed(turn)
            if turn.changes:
                allowance.check(turn, self._weight + allowance.growth(turn.changes))
                self._record(turn, do, undoable=True)
            return result

    def odds(self, viewer: Viewer, command: object) -> list[Odds]:
        """The chances that a command would have, as far as this person may know them."""
        view = self.view(viewer)
        chosen, arguments = understand(self.actions, view, chat.expand(view, Command.read(command)))
        return list(chosen.odds(view, **arguments)) if chosen.odds else []

    def story(self, viewer: Viewer, cursor: str = "", *, backwards: bool = False) -> Iterator[dict[str, Any]]:
        """The events beyond a cursor, as this person may read them."""
        view = self.view(viewer)
        return filter(None, (event.shown_to(view) for event in self.log.read(cursor, backwards=backwards)))

    def events(self, viewer: Viewer, after: str = "") -> list[dict[str, Any]]:
        """The next page of the story. The last event's id is the cursor for the page after."""
        return first_page(self.story(viewer, after))

    def events_before(self, viewer: Viewer, before: str = "") -> list[dict[str, Any]]:
        """The page that ends at a cursor, or at the present."""
        return first_page(self.story(viewer, before, backwards=True))[::-1]

    def next_undo(self, view: View) -> str | None:
        """What the undo command would take back, for the referee alone."""
        event = self.log.last_undoable
        return event.headline if event and view.seat.referee else None

    def undo_and_redo(self, view: View) -> tuple[Step | None, Step | None]:
        """Return what undo would take back and what redo would bring back, for the referee alone."""
        if not view.seat.referee:
            return None, None
        last = self.log.last_undoable
        # A game may have a `redo` of its own, which means something else.
        to_redo = undo.next_redo(self._state) if self.actions["redo"] is undo.redo else None
        return Step(last.id, headline(last)) if last else None, to_redo

    @contextmanager
    def paused(self) -> Iterator[State]:
        """The whole state, secrets and all, while no command can move it or the log."""
        with self._taking_turns:
            yield self._state

    def _dice_for(self, sent: Command) -> TableDice:
        if sent.real_dice:
            return RealDice(sent.faces or [])
        fair = RandomDice(self._world.dice)
        if sent.faces is None:
            return TableDice(fair)
        return TableDice(StartedDice(sent.faces, fair) if sent.roll_the_rest else GivenDice(sent.faces))

    def _turn(self, view: View, own_id: str | None = None, dice: TableDice | None = None) -> CommandContext:
        event = self.event_id(view.seat.id, self._world.tokens(12) if own_id is None else own_id)
        dice = dice or TableDice(RandomDice(self._world.dice))
        context = RealDiceContext if isinstance(dice, RealDice) else CommandContext
        return context(self._state, view, dice, event, log=self.log, world=self._world, actions=self.actions)

    def _record(self, turn: CommandContext, do: str, *, undoable: bool | None) -> Event:
        event = turn.to_event(do, undoable=undoable)
        if event.undoable and not event.silent:
            undo.end_redo(turn)
        changes = turn.changes
        self.log.append(event, [change for change in changes if change.draft])
        if changes:
            self._weight += allowance.growth(changes)
            state = self._state.after(changes)
            self._tokens = self._tokens.after(changes, state)
            views = self._views_after(changes, state)
            # In this order, so that a reader never files a view of the old state among the new ones.
            self._state = state
            self._views = views
        if watcher := self.watcher:
            watcher()
        if follower := self.follower:
            follower(event)
        return event

    def _views_after(self, changes: list[Change], state: State) -> dict[Viewer, View]:
        """Return the views, brought up to date by the changes alone. Any others are made when asked for."""
        if len(changes) > _FEW_CHANGES or any(change.shelf == SEATS.name for change in changes):
            return {}
        shown = with_audiences(changes, state)
        return {viewer: view.after(shown) for viewer, view in self._views.copy().items()}


def _seat_of(viewer: Viewer, state: State) -> Seat:
    if isinstance(viewer, Public):
        return NO_SEAT
    seat = state.get(SEATS, viewer.seat if isinstance(viewer, Borrowed) else viewer)
    if seat is None:
        raise NotAllowed("You have no seat at this table. Ask the referee for the join link.")
    return seat
