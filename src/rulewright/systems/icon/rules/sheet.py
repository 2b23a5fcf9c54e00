"""A character's sheet. A template, an overlay and a purchase are each a sheet with most of it left blank."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, count

from rulewright.kit import fold

ATTRIBUTES = {
    "Fitness": ("Strength", "Vitality"),
    "Coordination": ("Dexterity", "Reaction"),
    "Intellect": ("Logic", "Perception"),
    "Presence": ("Empathy", "Willpower"),
    "Psi": ("Focus", "Range"),
}
EDGES = {edge: attribute for attribute, edges in ATTRIBUTES.items() for edge in edges}
ASPECTS = ("Aggression", "Discipline", "Initiative", "Openness", "Skill")

HIGHEST_ATTRIBUTE = 5
HIGHEST_EDGE = 2
USUAL_SKILL = 5
HIGHEST_SKILL = 12
_LONGEST_STEM = 56
"""Leaves room for a number in a weapon's name."""


@dataclass(frozen=True)
class Skill:
    """A skill with its level and its specializations."""

    name: str
    on: str
    """Its attribute or, if one of that attribute's edges usually applies, the edge."""
    level: int = 0
    specializations: dict[str, int] = field(default_factory=dict)

    @property
    def attribute(self) -> str:
        """The attribute that gives its dice."""
        return EDGES.get(self.on, self.on)

    def __str__(self) -> str:
        """As the book writes it: `Shipboard Systems (Sensors) 2 (3)`."""
        brackets = [f"({each})" for pair in self.specializations.items() for each in pair]
        return " ".join([self.name, *brackets[:1], str(self.level), *brackets[1:]])

    def joined(self, other: "Skill") -> "Skill":
        """Return the better of the two in everything. A specialization stays ahead of its skill."""
        level = max(self.level, other.level)
        specializations = dict(self.specializations)
        spellings = {fold(name): name for name in reversed(specializations)}
        for name, value in other.specializations.items():
            name = spellings.setdefault(fold(name), name)
            specializations[name] = max(value, specializations.get(name, 0))
        ahead = {name: max(value, level + 1) for name, value in specializations.items()}
        return replace(self, level=level, specializations=ahead)


@dataclass(frozen=True)
class Weapon:
    """A weapon, with the skill that it takes and its damage in dice."""

    name: str
    skill: str
    damage: str


