"""A character's numbers: what follows from a sheet in a setting."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.kit import fold
from rulewright.systems.tugs.rules.gear import Armour, Weapon, WeaponKind
from rulewright.systems.tugs.rules.setting import FOCUS, HIT_POINTS, Index, Setting, Trait
from rulewright.systems.tugs.rules.sheet import Sheet
from rulewright.systems.tugs.rules.skills import Skill, hobby_start


class Rating(NamedTuple):
    """Something that can be tested. Its fields are the arguments of the test."""

    level: int
    unfamiliar: bool = False
    attribute: bool = False

    @property
    def familiar(self) -> bool:
        """Whether a 1 always succeeds."""
        return self.attribute or not self.unfamiliar


class Profile:
    """A sheet's numbers in a setting. An illegal sheet has them too, so that it can still be played."""

    def __init__(self, sheet: Sheet, setting: Setting) -> None:
        self.sheet, self.setting = sheet.spelt(setting), setting
        self.race = setting.race(self.sheet.race)
        self.averages = setting.averages(self.sheet.race)
        self.attributes = {name: self.sheet.attributes.get(name, it) for name, it in self.averages.items()}
        self.secondary, self.budget, self.faults, self.rounded = setting.derive(self.attributes, sheet.age)

    @property
    def hit_points(self) -> int:
        """The Hit Points that the setting's formula gives."""
        return self.secondary[HIT_POINTS]

    @property
    def focus(self) -> int:
        """How many skills may improve in one adventure."""
        return self.secondary[FOCUS]

    @property
    def initiative(self) -> int:
        """The number by which a fight's turn list is sorted, highest first."""
        return (self.secondary | self.attributes).get(self.setting.initiative, 0)

    @property
    def gifts(self) -> list[str]:
        """The race's gifts, and then the character's own."""
        return list(dict.fromkeys((*self.race.gifts, *self.sheet.gifts)))

    @property
    def drawbacks(self) -> list[str]:
        """The race's drawbacks, and then the character's own."""
        return list(dict.fromkeys((*self.race.drawbacks, *self.sheet.drawbacks)))

    @property
    def pinned(self) -> Sheet:
        """The sheet with every attribute written down, so that a new average cannot move one."""
        return replace(self.sheet, attributes=self.attributes | self.sheet.attributes)

    @property
    def lifted(self) -> Sheet:
        """The sheet with no level below the one that buying gives, for after an attribute has moved."""
        skills = dict(self.sheet.skills)
        for skill in filter(None, map(self.setting.skills.get, self.sheet.skills)):
            skills[skill.name] = max(skills[skill.name], skill.start(self.related(skill)))
        hobbies = {
            name: replace(it, level=max(it.level, hobby_start(self.attributes.get(it.attribute, 1))))
            for name, it in self.sheet.hobbies.items()
        }
        return replace(self.sheet, skills=skills, hobbies=hobbies)

    def related(self, skill: Skill) -> int:
        """Return the value of a skill's related attribute."""
        return self.attributes[skill.attribute]

    def first_level(self, skill: Skill) -> int:
        """Return a skill's level before any award."""
        return self.sheet.skills.get(skill.name, skill.unbought(self.related(skill)))

    def level(self, name: str) -> int:
        """Return the level of a skill or a hobby, with its awards."""
        sheet, awarded = self.sheet, self.sheet.awards.get(name, 0)
        if name in sheet.skills:
            return sheet.skills[name] + awarded
        if name in sheet.hobbies:
            return sheet.hobbies[name].level + awarded
        skill = self.setting.skills[name]
        return skill.start(self.related(skill)) + awarded - 1 if awarded else self.first_level(skill)

    @cached_property
    def familiar(self) -> dict[str, int]:
        """The levels of the skills that were bought or awarded, in order of name."""
        names = {*self.sheet.skills, *filter(self.setting.skills.__contains__, self.sheet.awards)}
        return {name: self.level(name) for name in sorted(names)}

    @cached_property
    def levels(self) -> dict[str, int]:
        """The level of every skill in the setting."""
        return {name: self.level(name) for name in self.setting.skills}

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """All that is on the sheet to be tested: Familiar skills, hobbies and attributes."""
        skills = {name: Rating(self.level(name)) for name in (*self.familiar, *self.sheet.hobbies)}
        return skills | {self.label(name): Rating(it, attribute=True) for name, it in self.attributes.items()}

    def rating(self, name: str) -> Rating:
        """Return the rating of a skill, a hobby or an attribute, by its proper name."""
        return self.ratings.get(name) or Rating(self.level(name), unfamiliar=True)

    def pick(self, name: str) -> str:
        """Return the proper name of a skill, hobby or attribute, or refuse and suggest one."""
        if name in self.ratings:
            return name
        names = (*map(self.label, self.attributes), *self.setting.skills, *self.familiar, *self.sheet.hobbies)
        return Index("skill or attribute", dict.fromkeys(names)).pick(name)

    def label(self, attribute: str) -> str:
        """Return an attribute's name in a test, where a skill may have the same one."""
        taken = self.setting.skills.has(attribute) or fold(attribute) in map(fold, self.sheet.hobbies)
        return f"{attribute} (attribute)" if taken else attribute

    def test_name(self, name: str) -> str:
        """Return the name in a test of a skill or attribute that the setting names."""
        return name if name in self.setting.skills else self.label(name)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        """All that it can attack with: its equipment first, then what it is trained in, then bare hands."""
        weapons = self.setting.weapons
        carried = [name for name in self.sheet.equipment if name in weapons]
        trained = [
            n for n, it in weapons.items() if it.kind is WeaponKind.TRAINED and it.skill in self.ratings
        ]
        unarmed = [name for name, it in weapons.items() if it.kind is WeaponKind.UNARMED]
        return {name: weapons[name] for name in (*carried, *trained, *unarmed)}

    def healing(self, name: str) -> str:
        """Return the dice that treatment with a skill restores, or nothing if it is no such skill."""
        return self.setting.skills[name].heals if name in self.setting.skills else ""

    @cached_property
    def armour(self) -> int:
        """What comes off each blow, for worn armour, gifts and drawbacks."""
        return self._worn.stops + sum(trait.armour for trait in self._traits)

    @cached_property
    def modifiers(self) -> Counter[str]:
        """What gifts, drawbacks and worn armour add to each test."""
        totals: Counter[str] = Counter()
        for modifies in (self._worn.modifies, *(trait.modifies for trait in self._traits)):
            totals.update({self.test_name(name): modifier for name, modifier in modifies.items()})
        return totals

    @property
    def _worn(self) -> Armour:
        return self.setting.armour.get(self.sheet.wearing) or Armour()

    @property
    def _traits(self) -> list[Trait]:
        gifts, drawbacks = self.setting.gifts, self.setting.drawbacks
        return [*filter(None, (*map(gifts.get, self.gifts), *map(drawbacks.get, self.drawbacks)))]

    def to_json(self) -> dict[str, Any]:
        """Return the numbers for a program."""
        return {"attributes": self.attributes, "secondary": self.secondary, "levels": self.levels}
