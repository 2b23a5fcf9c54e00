"""One person's view of a table. Everything that leaves the server is built from one of these."""

from collections.abc import Iterable
from copy import copy
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE_SEAT, Audience
from rulewright.kit.characters import CHARACTERS, CLAIMS, SEATS, Character, Role, Seat, settle
from rulewright.kit.lines import Line
from rulewright.kit.names import fold, in_order, pick
from rulewright.kit.rulings import RULINGS, Rulings
from rulewright.kit.sheets import Subject
from rulewright.kit.state import State, Watched

if TYPE_CHECKING:
    from rulewright.kit.system import System


class View:
    """The outgoing filter. It keeps no reference to what it left out, so no panel can leak it."""

    def __init__(self, system: "System", whole: State, seat: Seat, *, borrowed: bool = False) -> None:
        self.system = system
        self.seat = seat
        self.borrowed = borrowed
        """The referee is looking through this seat's eyes, and is still not shown its whispers or drafts."""
        self.state = whole.only(cache(lambda audience: self._admitted(settle(audience, whole))))

    def _admitted(self, audience: Audience) -> bool:
        return audience.admits(self.seat.id) and (not self.borrowed or audience.admits(REFEREE_SEAT))

    def watched(self) -> tuple["View", Watched]:
        """The same view, on a state that notes what is read. What is cached here counts as read."""
        twin = copy(self)
        twin.state = watched = Watched(self.state, (RULINGS, SEATS, CHARACTERS, CLAIMS))
        return twin, watched

    def lines(self, lines: Iterable[Line]) -> list[dict[str, Any]]:
        """The part of an event that this person may read."""
        return [line.to_json() for line in lines if self._admitted(line.audience)]

    @cached_property
    def rulings(self) -> Rulings:
        return Rulings.stored(self.state.get(RULINGS))

    @cached_property
    def seats(self) -> list[Seat]:
        return sorted(self.state.all(SEATS).values(), key=lambda seat: (not seat.referee, fold(seat.name)))

    @cached_property
    def characters(self) -> list[Character]:
        """The party first, then by name."""
        characters = self.state.all(CHARACTERS).values()
        return sorted(characters, key=lambda each: (each.role is not Role.PARTY, in_order(each.name)))

    @cached_property
    def party(self) -> list[Character]:
        return [character for character in self.characters if character.role is Role.PARTY]

    @cached_property
    def own(self) -> list[Character]:
        """Those that this person may act for. The referee may act for anyone."""
        return [character for character in self.characters if self.controls(character)]

    @cached_property
    def claims(self) -> dict[str, str]:
        return self.state.all(CLAIMS)

    def controls(self, character: Character) -> bool:
        return self.seat.referee or self.claims.get(character.id) == self.seat.id

    def player(self, character: Character) -> Seat | None:
        return self.state.get(SEATS, self.claims.get(character.id, ""))

    def seat_called(self, name: str) -> Seat:
        """Find by id or name."""
        seats = {seat.name: seat for seat in self.seats}
        return self.state.get(SEATS, name) or seats[pick(name, seats, "player")]

    def subject(self, character: Character) -> Subject[Any] | None:
        """A character's sheet, if it has one that this person may read."""
        sheet = self.system.sheets and self.state.get(self.system.sheets.shelf, character.id)
        return Subject(sheet, self.rulings, self, character) if sheet else None

    def character(self, name: str) -> Character:
        """Find by id or name. A hidden character gets the same error as one that does not exist."""
        if character := self.state.get(CHARACTERS, name):
            return character
        wanted = fold(pick(name, (each.name for each in self.characters), "character"))
        first, *namesakes = (each for each in self.characters if fold(each.name) == wanted)
        if namesakes:
            raise InputError(f"Several characters are called {first.name}. Rename one, or give its id.")
        return first
