"""Handouts that have been shown. Each is a copy with its own audience, whatever becomes of the file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from rulewright.adventures.adventure import Adventure, Handout
from rulewright.adventures.prose import anonymous, picture_key, plain
from rulewright.adventures.writing import with_handout
from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Scene,
    Shelf,
    Slash,
    State,
    Switch,
    Text,
    View,
    action,
    fold,
    listed,
)
from rulewright.kit.characters import Seat
from rulewright.kit.inputs import Input
from rulewright.kit.names import pick_short
from rulewright.table import adventure, pictures
from rulewright.table.pictures import Picture
from rulewright.table.seating import MAX_SEATS


@dataclass(frozen=True)
class Copy:
    """A handout as it was given to one player, or to all."""

    name: str
    text: str
    pictures: tuple[Picture, ...]
    seat: str = ""
    """The id of the player who holds it, or "" for everyone, latecomers too."""
    order: int = 0
    """It is never sent, since a gap would betray another's handout."""

    @property
    def key(self) -> str:
        """Where it is kept, and where its pictures are shared."""
        return f"handout/{fold(self.name)}/{self.seat}"

    @property
    def audience(self) -> Audience:
        """Those who may read it."""
        return REFEREE | Audience.seat(self.seat) if self.seat else EVERYONE

    def reads_as(self, other: "Copy") -> bool:
        """Return whether it has the same words and pictures as another."""
        return (self.text, self.pictures) == (other.text, other.pictures)


COPIES = Shelf("table:handouts", Copy)
TRUE_NAMES = Shelf("table:handout-pictures", dict[str, str])
"""By a copy's key, the name behind each alias that its text has for a picture. The referee's alone."""


class Shown(NamedTuple):
    """A handout in someone's journal."""

    name: str
    text: str
    pictures: tuple[Picture, ...]
    to: tuple[str, ...]
    """For the referee, the players who have it. It is empty if everyone has, and for a player."""


def _by_handout(state: State) -> dict[str, list[Copy]]:
    """Return the copies by folded name, the latest first."""
    found: dict[str, list[Copy]] = {}
    for copy in sorted(state.all(COPIES).values(), key=lambda copy: -copy.order):
        found.setdefault(fold(copy.name), []).append(copy)
    return found


def shown(view: View) -> list[Shown]:
    """Return the handouts that this person has, the latest first. The referee has all that were shown."""

    def holders(copies: list[Copy]) -> tuple[str, ...]:
        seats = {copy.seat for copy in copies}
        known = view.seats if view.seat.referee and "" not in seats else ()
        return tuple(seat.name for seat in known if seat.id in seats)

    return [
        Shown(it[0].name, it[0].text, it[0].pictures, holders(it)) for it in _by_handout(view.state).values()
    ]


def pictures_for(state: State, names: Mapping[str, str], had: Iterable[Picture] = ()) -> tuple[Picture, ...]:
    """Return those that the table has of some true names, each under its alias. Any that it `had` stay."""
    kept = {picture.name: picture for picture in had}
    found = {it: kept.get(it) or state.get(pictures.NAMED, picture_key(name)) for it, name in names.items()}
    return tuple(replace(picture, name=alias) for alias, picture in found.items() if picture)


def add_late_pictures(scene: Scene) -> None:
    """Fill the gaps in handouts that were shown before their pictures had arrived."""
    for key, names in scene.state.all(TRUE_NAMES).items():
        if copy := scene.state.get(COPIES, key):
            _keep(scene, replace(copy, pictures=pictures_for(scene.state, names, copy.pictures)), names)


def _keep(scene: Scene, copy: Copy, names: dict[str, str]) -> None:
    _discard(scene, [copy])
    scene.put(COPIES, copy.key, copy, copy.audience)
    pictures.share(scene, copy.key, copy.pictures, copy.audience)
    if names:
        scene.put(TRUE_NAMES, copy.key, names, REFEREE)


def _discard(scene: Scene, copies: Iterable[Copy]) -> None:
    for copy in copies:
        scene.drop(COPIES, copy.key)
        scene.drop(TRUE_NAMES, copy.key)
        pictures.unshare(scene, copy.key)


@dataclass(frozen=True, eq=False)
class Players(Input[tuple[Seat, ...]]):
    """Players, each by their own name or their character's: a list, or text with commas."""

    widget = "players"

    @property
    def accepts(self) -> str:
        return "a list of players’ names"

    def read(self, value: object, view: View | None) -> tuple[Seat, ...]:
        assert view
        players = _players(view)
        names = value
        if isinstance(value, str):
            names = [value] if value in players else value.split(",")
        if (
            not isinstance(names, list)
            or len(names) > MAX_SEATS
            or not all(isinstance(it, str) for it in names)
        ):
            raise self.refusal(value, self.accepts)
        by_id = {seat.id: seat for seat in players.values()}
        return tuple(
            dict.fromkeys(by_id.get(it) or players[pick_short(it, players, "player")] for it in names)
        )


