"""Seats: taking one, opening it on another device, and losing it."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest
from typing import Annotated

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import EVERYONE, REFEREE, By, Shelf, State, Text, action
from rulewright.kit.audience import NO_ONE, REFEREE_SEAT
from rulewright.kit.characters import CLAIMS, SEATS, Seat
from rulewright.kit.names import fold
from rulewright.kit.state import Change, Fact
from rulewright.table.context import CommandContext
from rulewright.table.reviews import drop_held
from rulewright.table.world import World

MAX_SEATS = 50
MAX_TOKENS = 50
"""For one seat. A new one past that takes the place of the oldest."""
TO_REFEREE = "gm"
_RETRY_KEY_LENGTHS = range(20, 201)

JOIN_CODE = Shelf("join-code", str, draft=True)
_TOKENS = Shelf("tokens", tuple[str, ...], draft=True)
"""Only digests are kept, so a copy of the store or an export opens no seat that is already taken."""

PLAYER = Text("Player", suggestions=lambda view: [seat.name for seat in view.seats if not seat.referee])


class WrongCode(NotAllowed):
    pass


def first_state(world: World) -> State:
    """The referee, alone at the table, with a code to give out."""
    referee = Fact(SEATS.dump(Seat(REFEREE_SEAT, "Referee")), EVERYONE)
    code = Fact(_join_code(world), REFEREE)
    return State().after(
        [Change(SEATS.name, REFEREE_SEAT, None, referee), Change(JOIN_CODE.name, "", None, code)]
    )


def _join_code(world: World) -> str:
    return world.tokens(12)


def digest(secret: object) -> str:
    """Return what is kept in place of a token or a code."""
    return sha256(str(secret).encode(errors="replace")).hexdigest()


class Tokens:
    """The tokens that open seats, as a state has them."""

    def __init__(self, state: State) -> None:
        self._seats = {each: seat for seat, digests in state.all(_TOKENS).items() for each in digests}

    def seat_for(self, token: str) -> str | None:
        """Return the seat that a token opens. The search is by digest, so its timing tells nothing."""
        return self.seat_for_digest(digest(token))

    def seat_for_digest(self, kept: str) -> str | None:
        """Return the seat that the token with this digest opens."""
        return self._seats.get(kept)

    def after(self, changes: Iterable[Change], state: State) -> "Tokens":
        """Return the tokens of the state that these changes have led to."""
        return Tokens(state) if any(change.shelf == _TOKENS.name for change in changes) else self


def from_retry_key(retry_key: object, *purpose: object) -> str:
    """Return 32 characters that are always the same for this key and purpose, and as hard to guess.

    Someone whose reply was lost sends their key again, and so finds the seat or table that they were given.
    """
    if not isinstance(retry_key, str) or len(retry_key) not in _RETRY_KEY_LENGTHS:
        raise InputError("A retry key is random text of 20 to 200 characters.")
    return digest("".join(map(digest, (retry_key, *purpose))))[:32]


def _new_token(scene: CommandContext, seat: str, token: str | None = None) -> str:
    token = token or scene.world.tokens(24)
    digests = (*(scene.state.get(_TOKENS, seat) or ()), digest(token))
    scene.put(_TOKENS, seat, digests[-MAX_TOKENS:], NO_ONE)
    return token


def newcomer(state: State, world: World, join_code: object, name: object) -> Seat:
    """The seat that someone would take. Without the code, they learn nothing of who is here."""
    if not compare_digest(digest(join_code), digest(state.get(JOIN_CODE))):
        raise WrongCode("That join code is not this table’s. Ask the referee for the link again.")
    called = Text("Your name", longest=40).read(name or "", None)
    seats = state.all(SEATS).values()
    if not fold(called):
        raise InputError("Give your name.")
    if fold(called) in {TO_REFEREE, *(fold(seat.name) for seat in seats)}:
        raise InputError(
            f"Someone here is called {called}. Use another name or, if that is you, ask the referee "
            "to move your seat."
        )
    if len(seats) >= MAX_SEATS:
        raise InputError(f"This table is full, at {MAX_SEATS} seats. The referee can revoke one.")
    return Seat(world.tokens(6), called)


def sit(scene: CommandContext, token: str | None) -> str:
    """Seat the sender, and return their token. It is a random one unless one is given."""
    seat = scene.view.seat
    scene.put(SEATS, seat.id, seat, EVERYONE)
    scene.tell(EVERYONE, f"{seat.name} joins the table.")
    return _new_token(scene, seat.id, token)


def link(scene: CommandContext, player: str | None, *, move: bool, keeping: str | None = None) -> str:
    """Return another token for one's own seat or, for the referee, anyone's.

    To `move` ends the earlier ones, all but the token that the sender is `keeping`.
    """
    sender = scene.view.seat
    seat = scene.view.seat_called(player) if player else sender
    if seat != sender:
        if not sender.referee:
            raise NotAllowed("Only the referee may make a link to someone else’s seat.")
        # Whoever holds the link can read that seat's whispers, so the table is told.
        deed = "moves" if move else "makes a new link to"
        scene.tell(EVERYONE, f"The referee {deed} {seat.name}’s seat.")
    if move:
        kept = (it for it in scene.state.get(_TOKENS, seat.id) or () if keeping and it == digest(keeping))
        scene.put(_TOKENS, seat.id, tuple(kept), NO_ONE)
    return _new_token(scene, seat.id)


@action("Revoke a seat", by=By.REFEREE, undoable=False)
def revoke(scene: CommandContext, player: Annotated[str, PLAYER]) -> None:
    """Their characters stay, free to claim. The join code changes too, or they could sit down again."""
    seat = scene.view.seat_called(player)
    if seat.referee:
        raise InputError("A table needs its referee. To shut out your other devices, move your seat.")
    for character, holder in scene.state.all(CLAIMS).items():
        if holder == seat.id:
            scene.drop(CLAIMS, character)
    drop_held(scene, seat.id)
    scene.drop(SEATS, seat.id)
    scene.drop(_TOKENS, seat.id)
    scene.tell(EVERYONE, f"{seat.name} leaves the table.")
    change_code.function(scene)


@action("Change the join link", by=By.REFEREE, name="change-code", undoable=False)
def change_code(scene: CommandContext) -> None:
    scene.put(JOIN_CODE, "", _join_code(scene.world), REFEREE)
    scene.write(REFEREE, "note", "The join link has changed. Those who are seated stay seated.")


ACTIONS = (revoke, change_code)
