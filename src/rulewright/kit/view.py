"""One person's view of a table. Everything that leaves the server is built from one of these."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from types import GeneratorType
from typing import Any, Generic, TypeVar, overload

from rulewright.errors import InputError
from rulewright.kit.audience import REFEREE_SEAT, Audience
from rulewright.kit.characters import CHARACTERS, CLAIMS, SEATS, Character, Role, Seat, settle
from rulewright.kit.lines import Line
from rulewright.kit.memory import Call, Memory, Notes, Shared, WatchedSeat, Work
from rulewright.kit.names import fold, in_order, pick, pick_short
from rulewright.kit.rulings import RULINGS, Rulings
from rulewright.kit.state import Change, State, Watched

S = TypeVar("S")


@dataclass(frozen=True)
class Subject(Generic[S]):
    """A sheet that is being used and, at a table, whose it is."""

    sheet: S
    rulings: Rulings
    view: "View | None" = None
    who: Character | None = None


def _carry_on() -> None:
    pass


class View:
    """What one person may see. It gives no way to what it left out, so no panel can leak it."""

    _notes: Notes | None = None
    """Where its reads are noted, while it is handed to a function whose result will be kept."""
    _earlier: Work | None = None
    _pause: Callable[[], object] = staticmethod(_carry_on)

    def __init__(
        self, system: Any, whole: State, seat: Seat, *, borrowed: bool = False, shared: Shared | None = None
    ) -> None:
        self.system = system
        """The game's `System`. Its type is not named here, because that class is built on this one."""
        self.seat = seat
        self.borrowed = borrowed
        """The referee is looking through this seat's eyes, and is still not shown its whispers or drafts."""
        self.state = whole.only(cache(lambda audience: self._admitted(settle(audience, whole))))
        self._memory = Memory(self.state, seat, borrowed=borrowed, shared=shared)

    def after(self, changes: Iterable[tuple[Change, Audience]]) -> "View":
        """Return the view after some changes, each with its settled audience. It reads no other fact."""
        later = self._twin()
        later.state = self.state.after(
            change if self._admitted(audience) else Change(change.shelf, change.key, None, None)
            for change, audience in changes
        )
        later._memory = Memory(later.state, self.seat, borrowed=self.borrowed, shared=self._memory.shared)
        return later

    def _twin(self) -> "View":
        twin = object.__new__(View)  # `copy` takes ten times as long.
        twin.system, twin.seat, twin.borrowed = self.system, self.seat, self.borrowed
        return twin

    def _admitted(self, audience: Audience) -> bool:
        if audience.public:
            return True
        return audience.admits(self.seat.id) and (not self.borrowed or audience.admits(REFEREE_SEAT))

    def admits(self, audience: Audience) -> bool:
        """Return whether this person is among an audience."""
        return self._admitted(settle(audience, self.state))

    @overload
    def once(self, function: Callable[..., Iterator[S]], *arguments: Hashable) -> list[S]: ...
    @overload
    def once(self, function: Callable[..., S], *arguments: Hashable) -> S: ...
    def once(self, function: Callable[..., Any], *arguments: Hashable) -> Any:
        """Return `function(view, *arguments)`, which is worked out again only when what it read has changed.

        If it then gives an equal result, whatever used it stands too. The result is shared, so it must not be
        changed, and must not hold the view. What a generator yields is returned as a list.
        """
        call, memory = (function, arguments), self._memory
        work = memory.kept.get(call)
        if work is None:
            work = memory.keep(call, self._earlier and self._earlier.uses.get(call), self._run)
        if self._notes:
            self._notes.uses[call] = work
        return work.result

    _kept = once
    """For the cast and the rulings, which stand even in a view that keeps nothing else."""

    def recall(self, call: Call, earlier: Work | None, pause: Callable[[], object] = _carry_on) -> Work:
        """Do as `once` does, for a caller who keeps the work. `pause` is called between pieces of it."""
        if earlier and not self._memory.can_use(earlier):
            earlier = None
        return self._memory.recall(call, earlier, partial(self._run, pause=pause))

    def untouched(self, works: Mapping[S, Work], before: "View") -> dict[S, Work]:
        """Return those works that need no `recall`, given that they all stood for an earlier view."""
        return self._memory.untouched(works, before._memory)

    def _run(
        self, call: Call, notes: Notes, earlier: Work | None, pause: Callable[[], object] | None = None
    ) -> object:
        (function, arguments), twin = call, self._noting(notes)
        twin._earlier, twin._pause = earlier, pause or self._pause
        twin._pause()
        try:
            result = function(twin, *arguments)
            return list(result) if isinstance(result, GeneratorType) else result
        except Exception:
            if self._notes:
                self._notes.absorb(notes)
            raise
        finally:
            # A template's macros refer to each other, and would keep all of this until the collector came.
            vars(twin).clear()

    def watched(self) -> tuple["View", Notes]:
        """Return the same view, and the notes that it will make of what is read."""
        notes = Notes(self._memory.state)
        return self._noting(notes), notes

    def _noting(self, notes: Notes) -> "View":
        memory, twin = self._memory, self._twin()
        twin.state, twin.seat = Watched(memory.state, notes.places), WatchedSeat(memory.seat, notes)
        twin._memory, twin._notes = memory, notes
        return twin

    def lines(self, lines: Iterable[Line]) -> list[dict[str, Any]]:
        """Return the part of an event that this person may read."""
        return [line.to_json() for line in lines if self._admitted(line.audience)]

    @property
    def rulings(self) -> Rulings:
        """The table's choices among the game's settings."""
        return self._kept(_rulings)

    @property
    def seats(self) -> list[Seat]:
        """The referee first, then by name."""
        return self._kept(_seats)

    @property
    def characters(self) -> list[Character]:
        """The party first, then by name."""
        return self._kept(_characters)

    @property
    def party(self) -> list[Character]:
        """The characters that are for players."""
        return self._kept(_party)

    @property
    def own(self) -> list[Character]:
        """Those that this person may act for. The referee may act for anyone."""
        return self._kept(_own)

    @property
    def claims(self) -> dict[str, str]:
        """The id of the seat that plays each character, by the character's id."""
        return self._kept(_claims)

    def controls(self, character: Character) -> bool:
        """Return whether this person may act for a character."""
        return self.seat.referee or self.state.get(CLAIMS, character.id) == self.seat.id

    def in_sight(self, character: Character) -> list[Character]:
        """Return those whom a character can see, itself among them. The party cannot see the hidden."""
        return self._kept(_in_the_open) if character.role is Role.PARTY else self.characters

    def foes(self, character: Character) -> list[Character]:
        """Return those in a character's sight on the other side. The sides are the party and the rest."""
        return list(self._kept(_foes_of_the_party) if character.role is Role.PARTY else self.party)

    def able_foes(self, character: Character) -> list[Character]:
        """Return those of a character's foes who can act. What rests on this outlasts their mere wounds."""
        return self.once(_able, _foes_of_the_party if character.role is Role.PARTY else _party)

    def player(self, character: Character) -> Seat | None:
        """Return the seat that has claimed a character, if any has."""
        return self.state.get(SEATS, self.state.get(CLAIMS, character.id) or "")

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
        first, *namesakes = self._called(name) or self._called(
            pick_short(name, (each.name for each in self.characters), "character")
        )
        if namesakes:
            raise InputError(f"Several characters are called {first.name}. Rename one, or give its id.")
        return first

    def name_for(self, character: Character) -> str:
        """Return what a command should call a character: its name, or its id if another has that name."""
        known = self.state.get(CHARACTERS, character.id)
        is_plain = (known is character or known == character) and character.id not in self._kept(_ambiguous)
        return character.name if is_plain else character.id

    def _called(self, name: str) -> list[Character]:
        # Work that is kept rests on this name alone, and so outlasts an arrival.
        return self._kept(_called, fold(name)) if self._notes else _called(self, fold(name))


