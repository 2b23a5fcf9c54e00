"""A TIME LORD character sheet."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from rulewright import InputError
from rulewright.kit import fold, pick_short
from rulewright.systems.timelord.rules.abilities import COMMON, Ability, identify, is_listed

MAX_LISTED = 100
"""Abilities on one sheet, and items likewise."""


class Kind(StrEnum):
    """A kind of weapon."""

    NATURAL = "natural"
    BLUNT = "blunt"
    EDGED = "edged"
    RANGED = "ranged"
    """Such as a bow."""
    FIREARM = "firearm"
    BLASTER = "blaster"


USUAL_WOUNDS = {
    Kind.NATURAL: 2,
    Kind.BLUNT: 3,
    Kind.EDGED: 4,
    Kind.RANGED: 4,
    Kind.FIREARM: 5,
    Kind.BLASTER: 6,
}


class Device(StrEnum):
    """One of the two devices that the book prices."""

    INFALLIBLE = "infallible firearm"
    WATCH = "bullet-proof watch"


DEVICE_COSTS = {Device.INFALLIBLE: 5, Device.WATCH: 4}


@dataclass(frozen=True)
class Item:
    """Something carried, or a rank."""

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
        """Whether it is a weapon that hits from a distance."""
        return self.kind in (Kind.RANGED, Kind.FIREARM, Kind.BLASTER)

    @property
    def skill(self) -> str:
        """The special ability that helps. We know of none for blunt weapons, but a sheet may add it."""
        if self.ranged:
            return "Marksmanship"
        return "Brawling" if self.kind is Kind.NATURAL else f"{self.kind} weapons".title()

    @property
    def details(self) -> str:
        """Its figures, as the book would put them in brackets."""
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
    """A character: abilities, equipment, and how they were come by."""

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
    granted: tuple[Ability, ...] = ()
    """The points that the referee has added to a built sheet, or below 0 taken away. No token is involved."""

    def find(self, name: str) -> Ability | None:
        """Return the ability of this name, if the sheet has it."""
        return next((each for each in self.abilities if fold(each.name) == fold(name)), None)

    def ability(self, name: str, under: str | None = None) -> Ability:
        """Return the ability that someone means, at its value here. `under` places only an unlisted one."""
        if found := self.find(name):
            return found
        meant = identify(name, None if is_listed(name) else under)
        return self.find(meant.name) or meant

    def value(self, name: str) -> int:
        """Return an ability's own value. With no subject named, it is the best of any."""
        return self._values.get(name, 0)

    @cached_property
    def _values(self) -> dict[str, int]:
        lowest_first = sorted(self.abilities, key=lambda each: each.value)
        return {name: each.value for each in lowest_first for name in (each.name, each.stem)}

    def total(self, ability: Ability) -> int:
        """Return what is rolled against a difficulty: the common ability plus any special one."""
        return self.value(ability.under) + (0 if ability.common else self.value(ability.name))

    def having(self, ability: Ability, value: int) -> "Sheet":
        """Return the sheet with one ability changed or, at 0, taken away."""
        others = [each for each in self.abilities if fold(each.name) != fold(ability.name)]
        return replace(
            self, abilities=in_book_order([*others, *([replace(ability, value=value)] if value else [])])
        )

    def granting(self, ability: Ability, value: int) -> "Sheet":
        """Return the sheet with an ability set by the referee, which leaves its tokens as they were."""
        if not self.rolls:
            return self.having(ability, value)
        grants = Sheet("", self.granted)
        earlier = grants.find(ability.name) or replace(ability, value=0)
        granted = grants.having(ability, earlier.value + value - ability.value).abilities
        return replace(self.having(ability, value), granted=granted)

    def as_built(self) -> "Sheet":
        """Return the sheet without what the referee has granted."""
        abilities = {fold(each.name): each for each in self.abilities}
        for grant in self.granted:
            now = abilities.get(fold(grant.name)) or replace(grant, value=0)
            abilities[fold(grant.name)] = replace(now, value=now.value - grant.value)
        return replace(self, abilities=tuple(it for it in abilities.values() if it.value > 0), granted=())

    def specials(self, common: str) -> list[Ability]:
        """Return the special abilities under a common one."""
        return [each for each in self.abilities if each.under == common and not each.common]

    def learned(self, name: str) -> int:
        """Return how many points of an ability came from experience."""
        return sum(lesson.success and fold(lesson.ability) == fold(name) for lesson in self.lessons)

    @property
    def successes(self) -> int:
        """How many experience rolls have succeeded."""
        return sum(lesson.success for lesson in self.lessons)

    @cached_property
    def armour(self) -> int:
        """The best that is carried."""
        return max((item.armour for item in self.equipment), default=0)

    @cached_property
    def watches(self) -> tuple[Item, ...]:
        """The bullet-proof watches that are carried. Each stops one bullet."""
        return tuple(item for item in self.equipment if item.device is Device.WATCH)

    @property
    def weapons(self) -> list[Item]:
        """The deadliest first. Everyone has a fist."""
        carried = sorted((item for item in self.equipment if item.kind), key=lambda item: -item.wounds)
        return carried if any(fold(item.name) == FIST.name for item in carried) else [*carried, FIST]

    def weapon(self, name: str | None) -> Item:
        """Return the weapon of this name or, with none, the deadliest."""
        if not name:
            return self.weapons[0]
        weapons = self._weapons_by_name
        return weapons.get(name) or weapons[pick_short(name, weapons, f"weapon of {self.name}’s")]

    @cached_property
    def _weapons_by_name(self) -> dict[str, Item]:
        return {item.name: item for item in self.weapons}

    def item(self, name: str) -> Item:
        """Return the item of this name."""
        items = {item.name: item for item in self.equipment}
        return items[pick_short(name, items, f"item of {self.name}’s")]

    def swapping(self, old: Item | None, new: Item | None) -> "Sheet":
        """Return the sheet with an item added, changed or taken away."""
        items = list(self.equipment)
        at = items.index(old) if old else len(items)
        items[at : at + 1] = [new] if new else []
        if len(items) > MAX_LISTED:
            raise InputError(f"A sheet holds {MAX_LISTED} items. Drop some first.")
        return replace(self, equipment=tuple(items))


def in_book_order(abilities: list[Ability]) -> tuple[Ability, ...]:
    """Return abilities with each common one before its special ones."""
    if len(abilities) > MAX_LISTED:
        raise InputError(f"A sheet holds {MAX_LISTED} abilities. Remove some.")
    order = list(COMMON)
    return tuple(sorted(abilities, key=lambda it: (order.index(it.under), not it.common, it.name.casefold())))
