"""A character sheet: the choices that a player made, and nothing that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from pydantic import Field

from rulewright.kit import fold
from rulewright.systems.tugs.rules.setting import Index, Setting

T = TypeVar("T")


class Rule(StrEnum):
    """The rules of creation, which a referee may waive."""

    ATTRIBUTE_RANGE = "attribute-range"
    ATTRIBUTE_BALANCE = "attribute-balance"
    AGE = "age"
    STARTING_LEVEL = "starting-level"
    PREREQUISITE = "prerequisite"
    SKILL_CAP = "skill-cap"
    FREE_POINTS = "free-points"
    HOBBY_POINTS = "hobby-points"
    HOBBY_LEVELS = "hobby-levels"
    GIFT_CAP = "gift-cap"
    DRAWBACK_CAP = "drawback-cap"
    INNATE = "innate"
    ARCHETYPE = "archetype"
    LATE_GIFT = "late-gift"
    ALL = "all"


@dataclass(frozen=True)
class Waiver:
    """The referee's leave to break a rule of creation."""

    rule: Rule
    reason: str
    only: str = ""
    """The one skill, attribute or gift that it is for. Empty for all."""

    @property
    def scope(self) -> str:
        """What it waives, in words."""
        rule = "every rule of creation" if self.rule is Rule.ALL else f"the {self.rule} rule"
        return f"{rule} ({self.only})" if self.only else rule

    def __str__(self) -> str:
        return f"The referee waives {self.scope}: {self.reason}"


@dataclass(frozen=True)
class Hobby:
    """An easy skill of the player's own invention."""

    attribute: str
    level: int


@dataclass(frozen=True)
class Sheet:
    """One character, as its file gives it."""

    name: str = ""
    setting: str = ""
    """Its setting's file or name."""
    race: str = ""
    archetype: str = ""
    age: int | None = None
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    """The levels of bought skills, as they stood when the character was made."""
    hobby_levels: dict[str, int] = field(default_factory=dict)
    hobbies: dict[str, Hobby] = field(default_factory=dict)
    gifts: tuple[str, ...] = ()
    drawbacks: tuple[str, ...] = ()
    awards: dict[str, int] = field(default_factory=dict)
    """The levels gained in play."""
    waivers: tuple[Waiver, ...] = ()
    background: str = ""
    read_with: Annotated[Any, Field(exclude=True)] = field(default=None, compare=False, repr=False)
    """The `Setting` that its file named. It is never stored: a table has a setting of its own."""
    equipment: tuple[str, ...] = ()
    """Weapons and armour of the setting, and any plain items."""
    wearing: str = ""
    """The armour, among the equipment, that is worn."""

    def __hash__(self) -> int:
        # A sheet is never changed in place. Being hashable lets a table remember what follows from it.
        return hash((self.name, self.race, sum(self.skills.values()), sum(self.awards.values())))

    def waives(self, rule: str, name: str = "") -> bool:
        """Return whether a rule is waived, for one skill, attribute or gift if it is named."""
        return any(
            waiver.rule in (rule, Rule.ALL) and fold(waiver.only) in ("", fold(name))
            for waiver in self.waivers
        )

    def spelt(self, setting: Setting) -> "Sheet":
        """Return the sheet with each name as the setting spells it."""

        def keys(values: Mapping[str, T], index: Index[Any]) -> dict[str, T]:
            return {index.spelt(name): value for name, value in values.items()}

        return replace(
            self,
            race=setting.races.spelt(self.race),
            archetype=setting.archetypes.spelt(self.archetype),
            attributes=keys(self.attributes, setting.attributes),
            skills=keys(self.skills, setting.skills),
            hobby_levels=keys(self.hobby_levels, setting.skills),
            hobbies={
                name: replace(hobby, attribute=setting.attributes.spelt(hobby.attribute))
                for name, hobby in self.hobbies.items()
            },
            gifts=tuple(map(setting.gifts.spelt, self.gifts)),
            drawbacks=tuple(map(setting.drawbacks.spelt, self.drawbacks)),
            awards=keys(keys(self.awards, Index("hobby", self.hobbies)), setting.skills),
            equipment=tuple(map(setting.item, self.equipment)),
            wearing=setting.item(self.wearing),
        )
