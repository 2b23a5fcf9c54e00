"""A TIME LORD character sheet."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rulewright.errors import InputError
from rulewright.kit import Character, Shelf, State, Subject
from rulewright.kit.names import fold, pick
from rulewright.systems.timelord.abilities import COMMON, SPECIAL, Ability, identify

MAX_LISTED = 100
"""Abilities on one sheet, and items likewise."""


class Kind(StrEnum):
    NATURAL = "natural"
    BLUNT = "blunt"
    EDGED = "edged"
    RANGED = "ranged"
    """Such as a bow."""
    FIREARM = "firearm"
    BLASTER = "blaster"


USUAL_WOUNDS = {Kind.NATURAL: 2, Kind.BLUNT: 3, Kind.EDGED: 4}


class Device(StrEnum):
    INFALLIBLE = "infallible firearm"
    WATCH = "bullet-proof watch"


DEVICE_COSTS = {Device.INFALLIBLE: 5, Device.WATCH: 4}


@dataclass(frozen=True)
class Item:
    name: str
    cost: int = 0
    """The token that bought it, or 0 if it was found or issued."""
    kind: Kind | None = None
    wounds: int = 0
    stun: int = 0
    """The Wounds that a blaster deals on stun when safe combat is off."""
    armour: int = 0
    device: Device | None = None
    puzzle: int = 0
    """The difficulty of understanding a found blaster, until someone has."""

    @property
    def ranged(self) -> bool:
        return self.kind in (Kind.RANGED, Kind.FIREARM, Kind.BLASTER)

    @property
    def skill(self) -> str:
        """The special ability that helps. We know of none for blunt weapons, but a sheet may add it."""
        if self.ranged:
            return "Marksmanship"
        return "Brawling" if self.kind is Kind.NATURAL else f"{self.kind} weapons".title()

    @property
    def details(self) -> str:
        """As the book would put them in brackets."""
        weapon = self.kind if self.kind in (Kind.FIREARM, Kind.BLASTER) else f"{self.kind} weapon"
        parts = [
            self.kind and f"{weapon}, Wounds {self.wounds}",
            self.stun and f"stun {self.stun}",
            self.armour and f"Armour {self.armour}",
            self.device and fold(self.device) != fold(self.name) and self.device,
            self.puzzle and "not yet understood",
        ]
        return ", ".join(str(part) for part in parts if part)


FIST = Item("fist", kind=Kind.NATURAL, wounds=USUAL_WOUNDS[Kind.NATURAL])


@dataclass(frozen=True)
class Lesson:
    """One experience roll."""

    ability: str
    success: bool
    adventures: int = 0
    difficulty: int = 0


@dataclass(frozen=True)
class Sheet:
    name: str
    abilities: tuple[Ability, ...] = ()
    equipment: tuple[Item, ...] = ()
    rank: Item | None = None
    rolls: tuple[int, ...] | None = None
    """The four gaps, on a sheet that was built from tokens."""
    spent: tuple[int, ...] = ()
    """Tokens that bought things since lost."""
    background: str = ""
    adventures: int = 0
    """Since the last experience roll."""
    lessons: tuple[Lesson, ...] = ()

    def find(self, name: str) -> Ability | None:
        return next((each for each in self.abilities if fold(each.name) == fold(name)), None)

    def ability(self, name: str, under: str | None = None) -> Ability:
        """The ability that someone means, at its value here, which may be 0."""
        if found := self.find(name):
            return found
        meant = identify(name, under)
        return self.find(meant.name) or meant

    def value(self, name: str) -> int:
        """With no subject named, the best of any."""
        return max((each.value for each in self.abilities if name in (each.name, each.stem)), default=0)

    def total(self, ability: Ability) -> int:
        return self.value(ability.under) + (0 if ability.common else self.value(ability.name))

    def having(self, ability: Ability, value: int) -> "Sheet":
        """With one ability changed, or at 0 taken away. Each common ability comes before its own."""
        others = [each for each in self.abilities if fold(each.name) != fold(ability.name)]
        return replace(
            self, abilities=in_book_order([*others, *([replace(ability, value=value)] if value else [])])
        )

    def specials(self, common: str) -> list[Ability]:
        return [each for each in self.abilities if each.under == common and not each.common]

    def learned(self, name: str) -> int:
        return sum(lesson.success and fold(lesson.ability) == fold(name) for lesson in self.lessons)

    @property
    def successes(self) -> int:
        return sum(lesson.success for lesson in self.lessons)

    @property
    def armour(self) -> int:
        return max((item.armour for item in self.equipment), default=0)

    @property
    def weapons(self) -> list[Item]:
        """The deadliest first. Everyone has a fist."""
        carried = sorted((item for item in self.equipment if item.kind), key=lambda item: -item.wounds)
        return carried if any(fold(item.name) == FIST.name for item in carried) else [*carried, FIST]

    def weapon(self, name: str | None) -> Item:
        weapons = {item.name: item for item in self.weapons}
        return weapons[pick(name, weapons, f"weapon of {self.name}’s")] if name else self.weapons[0]

    def item(self, name: str) -> Item:
        items = {item.name: item for item in self.equipment}
        return items[pick(name, items, f"item of {self.name}’s")]

    def swapping(self, old: Item | None, new: Item | None) -> "Sheet":
        """With an item added, changed or taken away."""
        items = list(self.equipment)
        at = items.index(old) if old else len(items)
        items[at : at + 1] = [new] if new else []
        if len(items) > MAX_LISTED:
            raise InputError(f"A sheet holds {MAX_LISTED} items. Drop some first.")
        return replace(self, equipment=tuple(items))


def in_book_order(abilities: list[Ability]) -> tuple[Ability, ...]:
    if len(abilities) > MAX_LISTED:
        raise InputError(f"A sheet holds {MAX_LISTED} abilities. Remove some.")
    order = list(COMMON)
    return tuple(sorted(abilities, key=lambda it: (order.index(it.under), not it.common, it.name.casefold())))


SHEETS = Shelf("sheets", Sheet)


def sheet_of(state: State, who: Character) -> Sheet:
    sheet = state.get(SHEETS, who.id)
    if sheet is None:
        raise InputError(f"{who.name} has no sheet to go by. The referee can add one under Cast.")
    return sheet


def traits(subject: Subject[Sheet]) -> dict[str, dict[str, Any]]:
    """Anyone may try a special ability that they lack, on its common ability alone."""
    sheet = subject.sheet
    others = subject.view.state.all(SHEETS).values() if subject.view else ()
    known = [
        *sheet.abilities,
        *(Ability(name, name) for name in COMMON),
        *(Ability(name, under) for name, under in SPECIAL.items()),
        *(ability for other in others for ability in other.abilities),
    ]
    # The first of a name is the one to keep, and this sheet's own come first.
    unique: dict[str, Ability] = {}
    for ability in known:
        unique.setdefault(fold(ability.name), ability)
    return {ability.name: {"ability": sheet.total(ability)} for ability in unique.values()}
