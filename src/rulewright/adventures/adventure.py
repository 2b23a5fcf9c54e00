"""An adventure, as it has been read. Prose stays as Markdown, and a `line` is a place in the file."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from rulewright.adventures.dialects import name_key
from rulewright.kit import Role
from rulewright.kit.outlines import Outline
from rulewright.kit.plans import Passing

MAX_ADVENTURE = 400_000
"""Characters. Two copies fit in one request, as a save that may need merging sends them."""


@dataclass(frozen=True)
class Passage:
    """Prose for the referee alone or, if it was a block quote, to read aloud."""

    text: str
    aloud: bool
    line: int


@dataclass(frozen=True)
class PreparedTest:
    """A test to ask for with one tap."""

    said: str
    """What would follow `/test`, less the next two."""
    secret: bool
    reason: str
    line: int


@dataclass(frozen=True)
class Cue:
    """A scene's mention of a handout."""

    handout: str
    """Its proper name."""
    line: int


@dataclass(frozen=True)
class CastEntry:
    """So many of one character, who enter with a scene."""

    name: str
    """The proper name of a character of the file, or else of one of the game's examples."""
    count: int
    role: Role
    area: str
    line: int


@dataclass(frozen=True)
class ClockEntry:
    """A clock that starts with a scene."""

    name: str
    size: int
    secret: bool
    line: int


@dataclass(frozen=True)
class AdventureScene:
    """One scene. Its `beats` are in the order of the file."""

    name: str
    line: int
    beats: tuple[Passage | PreparedTest | Cue, ...] = ()
    cast: tuple[CastEntry, ...] = ()
    clocks: tuple[ClockEntry, ...] = ()
    plan: str = ""
    party_area: str = ""
    plan_line: int = 0
    party_line: int = 0


@dataclass(frozen=True)
class Handout:
    """Text, pictures or both, for players to keep."""

    name: str
    text: str
    line: int


@dataclass(frozen=True)
class AdventureCharacter:
    """A character that the adventure brings."""

    name: str
    line: int
    sheet: str = ""
    """As it was written, or none. It may lack a name, so read it with `characters.read_sheet`."""
    party: bool = False
    notes: str = ""
    portrait: str = ""
    """A picture's name."""
    sheet_line: int = 0
    friend: bool = False
    """Whether it is the referee's, but no foe."""


@dataclass(frozen=True)
class WrittenArea:
    """An area of a plan. If it has an outline, its `line` is the outline's."""

    name: str
    line: int
    outline: Outline = ()
    note: str = ""


@dataclass(frozen=True)
class WrittenWay:
    """What joins two areas of a plan, by their proper names."""

    one: str
    other: str
    passing: Passing


class Says(Enum):
    """What a line of a plan gives."""

    PICTURE = auto()
    SIZE = auto()
    WAYS = auto()
    OUTLINE = auto()
    NAME = auto()
    NOTE = auto()


@dataclass(frozen=True)
class PlanLine:
    """A line of a plan that is not prose, with the areas that it names and the ways that it gives."""

    number: int
    says: Says
    areas: tuple[str, ...] = ()
    ways: tuple[WrittenWay, ...] = ()


@dataclass(frozen=True)
class AdventurePlan:
    """A floor plan, as it was written."""

    name: str
    text: str
    line: int
    picture: str = ""
    """A picture's name."""
    areas: tuple[WrittenArea, ...] = ()
    ways: tuple[WrittenWay, ...] = ()
    size: tuple[int, int] | None = None
    """That of the picture on which it was outlined, if it says. The file may be a smaller copy."""
    lines: tuple[PlanLine, ...] = ()
    prose: str = ""
    """Its `text` without those lines."""
    last_line: int = 0


@dataclass(frozen=True)
class Adventure:
    """All that one file holds."""

    title: str
    system: str
    """A game's id, or nothing if the file names none."""
    introduction: str = ""
    scenes: tuple[AdventureScene, ...] = ()
    handouts: tuple[Handout, ...] = ()
    characters: tuple[AdventureCharacter, ...] = ()
    plans: tuple[AdventurePlan, ...] = ()

    def scene(self, name: str) -> AdventureScene | None:
        """Return the scene of this name, however it is spelt."""
        return self._scenes.get(name_key(name))

    def handout(self, name: str) -> Handout | None:
        """Return the handout of this name, however it is spelt."""
        return self._handouts.get(name_key(name))

    def character(self, name: str) -> AdventureCharacter | None:
        """Return the character of this name, however it is spelt."""
        return self._characters.get(name_key(name))

    def plan(self, name: str) -> AdventurePlan | None:
        """Return the plan of this name, however it is spelt."""
        return self._plans.get(name_key(name))

    @cached_property
    def _plans(self) -> dict[str, AdventurePlan]:
        return {name_key(each.name): each for each in self.plans}

    @cached_property
    def _scenes(self) -> dict[str, AdventureScene]:
        return {name_key(each.name): each for each in self.scenes}

    @cached_property
    def _handouts(self) -> dict[str, Handout]:
        return {name_key(each.name): each for each in self.handouts}

    @cached_property
    def _characters(self) -> dict[str, AdventureCharacter]:
        return {name_key(each.name): each for each in self.characters}
