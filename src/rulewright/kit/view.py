"""One person's view of a table. Everything that leaves the server is built from one of these."""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Generic, TypeVar, cast

from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE_SEAT, Audience
from rulewright.kit.characters import CHARACTERS, CLAIMS, SEATS, Character, Role, Seat, settle
from rulewright.kit.lines import Line
from rulewright.kit.names import fold, in_order, pick, pick_short
from rulewright.kit.rulings import RULINGS, Rulings
from rulewright.kit.state import Reads, State, Watched

S = TypeVar("S")


@dataclass(frozen=True)
class Subject(Generic[S]):
    """A sheet that is being used and, at a table, whose it is."""

    sheet: S
    rulings: Rulings
    view: "View | None" = None
    who: Character | None = None


class View:
    """What one person may see. It keeps no reference to what it left out, so no panel can leak it."""

    def __init__(self, system: Any, whole: State, seat: Seat, *, borrowed: bool = False) -> None:
        self.system = system
        """The game's `System`. Its type is not named here, because that class is built on this one."""
        self.seat = seat
        self.borrowed = borrowed
        """The referee is looking through this seat's eyes, and is still not shown its whispers or drafts."""
        self.state = whole.only(cache(lambda audience: self._admitted(settle(audience, whole))))
        self._once: dict[Hashable, tuple[object, Reads]] = {}

    def _admitted(self, audience: Audience) -> bool:
        return audience.admits(self.seat.id) and (not self.borrowed or audience.admits(REFEREE_SEAT))

    def admits(self, audience: Audience) -> bool:
        """Return whether this person is among an audience."""
        return self._admitted(settle(audience, self.state))

    def watched(self, on_read: Callable[[], object] = lambda: None) -> tuple["View", Reads]:
        """Return the same view, on a state that notes what is read. What is cached here counts as read."""
        twin = copy(self)
        twin.state = watched = Watched(self.state, (RULINGS, SEATS, CHARACTERS, CLAIMS), on_read)
        return twin, watched.reads

    def once(self, function: Callable[..., S], *arguments: Hashable) -> S:
        """Return `function(view, *arguments)`, worked out once for this view, for odds that moves share."""
        if (function, arguments) not in self._once:
            twin, reads = self.watched()
            self._once[function, arguments] = function(twin, *arguments), reads
        result, reads = self._once[function, arguments]
        self.rely_on(reads)
        return cast(S, result)

    def rely_on(self, reads: Reads) -> None:
        """Count earlier work's reads as this view's own, if it is being watched."""
        if isinstance(self.state, Watched):
            self.state.reads.parts.append(reads)

    def lines(self, lines: Iterable[Line]) -> list[dict[str, Any]]:
        """Return the part of an event that this person may read."""
        return [line.to_json() for line in lines if self._admitted(line.audience)]

    @cached_property
    def rulings(self) -> Rulings:
        """The table's choices among the game's settings."""
        return Rulings.stored(self.state.get(RULINGS))

    @cached_property
    def seats(self) -> list[Seat]:
        """The referee first, then by name."""
        return sorted(self.state.all(SEATS).values(), key=lambda seat: (not seat.referee, fold(seat.name)))

    @cached_property
    def characters(self) -> list[Character]:
        """The party first, then by name."""
        characters = self.state.all(CHARACTERS).values()
        return sorted(characters, key=lambda each: (each.role is not Role.PARTY, in_order(each.name)))

    @cached_property
    def party(self) -> list[Character]:
        """The characters that are for players."""
        return [character for character in self.characters if character.role is Role.PARTY]

    @cached_property
    def own(self) -> list[Character]:
        """Those that this person may act for. The referee may act for anyone."""
        return [character for character in self.characters if self.controls(character)]

    @cached_property
    def claims(self) -> dict[str, str]:
        """The id of the seat that plays each character, by the character's id."""
        return self.state.all(CLAIMS)

    def controls(self, character: Character) -> bool:
        """Return whether this person may act for a character."""
        return self.seat.referee or self.claims.get(character.id) == self.seat.id

    def in_sight(self, character: Character) -> list[Character]:
        """Return those whom a character can see, itself among them. The party cannot see the hidden."""
        if character.role is not Role.PARTY:
            return self.characters
        return [each for each in self.characters if each.role is not Role.HIDDEN]

    def foes(self, character: Character) -> list[Character]:
        """Return those in a character's sight on the other side. The sides are the party and the rest."""
        in_party = character.role is Role.PARTY
        return [each for each in self.in_sight(character) if (each.role is Role.PARTY) != in_party]

    def player(self, character: Character) -> Seat | None:
        """Return the seat that has claimed a character, if any has."""
        return self.state.get(SEATS, self.claims.get(character.id, ""))

    def seat_called(self, name: str) -> Seat:
        """Return the seat with this id or name."""
        seats = {seat.name: seat for seat in self.seats}
        return self.state.get(SEATS, name) or seats[pick(name, seats, "player")]

    def subject(self, character: Character) -> Subject[Any] | None:
        """Return a character's sheet, if it has one that this person may read."""
        sheet = self.system.sheets and self.state.get(self.system.sheets.shelf, character.id)
        return Subject(sheet, self.rulings, self, character) if sheet else None

    def character(self, name: str) -> Character:
        """Return the character with this id, name, or part of a name.

        A hidden character gets the same error as one that does not exist.
        """
        if character := self.state.get(CHARACTERS, name):
            return character
        if fold(name) not in self._by_name:
            name = pick_short(name, (each.name for each in self.characters), "character")
        first, *namesakes = self._by_name[fold(name)]
        if namesakes:
            raise InputError(f"Several characters are called {first.name}. Rename one, or give its id.")
        return first

    def name_for(self, character: Character) -> str:
        """Return what a command should call a character: its name, or its id if another has that name."""
        unique = self._by_name.get(fold(character.name)) == [character]
        return character.name if unique and not self.state.get(CHARACTERS, character.name) else character.id

    @cached_property
    def _by_name(self) -> dict[str, list[Character]]:
        index: dict[str, list[Character]] = {}
        for character in self.characters:
            index.setdefault(fold(character.name), []).append(character)
        return index