def _players(view: View) -> dict[str, Seat]:
    """Return the players by name, and by their characters' names where no seat has the same."""
    seats, taken = {seat.name: seat for seat in view.seats}, {fold(seat.name) for seat in view.seats}
    for who in view.characters:
        if fold(who.name) not in taken and (seat := view.player(who)):
            seats[who.name] = seat
    return {name: seat for name, seat in seats.items() if not seat.referee}


def _names(view: View) -> list[str]:
    """Return what can be shown: the adventure's handouts, and any copy that has outlived its own."""
    loaded = adventure.adventure_of(view)
    written = [each.name for each in loaded.handouts] if loaded else []
    return list(dict.fromkeys([*written, *(each.name for each in shown(view))]))


_HANDOUT = Text("Handout", 200, suggestions=_names, menu=True)
_To = Annotated[tuple[Seat, ...], Players("To", help="Everyone, if it is left out.")]


@action("Show a handout", by=By.REFEREE, undoable=None)
def show(scene: Scene, handout: Annotated[str, _HANDOUT], to: _To = ()) -> None:
    """Put a handout in players' journals. Whoever has it already is given nothing, unless it has changed."""
    loaded = adventure.adventure_of(scene.view) or Adventure("", "")
    name = handout if loaded.handout(handout) else pick_short(handout, _names(scene.view), "handout")
    if written := loaded.handout(name):
        _give_written(scene, written, to)
    else:
        latest, *_ = _by_handout(scene.state)[fold(name)]
        _give(scene, latest, scene.state.get(TRUE_NAMES, latest.key) or {}, to)


def _give_written(scene: Scene, written: Handout, to: tuple[Seat, ...]) -> None:
    text, names = anonymous(written.text)
    _give(scene, Copy(written.name, text, pictures_for(scene.state, names)), names, to)


def _give(scene: Scene, new: Copy, names: dict[str, str], to: tuple[Seat, ...]) -> None:
    name, copies = new.name, _by_handout(scene.state)
    order = max((each[0].order for each in copies.values()), default=0) + 1
    held = {copy.seat: copy for copy in copies.get(fold(name), ())}

    def lacks(seat: str) -> bool:
        copy = held.get(seat) or held.get("")
        return not (copy and copy.reads_as(new))

    if not any(map(lacks, [seat.id for seat in to] or ["", *held])):
        who = listed(seat.name for seat in to) if to else "Everyone"
        scene.write(REFEREE, "note", f"{who} already {'have' if to[1:] else 'has'} {name}.")
        return
    takers = [seat for seat in to if lacks(seat.id)]
    if not to:
        _discard(scene, held.values())
    for seat in [seat.id for seat in takers] or [""]:
        _keep(scene, replace(new, seat=seat, order=order), names)
    audience = REFEREE | Audience.seat(*(seat.id for seat in takers)) if to else EVERYONE
    scene.write(audience, "story", f"The referee shows a handout: {name}", handout=name)
    if words := plain(new.text):
        scene.write(audience, "note", words, in_handout=True)
    if to:
        scene.write(REFEREE, "note", f"Shown to {listed(seat.name for seat in takers)}.")


@action("Take a handout back", by=By.REFEREE, name="take-back")
def take_back(scene: Scene, handout: Annotated[str, _HANDOUT]) -> None:
    """Take a handout out of every journal. The log keeps what was read."""
    name = pick_short(handout, (each.name for each in shown(scene.view)), "shown handout")
    copies = _by_handout(scene.state)[fold(name)]
    _discard(scene, copies)
    holders = Audience.of(*(group for copy in copies for group in copy.audience.groups))
    scene.tell(holders, f"The referee takes back a handout: {name}")


@action("Make a handout", by=By.REFEREE, name="new-handout")
def new_handout(
    scene: Scene,
    name: adventure.SectionName,
    text: adventure.SectionText = "",
    picture: Annotated[str, pictures.NAME] = "",
    show: Annotated[bool, Switch("Show it now")] = False,
    to: _To = (),
) -> None:
    """Add a handout to the end of the adventure. With `show`, or with players in `to`, show it too."""
    if not (text or picture):
        raise InputError("Give the handout some text or a picture.")
    adventure.check_new(name, _names(scene.view), "handout")
    written = with_handout(adventure.text_of(scene.view), name, text, picture)
    made = adventure.extend(scene, written).handouts[-1]
    scene.tell(REFEREE, f"A new handout is ready: {made.name}")
    if show or to:
        _give_written(scene, made, to)


def _from_chat(view: View, text: str) -> dict[str, Any]:
    if not text:
        raise InputError("Write it as /show Signal log, or /show Signal log to Ann, Bob.")
    name, found, players = text.rpartition(" to ")
    if not found or fold(text) in map(fold, _names(view)):
        return {"do": show.name, "handout": text}
    return {"do": show.name, "handout": name, "to": players.replace(" and ", ",")}


ACTIONS = (show, take_back, new_handout)
SLASH = Slash(("/show",), "show a handout, as the referee: /show Map, or /show Map to Ann, Bob", _from_chat)
