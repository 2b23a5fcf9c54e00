"""Characters who wait for another scene.

All the facts about one are packed into a single fact for the referee. So no game has to ask who is here:
nothing can offer, wait for or count a character that it cannot find.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from rulewright.errors import InputError
from rulewright.kit import CHARACTERS, REFEREE, Character, Role, Scene, Shelf, View, in_order
from rulewright.kit.cast import MAX_CHARACTERS, give_sheet
from rulewright.kit.figures import FIGURES
from rulewright.kit.names import loosely, pick_short
from rulewright.kit.state import Change, Fact
from rulewright.table.prompts import PROMPTS, SEALED
from rulewright.table.requests import REQUESTS

_NOT_KEPT = {shelf.name for shelf in (CHARACTERS, FIGURES, PROMPTS, SEALED, REQUESTS)}


@dataclass(frozen=True)
class Packed:
    """A character who is off stage."""

    who: Character
    scene: str
    """The one that it left, or "" if none was running."""
    guest: bool
    """Whether it was there without being in the cast. It is then there again when that scene is."""
    facts: tuple[tuple[str, str, Fact], ...] = field(hash=False)
    """Each with its shelf and key."""

    def __post_init__(self) -> None:
        # A file could otherwise bring in a seat or a token this way.
        if any(key.partition("/")[0] != self.who.id for _, key, _ in self.facts):
            raise ValueError("A packed fact is about someone else.")

    @property
    def unpacking(self) -> list[Change]:
        """The changes that bring it back."""
        who = self.who
        facts = (*self.facts, (CHARACTERS.name, who.id, Fact(CHARACTERS.dump(who), who.seen)))
        return [Change(shelf, key, None, fact) for shelf, key, fact in facts]


PACKED = Shelf("table:offstage", Packed)
"""By the character's id."""


def waiting(view: View) -> list[Character]:
    """Return those who are off stage, by name. Only the referee knows of any."""
    return sorted((it.who for it in view.state.all(PACKED).values()), key=lambda who: in_order(who.name))


def called(view: View, name: str) -> Character:
    """Return the character off stage who has this id or name."""
    if packed := view.state.get(PACKED, name):
        return packed.who
    by_name = {who.name: who for who in waiting(view)}
    return by_name[pick_short(name, by_name, "character off stage")]


class Stage:
    """Sends characters off and brings them on during one action, and keeps their names apart."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.packed = scene.state.all(PACKED)
        # Of two namesakes the later holds the name: one who is here, and of those one who is in sight.
        here = sorted(scene.state.all(CHARACTERS).values(), key=lambda who: who.role is not Role.HIDDEN)
        everyone = (*(it.who for it in self.packed.values()), *here)
        self._names = {loosely(who.name): who for who in everyone}

    def holder(self, name: str) -> Character | None:
        """Return whoever has a name, on stage or off."""
        return self._names.get(loosely(name))

    def send_off(self, leaving: Sequence[Character], left: str, cast: Sequence[str]) -> None:
        """Pack characters away, from a scene whose cast had these ids. Their game is told first."""
        if not leaving:
            return
        scene = self._scene
        scene.view.system.leave(scene, leaving)
        kept: dict[str, list[tuple[str, str, Fact]]] = {who.id: [] for who in leaving}
        for shelf, key, fact in scene.state:
            if (facts := kept.get(key.partition("/")[0])) is not None:
                scene.set_fact(shelf, key, None)
                if shelf not in _NOT_KEPT and not Change(shelf, key, fact, None).draft:
                    facts.append((shelf, key, fact))
        # `add` and `rename` look only at those who are here, so one may have taken a name from off stage.
        namesakes = {loosely(it.who.name): it.who for it in self.packed.values()}
        for who in leaving:
            self._store(Packed(who, left, who.id not in cast, tuple(kept[who.id])))
        for who in leaving:
            if other := namesakes.get(loosely(who.name)):
                kept_name, renamed = (other, who) if who.role is Role.HIDDEN else (who, other)
                self._renumber(renamed)
                self._names[loosely(who.name)] = kept_name

    def bring_back(self, key: str, role: Role) -> Character:
        """Unpack the character with this id, in a role."""
        self._require_room()
        who = self.packed[key].who
        if (holder := self.holder(who.name)) and holder.id != key:
            self._renumber(holder if holder.role is Role.HIDDEN and role is not Role.HIDDEN else who)
            who = self.packed[key].who
        self._scene.drop(PACKED, key)
        for change in self.packed.pop(key).unpacking:
            self._scene.set_fact(change.shelf, change.key, change.after)
        return self._place(replace(who, role=role))

    def bring_new(self, name: str, role: Role, sheet: object, *, numbered: bool) -> Character:
        """Add a character, under a name that no one else has."""
        self._require_room()
        who = self._place(Character(self._scene.new_id(), self._name(name, role, numbered=numbered), role))
        if sheet is not None:
            give_sheet(self._scene, who, sheet)
        return who

    def _require_room(self) -> None:
        if len(self._names) - len(self.packed) >= MAX_CHARACTERS:
            raise InputError(f"A table holds {MAX_CHARACTERS:,} characters. Remove some first.")

    def _name(self, name: str, role: Role, *, numbered: bool) -> str:
        """Return the first free name. The hidden give theirs up, since a gap would betray them."""
        for number in count(1):
            candidate = f"{name} {number}" if numbered or number > 1 else name
            holder = self.holder(candidate)
            if holder is None:
                break
            if holder.role is Role.HIDDEN and role is not Role.HIDDEN:
                self._renumber(holder)
                break
        return candidate

    def _renumber(self, who: Character) -> None:
        stem, _, last = who.name.rpartition(" ")
        series = (f"{stem if stem and last.isdigit() else who.name} {number}" for number in count(2))
        renamed = replace(who, name=next(name for name in series if not self.holder(name)))
        if packed := self.packed.get(who.id):
            self._store(replace(packed, who=renamed))
        else:
            self._place(renamed)
        self._scene.write(REFEREE, "note", f"There were two of {who.name}, so one is now {renamed.name}.")

    def _store(self, packed: Packed) -> None:
        self.packed[packed.who.id] = packed
        self._names.setdefault(loosely(packed.who.name), packed.who)
        self._scene.put(PACKED, packed.who.id, packed, REFEREE)

    def _place(self, who: Character) -> Character:
        scene, sheets = self._scene, self._scene.view.system.sheets
        self._names[loosely(who.name)] = who
        scene.put(CHARACTERS, who.id, who, who.seen)
        if sheets and (sheet := scene.state.get(sheets.shelf, who.id)) and sheet.name != who.name:
            give_sheet(scene, who, sheet)
        return who