@dataclass(frozen=True)
class Sheet:
    """All that is written down about a character."""

    name: str = ""
    rank: str = ""
    template: str = ""
    overlay: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    edges: dict[str, int] = field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    advantages: dict[str, int] = field(default_factory=dict)
    disadvantages: dict[str, int] = field(default_factory=dict)
    courage: int = 0
    """What it refreshes to. On a template or an overlay, what that adds."""
    renown: dict[str, int] = field(default_factory=dict)
    armour: int = 0
    weapons: tuple[Weapon, ...] = ()
    experience: int = 0
    experience_spent: int = 0
    background: str = ""
    pack: str = ""
    """The file of the pack that it was made from, unless that is the one that ships."""
    items: tuple[str, ...] = ()
    """What is carried, apart from weapons."""

    def __hash__(self) -> int:
        # Its tables are never changed in place, so a sheet can be read once and be a key of a cache.
        return hash(self.name)

    @property
    def resistance(self) -> int:
        """Fitness + Vitality + armour, and at least 1."""
        return max(self.attributes.get("Fitness", 0) + self.edges.get("Vitality", 0) + self.armour, 1)

    def skill(self, name: str) -> Skill | None:
        """Return the skill of this name, if the sheet has it."""
        wanted = fold(name)
        return next((skill for skill in self.skills if fold(skill.name) == wanted), None)

    @property
    def names(self) -> list[str]:
        """The names of all on it that Development Points can buy."""
        skills = (skill.name for skill in self.skills)
        return [*self.attributes, *self.edges, *skills, *self.advantages, *self.disadvantages]

    def without(self, *names: str) -> "Sheet":
        """Return the sheet without the things of these names."""
        gone = set(map(fold, names))

        def kept(values: dict[str, int]) -> dict[str, int]:
            return {name: value for name, value in values.items() if fold(name) not in gone}

        return replace(
            self,
            attributes=kept(self.attributes),
            edges=kept(self.edges),
            skills=tuple(skill for skill in self.skills if fold(skill.name) not in gone),
            advantages=kept(self.advantages),
            disadvantages=kept(self.disadvantages),
        )

    def rebuying(self, purchase: "Sheet") -> "Sheet":
        """Return it with a purchase in place of any of that name. A skill keeps other specializations."""
        others = self.without(*purchase.names)
        earlier = (self.skill(skill.name) or skill for skill in purchase.skills)
        skills = (
            replace(new, specializations=old.specializations | new.specializations).joined(new)
            for old, new in zip(earlier, purchase.skills, strict=True)
        )
        return replace(
            others,
            attributes=others.attributes | purchase.attributes,
            edges=others.edges | purchase.edges,
            skills=(*others.skills, *skills),
            advantages=others.advantages | purchase.advantages,
            disadvantages=others.disadvantages | purchase.disadvantages,
        )

    def plus(self, other: "Sheet") -> "Sheet":
        """Return it with another added. Levels take the higher, edges the later; Courage and Renown add."""
        skills = {fold(skill.name): skill for skill in self.skills}
        for skill in other.skills:
            known = skills.get(fold(skill.name))
            skills[fold(skill.name)] = known.joined(skill) if known else skill
        renown = {aspect: self.renown.get(aspect, 0) + other.renown.get(aspect, 0) for aspect in ASPECTS}
        edges = self.edges | other.edges
        return replace(
            self,
            attributes={
                it: max(self.attributes.get(it, 0), other.attributes.get(it, 0)) for it in ATTRIBUTES
            },
            edges={edge: edges[edge] for edge in EDGES if edges.get(edge)},
            skills=tuple(skills[key] for key in sorted(skills)),
            advantages=self.advantages | other.advantages,
            disadvantages=self.disadvantages | other.disadvantages,
            courage=self.courage + other.courage,
            renown={aspect: value for aspect, value in renown.items() if value},
            armour=max(self.armour, other.armour),
            weapons=tuple({fold(it.name): it for it in (*self.weapons, *other.weapons)}.values()),
            items=(*self.items, *other.items),
        )

    @property
    def carried(self) -> list[str]:
        """The names of its weapons and its items."""
        return [*(weapon.name for weapon in self.weapons), *self.items]

    def holding(self, thing: Weapon | str) -> "Sheet":
        """Return the sheet with one more weapon or item. A second weapon of the same name is numbered."""
        if isinstance(thing, str):
            return replace(self, items=(*self.items, thing))
        names = chain([thing.name], (f"{thing.name[:_LONGEST_STEM]} {number}" for number in count(2)))
        name = next(it for it in names if not spelt(it, (weapon.name for weapon in self.weapons)))
        return replace(self, weapons=(*self.weapons, replace(thing, name=name)))

    def giving_up(self, name: str) -> tuple["Sheet", Weapon | str]:
        """Return the sheet without one thing that it carries, and the thing."""
        for weapon in self.weapons:
            if weapon.name == name:
                return replace(self, weapons=tuple(it for it in self.weapons if it != weapon)), weapon
        place = self.items.index(name)
        return replace(self, items=self.items[:place] + self.items[place + 1 :]), name


def stem(name: str) -> str:
    """Return a name without its brackets: `Ally` for `Ally (Captain Osei)`."""
    return name.partition("(")[0].strip()


def spelt(name: str, names: Iterable[str]) -> str | None:
    """Return the proper spelling of a name, if it is one of these."""
    return _spellings(tuple(names)).get(fold(name))


@lru_cache(maxsize=32)
def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    """Return the names by their folded spelling. Every phrase of a sheet is looked for in the same lists."""
    return {fold(name): name for name in reversed(names)}
