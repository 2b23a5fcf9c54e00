"""Handouts that have been shown. Each is a copy with its own audience, whatever becomes of the file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from rulewright.adventures.prose import picture_key, pictures_in, plain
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
    seat: str
    """The id of the player who holds it, or "" for everyone, latecomers too."""
    order: int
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


def pictures_for(state: State, markdown: str, had: Iterable[Picture] = ()) -> tuple[Picture, ...]:
    """Return those of a text's pictures that the table has, named as in the text. Any that it `had` stay."""
    kept = {picture_key(picture.name): picture for picture in had}
    keys = {picture_key(name): name for name in pictures_in(markdown)}
    found = {name: kept.get(key) or state.get(pictures.NAMED, key) for key, name in keys.items()}
    return tuple(replace(picture, name=name) for name, picture in found.items() if picture)


def add_late_pictures(scene: Scene) -> None:
    """Fill the gaps in handouts that were shown before their pictures had arrived."""
    for copy in scene.state.all(COPIES).values():
        _keep(scene, replace(copy, pictures=pictures_for(scene.state, copy.text, copy.pictures)))


def _keep(scene: Scene, copy: Copy) -> None:
    scene.put(COPIES, copy.key, copy, copy.audience)
    pictures.share(scene, copy.key, copy.pictures, copy.audience)


def _discard(scene: Scene, copies: Iterable[Copy]) -> None:
    for copy in copies:
        scene.drop(COPIES, copy.key)
        pictures.unshare(scene, copy.key)


@dataclass(frozen=True, eq=False)
class Players(Input[tuple[Seat, ...]]):
    """Players, each by their own name or their character's: a list, or text with commas."""

    widget = "none"

    def read(self, value: object, view: View | None) -> tuple[Seat, ...]:
        assert view
        seats = {who.name: seat for who in view.characters if (seat := view.player(who))}
        seats = {seat.name: seat for seat in view.seats} | {
            name: seat
            for name, seat in seats.items()
            if all(fold(name) != fold(it.name) for it in view.seats)
        }
        players = {name: seat for name, seat in seats.items() if not seat.referee}
        names = value if not isinstance(value, str) else [value] if value in players else value.split(",")
        if not (
            isinstance(names, list) and len(names) <= MAX_SEATS and all(isinstance(it, str) for it in names)
        ):
            raise self.refusal(value, "a list of players’ names")
        by_id = {seat.id: seat for seat in players.values()}
        return tuple(
            dict.fromkeys(by_id.get(it) or players[pick_short(it, players, "player")] for it in names)
        )


def _texts(view: View) -> dict[str, str]:
    """Return what can be shown, by name: the adventure's handouts, and any copy that has outlived its own."""
    loaded = adventure.adventure_of(view)
    texts = {each.name: each.text for each in loaded.handouts} if loaded else {}
    return texts | {each.name: each.text for each in shown(view) if each.name not in texts}


_HANDOUT = Text("Handout", 200, suggestions=lambda view: list(_texts(view)), menu=True)
_To = Annotated[tuple[Seat, ...], Players("To", help="Everyone, if it is left out.")]


@action("Show a handout", by=By.REFEREE, undoable=None)
def show(scene: Scene, handout: Annotated[str, _HANDOUT], to: _To = ()) -> None:
    """Put a handout in players' journals. Whoever has it already is given nothing, unless it has changed."""
    loaded = adventure.adventure_of(scene.view)
    written = loaded and loaded.handout(handout)
    texts = {written.name: written.text} if written else _texts(scene.view)
    name = written.name if written else pick_short(handout, texts, "handout")
    _give(scene, name, texts[name], to)


def _give(scene: Scene, name: str, text: str, to: tuple[Seat, ...]) -> None:
    copies = _by_handout(scene.state)
    order = max((each[0].order for each in copies.values()), default=0) + 1
    new = Copy(name, text, pictures_for(scene.state, text), "", order)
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
        _keep(scene, replace(new, seat=seat))
    audience = REFEREE | Audience.seat(*(seat.id for seat in takers)) if to else EVERYONE
    scene.write(audience, "story", f"The referee shows a handout: {name}", handout=name)
    if words := plain(text):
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
    adventure.check_new(name, _texts(scene.view), "handout")
    written = with_handout(adventure.text_of(scene.view), name, text, picture)
    made = adventure.extend(scene, written).handouts[-1]
    scene.tell(REFEREE, f"A new handout is ready: {made.name}")
    if show or to:
        _give(scene, made.name, made.text, to)


def _from_chat(view: View, text: str) -> dict[str, Any]:
    if not text:
        raise InputError("Write it as /show Signal log, or /show Signal log to Ann, Bob.")
    name, found, players = text.rpartition(" to ")
    if not found or fold(text) in map(fold, _texts(view)):
        return {"do": show.name, "handout": text}
    return {"do": show.name, "handout": name, "to": players.replace(" and ", ",")}


ACTIONS = (show, take_back, new_handout)
SLASH = Slash(("/show",), "show a handout, as the referee: /show Map, or /show Map to Ann, Bob", _from_chat)
