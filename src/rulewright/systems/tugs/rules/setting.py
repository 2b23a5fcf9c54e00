"""A setting: all that a referee invents to turn the frame into a game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter
from math import floor
from typing import NamedTuple, TypeVar

from rulewright import InputError
from rulewright.kit import fold, quoted, suggest
from rulewright.systems.tugs.rules.formulas import Formula
from rulewright.systems.tugs.rules.gear import Armour, Weapon
from rulewright.systems.tugs.rules.skills import Skill

T = TypeVar("T")

HIT_POINTS = "Hit Points"
FOCUS = "Focus"
AGE = "age"
MOST_SHIFT = 3
MAX_SKILLS = 10_000
MAX_TRAITS = 1_000
MAX_OTHERS = 200
"""Of attributes, of secondary attributes, of races, of archetypes, and of most other lists."""
OLDEST = 9_999
_USUAL_AGE = 25
_HINTS = 20


class Index(Mapping[str, T]):
    """Things under their proper names, which can be found from any spelling."""

    def __init__(self, what: str, things: Mapping[str, T] | None = None) -> None:
        self.what = what
        self._things = dict(things or {})
        self._names = {fold(name): name for name in self._things}

    def __getitem__(self, name: str) -> T:
        return self._things[name]

    def __contains__(self, name: object) -> bool:
        return name in self._things

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def __len__(self) -> int:
        return len(self._things)

    def spelt(self, name: str) -> str:
        """Return the proper spelling, or `name` itself if it is unknown."""
        return name if name in self._things else self._names.get(fold(name), name)

    def has(self, name: str) -> bool:
        """Return whether it has this name, in any spelling."""
        return self.spelt(name) in self._things

    def pick(self, name: str) -> str:
        """Return the proper spelling, or refuse and suggest a name."""
        if not self.has(name):
            raise InputError(self.unknown(name))
        return self.spelt(name)

    def unknown(self, name: str, problems_so_far: int = 0) -> str:
        """Return the message for an unknown name. Suggesting is slow, so only the first few get that."""
        hint = suggest(name, self) if problems_so_far < _HINTS else "Check its spelling."
        return f"The setting has no {self.what} called {quoted(name)}. {hint}"


class Purses(NamedTuple):
    """Points of each kind."""

    common: int = 0
    free: int = 0
    hobby: int = 0


@dataclass(frozen=True)
class Trait:
    """A gift or a drawback."""

    points: int
    about: str = ""
    innate: bool = False
    """It comes only with a race."""
    modifies: Mapping[str, int] = field(default_factory=dict)
    """What it adds to tests of each skill or attribute."""
    armour: int = 0
    """What it takes off each blow. Below 0, it adds."""


@dataclass(frozen=True)
class Pool:
    """How a secondary attribute is spent and recovered."""

    spent_by: tuple[str, ...] = ()
    """Each test of these costs a point."""
    when_empty: int = 0
    """What is added to those tests, or to all if it names none, while no point is left."""
    rest: int | None = None
    """The points that a rest gives back. None for all."""
    about: str = ""


@dataclass(frozen=True)
class Race:
    """A people, with its own averages, and gifts and drawbacks that cost nothing."""

    averages: Mapping[str, int] = field(default_factory=dict)
    gifts: tuple[str, ...] = ()
    drawbacks: tuple[str, ...] = ()
    about: str = ""


@dataclass(frozen=True)
class Archetype:
    """A kind of character, such as a knight."""

    least: Mapping[str, int] = field(default_factory=dict)
    """The least spend on each skill."""
    about: str = ""


class Derived(NamedTuple):
    """What a setting's formulas give for one character."""

    secondary: dict[str, int]
    budget: Purses
    faults: dict[str, str]
    """Why a formula could not be worked out, by its place in the setting. It then counts as 0."""
    rounded: bool
    """Whether any left a fraction."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting:
    """The attributes, formulas, skills and other lists of one game."""

    name: str
    about: str
    points: Mapping[str, Formula]
    attributes: Index[int]
    secondary: Index[Formula]
    skills: Index[Skill]
    gifts: Index[Trait]
    drawbacks: Index[Trait]
    races: Index[Race]
    archetypes: Index[Archetype]
    gift_cap: int | None
    drawback_cap: int | None
    ages: range
    weapons: Index[Weapon]
    armour: Index[Armour]
    pools: Index[Pool]
    initiative: str
    """The attribute, primary or secondary, that orders a fight. It may be empty."""

    @property
    def usual_age(self) -> int:
        """The age of a character whose sheet gives none."""
        return min(max(_USUAL_AGE, self.ages[0]), self.ages[-1])

    @cached_property
    def uses_age(self) -> bool:
        """Whether any formula depends on age."""
        return AGE in self.roots([*self.points.values(), *self.secondary.values()])

    def race(self, name: str) -> Race:
        """Return a race, or a plain one if there is none of that name."""
        return self.races.get(name) or Race()

    def item(self, name: str) -> str:
        """Return the proper spelling of a weapon or armour, and any other item as it is."""
        return self.weapons.spelt(self.armour.spelt(name))

    def averages(self, race: str = "") -> dict[str, int]:
        """Return each attribute's average for a race."""
        return {**self.attributes, **self.race(race).averages}

    def roots(self, formulas: Iterable[Formula]) -> set[str]:
        """Return the attributes, and perhaps age, on which these formulas depend, directly or not."""
        names = {name for formula in formulas for name in formula.uses}
        for name in reversed(self._order):
            names.update(self.secondary[name].uses if name in names else ())
        return names - self.secondary.keys()

    def derive(self, attributes: Mapping[str, int], age: int | None = None) -> Derived:
        """Work out the secondary attributes and the points of a character."""
        known, faults, whole = {**attributes, AGE: age or self.usual_age}, {}, []

        def value(place: str, formula: Formula) -> int:
            try:
                exact = formula.value(known)
            except InputError as error:
                faults[place] = str(error)
                return 0
            whole.append(exact == floor(exact))
            return floor(exact)

        for name in self._order:
            known[name] = value(f"secondary.{name}", self.secondary[name])
        points = {purse: max(0, value(f"points.{purse}", it)) for purse, it in self.points.items()}
        return Derived(
            {name: known[name] for name in self.secondary}, Purses(**points), faults, not all(whole)
        )

    @cached_property
    def _order(self) -> list[str]:
        """The secondary attributes, each after those that it uses."""
        uses = {name: formula.uses for name, formula in self.secondary.items()}
        return [name for name in TopologicalSorter(uses).static_order() if name in uses]
