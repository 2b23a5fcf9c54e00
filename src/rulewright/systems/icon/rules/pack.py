"""A data pack: the templates, overlays, skills, advantages and weapons that a campaign uses."""

from dataclasses import dataclass, field, replace

from rulewright.systems.icon.rules.sheet import Sheet, Weapon

_FISTS = Weapon("Unarmed", "Coordination", "1d6")


@dataclass(frozen=True)
class Field:
    """A skill as a pack lists it."""

    on: str
    specializations: tuple[str, ...] = ()
    must_specialize: bool = False


@dataclass(frozen=True)
class Quality:
    """An advantage or a disadvantage."""

    points: int
    courage: int = 0
    about: str = ""
    ignores: str = ""
    """The circumstance that does not hinder whoever has it."""


@dataclass(frozen=True)
class Pack:
    """What characters are made from, and which skills dodge and heal."""

    name: str = ""
    skills: dict[str, Field] = field(default_factory=dict)
    advantages: dict[str, Quality] = field(default_factory=dict)
    disadvantages: dict[str, Quality] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    templates: dict[str, Sheet] = field(default_factory=dict)
    overlays: dict[str, Sheet] = field(default_factory=dict)
    dodging: str = "Coordination"
    """What a dodge tests."""
    healing: tuple[str, ...] = ()
    """The skills that can restore a wound level."""
    unarmed: Weapon = _FISTS
    close_combat: tuple[str, ...] = ()
    """The skills whose weapons, like fists, need the same area of a plan."""

    def is_ranged(self, weapon: Weapon) -> bool:
        """Return whether a weapon reaches another area."""
        return weapon != self.unarmed and weapon.skill.partition(" (")[0] not in self.close_combat

    def __hash__(self) -> int:
        # As for a sheet, its tables are never changed in place.
        return hash(self.name)

    def extended_by(self, later: "Pack") -> "Pack":
        """Return this pack with what a later one adds. Only for weapons do the later figures win."""
        return replace(
            self,
            skills=later.skills | self.skills,
            advantages=later.advantages | self.advantages,
            disadvantages=later.disadvantages | self.disadvantages,
            weapons=self.weapons | later.weapons,
            templates=later.templates | self.templates,
            overlays=later.overlays | self.overlays,
            close_combat=(*self.close_combat, *later.close_combat),
        )
