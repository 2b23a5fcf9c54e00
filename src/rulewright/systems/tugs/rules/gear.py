"""The weapons and armour of a setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class WeaponKind(StrEnum):
    """Who has a weapon."""

    CARRIED = "carried"
    """Whoever has it in their equipment."""
    NATURAL = "natural"
    """The same, but it is part of them, as a bite is."""
    TRAINED = "trained"
    """Anyone who is Familiar with its skill, as with a spell."""
    UNARMED = "unarmed"
    """Everyone."""


@dataclass(frozen=True)
class Weapon:
    """A way to attack."""

    skill: str
    """The skill or attribute that is tested to hit."""
    damage: str
    defences: tuple[str, ...] = ()
    """What can block it. The first is open to anyone, and the rest to those Familiar with them."""
    kind: WeaponKind = WeaponKind.CARRIED
    about: str = ""
    ranged: bool = False
    """Whether it reaches another area of a plan."""


@dataclass(frozen=True)
class Armour:
    """Something to wear, which takes points off each blow."""

    stops: int = 0
    modifies: Mapping[str, int] = field(default_factory=dict)
    """What it adds to tests of each skill or attribute."""
    about: str = ""
