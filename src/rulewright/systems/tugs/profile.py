"""A character's numbers: what follows from a sheet in a setting."""

from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.kit.names import fold
from rulewright.systems.tugs.setting import FOCUS, HIT_POINTS, Index, Setting
from rulewright.systems.tugs.sheet import Sheet
from rulewright.systems.tugs.skills import Skill, hobby_start


class Rating(NamedTuple):
    """Something that can be tested. Its fields are the arguments of the test."""

    level: int
    unfamiliar: bool = False
    attribute: bool = False

    @property
    def familiar(self) -> bool:
        return self.attribute or not self.unfamiliar


class Profile:
    """It holds for an illegal sheet too, so that one which a change of setting broke can still be played."""

    def __init__(self, sheet: Sheet, setting: Setting) -> None:
        self.sheet, self.setting = sheet.spelt(setting), setting
        self.race = setting.race(self.sheet.race)
        self.averages = setting.averages(self.sheet.race)
        self.attributes = self.averages | self.sheet.attributes
        self.secondary, self.budget, self.faults, self.rounded = setting.derive(self.attributes, sheet.age)

    @property
    def hit_points(self) -> int:
        return self.secondary[HIT_POINTS]

    @property
    def focus(self) -> int:
        return self.secondary[FOCUS]

    @property
    def gifts(self) -> list[str]:
        return list(dict.fromkeys((*self.race.gifts, *self.sheet.gifts)))

    @property
    def drawbacks(self) -> list[str]:
        return list(dict.fromkeys((*self.race.drawbacks, *self.sheet.drawbacks)))

    @property
    def pinned(self) -> Sheet:
        """The sheet with every attribute written down, so that a new average cannot move one."""
        return replace(self.sheet, attributes=self.attributes)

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
        return self.attributes[skill.attribute]

    def first_level(self, skill: Skill) -> int:
        """Before any award."""
        return self.sheet.skills.get(skill.name, skill.unbought(self.related(skill)))

    def level(self, name: str) -> int:
        """Of a skill or a hobby, today."""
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
        """Of every skill in the setting."""
        return {name: self.level(name) for name in self.setting.skills}

    def rating(self, name: str) -> Rating:
        """Of a skill, a hobby or an attribute, by its proper name."""
        if name in self.familiar or name in self.sheet.hobbies:
            return Rating(self.level(name))
        if name in self.setting.skills:
            return Rating(self.level(name), unfamiliar=True)
        level = next(value for attribute, value in self.attributes.items() if self.label(attribute) == name)
        return Rating(level, attribute=True)

    def pick(self, name: str) -> str:
        """The proper name of anything that can be tested."""
        names = (*map(self.label, self.attributes), *self.setting.skills, *self.familiar, *self.sheet.hobbies)
        return Index("skill or attribute", dict.fromkeys(names)).pick(name)

    def label(self, attribute: str) -> str:
        """An attribute's name in a test, where a skill may have the same one."""
        taken = self.setting.skills.has(attribute) or fold(attribute) in map(fold, self.sheet.hobbies)
        return f"{attribute} (attribute)" if taken else attribute

    def to_json(self) -> dict[str, Any]:
        return {"attributes": self.attributes, "secondary": self.secondary, "levels": self.levels}