def _rulings(view: View) -> Rulings:
    return Rulings.stored(view.state.get(RULINGS))


def _seats(view: View) -> list[Seat]:
    return sorted(view.state.all(SEATS).values(), key=lambda seat: (not seat.referee, fold(seat.name)))


def _characters(view: View) -> list[Character]:
    return sorted(view.state.all(CHARACTERS).values(), key=_party_first)


def _party_first(character: Character) -> tuple[bool, tuple[str, ...]]:
    return character.role is not Role.PARTY, in_order(character.name)


def _party(view: View) -> list[Character]:
    return [each for each in view.characters if each.role is Role.PARTY]


def _in_the_open(view: View) -> list[Character]:
    return [each for each in view.characters if each.role is not Role.HIDDEN]


def _foes_of_the_party(view: View) -> list[Character]:
    return [each for each in view.characters if each.role not in (Role.PARTY, Role.HIDDEN)]


def _able(view: View, side: Callable[[View], list[Character]]) -> list[Character]:
    return [each for each in view._kept(side) if not view.system.hindrance(view.state, each)]


def _own(view: View) -> list[Character]:
    if view.seat.referee:
        return view.characters
    seat = view.seat.id
    claimed = (view.state.get(CHARACTERS, key) for key, player in view.claims.items() if player == seat)
    return sorted(filter(None, claimed), key=_party_first)


def _claims(view: View) -> dict[str, str]:
    return view.state.all(CLAIMS)


def _called(view: View, folded: str) -> list[Character]:
    return view._kept(_by_name).get(folded, [])


def _ambiguous(view: View) -> set[str]:
    """Return the ids of those whose name is someone else's too, or is an id."""
    ids = {each.id for each in view.characters}
    namesakes = view._kept(_by_name).values()
    return {each.id for called in namesakes for each in called if len(called) > 1 or each.name in ids}


def _by_name(view: View) -> dict[str, list[Character]]:
    index: dict[str, list[Character]] = {}
    for character in view.characters:
        index.setdefault(fold(character.name), []).append(character)
    return index
