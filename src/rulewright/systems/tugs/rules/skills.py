"""Skills: the level that one starts at, and what it costs to go higher."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rulewright.kit import fold

HIGHEST = 99
PURCHASE = 2
CASCADE_PURCHASE = 1
HOBBY_CEILING = 15


class Difficulty(StrEnum):
    """How hard a skill is to learn."""

    EASY = "easy"
    MODERATE = "moderate"
    HARD = "hard"
    VERY_HARD = "very hard"


class Category(StrEnum):
    """Which points can buy a skill."""

    COMMON = "common"
    OCCUPATION = "occupation"


class _Row(NamedTuple):
    """The text's three tables, side by side. An offset is from half the related attribute."""

    unbought_offset: int
    unbought_most: int
    bought_offset: int
    bought_least: int
    limit_over_attribute: int


_TABLES = {
    Difficulty.EASY: _Row(-1, 10, +1, 2, 5),
    Difficulty.MODERATE: _Row(-2, 5, 0, 1, 5),
    Difficulty.HARD: _Row(0, 0, -1, 1, 3),
    Difficulty.VERY_HARD: _Row(0, 0, -2, 0, 3),
}


def _half(attribute: int) -> int:
    return (attribute + 1) // 2


@dataclass(frozen=True)
class Skill:
    """A skill of a setting. Each method takes the value of the related attribute."""

    name: str
    attribute: str
    difficulty: Difficulty
    category: Category
    requires: tuple[str, ...] = ()
    cascade: str = ""
    about: str = ""
    heals: str = ""
    """The Hit Points that a successful treatment restores, as dice."""

    @property
    def common(self) -> bool:
        """Whether common points can pay for it."""
        return self.category is Category.COMMON

    @property
    def hobby_price(self) -> int:
        """What one level costs in hobby points."""
        return 4 if self.common else 5

    @cached_property
    def keywords(self) -> str:
        """What a search looks through."""
        words = (self.name, self.attribute, self.difficulty, self.category, self.cascade, *self.requires)
        return " ".join(map(fold, (*words, *self.about.split())))

    def unbought(self, attribute: int) -> int:
        """Return the level of someone who has not bought it."""
        row = _TABLES[self.difficulty]
        return max(0, min(_half(attribute) + row.unbought_offset, row.unbought_most))

    def start(self, attribute: int) -> int:
        """Return the level that buying it gives."""
        row = _TABLES[self.difficulty]
        return max(_half(attribute) + row.bought_offset, row.bought_least)

    def limit(self, attribute: int) -> int:
        """Return the level above which each one costs double."""
        return attribute + _TABLES[self.difficulty].limit_over_attribute

    def raising(self, attribute: int, level: int) -> int:
        """Return the points that take it from its start to `level`."""
        return max(0, level - self.start(attribute)) + max(0, level - self.limit(attribute))

    def reach(self, attribute: int, points: int) -> int:
        """Return the lowest level whose raising takes at least `points`."""
        start, limit = self.start(attribute), self.limit(attribute)
        dear = points - (limit - start)
        return limit + (dear + 1) // 2 if dear > 0 else start + max(points, 0)


def hobby_start(attribute: int) -> int:
    """Return the level that buying a hobby gives, which is that of an easy skill."""
    return Skill("", "", Difficulty.EASY, Category.COMMON).start(attribute)
