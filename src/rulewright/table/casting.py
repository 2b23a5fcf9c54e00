"""Which character at the table is which of the adventure's, and bringing each in once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rulewright.adventures.adventure import Adventure, AdventureCharacter, AdventureScene, CastEntry
from rulewright.adventures.characters import read_sheet
from rulewright.adventures.prose import picture_key, plain
from rulewright.errors import InputError
from rulewright.kit import CHARACTERS, REFEREE, Character, Origin, Role, Scene, Shelf, fold, listed
from rulewright.table import friends, notes, pictures, portraits
from rulewright.table.offstage import Stage

PLAYED_BY = Shelf("table:played-by", tuple[str, ...])
"""The ids of those brought in for each `Part`. One who is removed stays listed, and so stays away."""


@dataclass(frozen=True)
class Source:
    """Which of the adventure's characters one at the table is."""

    name: str
    portrait: str = ""
    """The id of the picture that the adventure last gave it."""


SOURCES = Shelf("table:sources", Source)
"""By the character's id."""


class Part(NamedTuple):
    """One entry of a scene's cast, with the key under which its characters are remembered."""

    key: str
    entry: CastEntry

    @property
    def single(self) -> bool:
        """Whether it is the same character in every scene. A counted group is one scene's own."""
        return self.key == _single_key(self.entry.name)


def _single_key(name: str) -> str:
    return f"one/{fold(name)}"


def parts_of(chosen: AdventureScene) -> Iterator[Part]:
    """Yield a scene's parts. The hidden come last, so that no one else's name or id depends on them."""
    singles: set[str] = set()
    groups: Counter[str] = Counter()
    for entry in sorted(chosen.cast, key=lambda entry: entry.role is Role.HIDDEN):
        name = fold(entry.name)
        if entry.count == 1 and name not in singles:
            singles.add(name)
            yield Part(_single_key(name), entry)
        else:
            groups[name] += 1
            yield Part(f"group/{fold(chosen.name)}/{name}/{groups[name]}", entry)


def players_of(scene: Scene, stage: Stage, part: Part) -> tuple[str, ...]:
    """Return the ids of those who have a part so far. One who was added by hand under its name takes it."""
    ids = scene.state.get(PLAYED_BY, part.key) or ()
    if part.single and not any(key in stage.packed or scene.state.get(CHARACTERS, key) for key in ids):
        namesake = stage.holder(part.entry.name)
        if namesake and (namesake.role is Role.PARTY) == (part.entry.role is Role.PARTY):
            ids = (namesake.id,)
            scene.put(PLAYED_BY, part.key, ids, REFEREE)
    return ids[: part.entry.count]


def fill(scene: Scene, stage: Stage, adventure: Adventure, part: Part) -> list[Character]:
    """Add and return as many new characters as a part lacks."""
    entry, ids = part.entry, scene.state.get(PLAYED_BY, part.key) or ()
    if len(ids) >= entry.count:
        return []
    written = adventure.character(entry.name)
    sheet = _sheet(scene, entry.name, written)
    new = [
        stage.bring_new(entry.name, entry.role, sheet, numbered=not part.single)
        for _ in range(entry.count - len(ids))
    ]
    scene.put(PLAYED_BY, part.key, (*ids, *(who.id for who in new)), REFEREE)
    for who in new if written else ():
        scene.put(SOURCES, who.id, Source(entry.name), REFEREE)
        if written and written.friend:
            friends.befriend(scene, who)
        if written and written.notes:
            _give_notes(scene, who, written)
    return new


def _give_notes(scene: Scene, who: Character, written: AdventureCharacter) -> None:
    """A quote at the head of a party member's notes is for all, so that players can choose whom to be."""
    first, _, rest = written.notes.partition("\n\n")
    introduced = written.party and first.startswith(">")
    if introduced:
        notes.introduce(scene, who, plain(first))
    if text := plain(rest if introduced else written.notes):
        notes.give_notes(scene, who, text)


def _sheet(scene: Scene, name: str, written: AdventureCharacter | None) -> Any:
    sheets = scene.view.system.sheets
    if sheets is None:
        return None
    origin = Origin(scene.rulings, view=scene.view)
    try:
        sheet, findings = (
            read_sheet(written, scene.view.system, origin)
            if written
            else sheets.read(sheets.example(name), origin)
        )
        findings.insist()
    except InputError as error:
        # A ruling or a setting may have changed since the adventure was loaded.
        raise InputError(f"{name}’s sheet no longer suits this table. {error}") from None
    return sheet


def bring_party(scene: Scene, adventure: Adventure) -> None:
    """Add the ready-made party, less those who have been added before."""
    stage = Stage(scene)
    for each in adventure.characters:
        if each.party:
            part = Part(_single_key(each.name), CastEntry(each.name, 1, Role.PARTY, "", each.line))
            players_of(scene, stage, part)
            for who in fill(scene, stage, adventure, part):
                scene.tell(who.seen, f"{who.name} joins the party.")
    give_portraits(scene, adventure)


def announce(scene: Scene, arrivals: Sequence[Character]) -> None:
    """Say who has come in, to those who can see them."""
    for hidden, one, several in ((False, "enters", "enter"), (True, "waits, hidden", "wait, hidden")):
        if group := [who for who in arrivals if (who.role is Role.HIDDEN) == hidden]:
            scene.tell(group[0].seen, f"{listed(who.name for who in group)} {several if group[1:] else one}.")


def give_portraits(scene: Scene, adventure: Adventure) -> None:
    """Give those on stage the adventure's portraits, each once. One that was chosen at the table stays."""
    for key, source in scene.state.all(SOURCES).items():
        who, written = scene.state.get(CHARACTERS, key), adventure.character(source.name)
        picture = written and scene.state.get(pictures.NAMED, picture_key(written.portrait))
        if who and picture and picture.id != source.portrait:
            scene.put(SOURCES, key, replace(source, portrait=picture.id), REFEREE)
            worn = scene.state.get(portraits.PORTRAITS, key)
            if worn is None or worn.id == source.portrait:
                portraits.set_portrait(scene, who, picture)
