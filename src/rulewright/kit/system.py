"""A game, declared as one value. The CLI, the routes and the pages are all made from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, Literal

from rulewright.kit.action import Action
from rulewright.kit.characters import Character
from rulewright.kit.moves import Move
from rulewright.kit.names import pick
from rulewright.kit.rulings import Ruling, Rulings
from rulewright.kit.scene import Scene
from rulewright.kit.sheets import Sheets
from rulewright.kit.state import State
from rulewright.kit.status import Status
from rulewright.kit.tactic import Tactic
from rulewright.kit.test import Test
from rulewright.kit.tool import Tool
from rulewright.kit.view import View


@dataclass(frozen=True)
class Panel:
    """A part of the table's page, for a job that moves and default forms would do clumsily."""

    id: str
    title: str
    context: Callable[[View], Mapping[str, Any]]
    """The variables for the template `ID.html` in the system's `templates` folder."""
    pinned: bool = False
    """Shown with whatever else the table is waiting on, whatever its `place`."""
    place: Literal["more", "stage", "builder"] = "more"
    """In a fold under More, on the stage below the characters, or wherever someone makes a character."""
    lists_ready_made: bool = False
    """Whether it is a builder with its own list of ready-made characters."""


@dataclass(frozen=True)
class Slash:
    """A chat command, which turns the rest of its line into a table command."""

    names: tuple[str, ...]
    help: str
    command: Callable[[View, str], Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Belongings:
    """How items pass from one sheet to another. The table checks who may, and tells the story."""

    carried: Callable[[View, Character], Iterable[str]]
    """Returns the names of the items of a character whose sheet is in view."""
    hand_over: Callable[[Scene, Character, Character, str], None]
    """Takes the giver, the taker, and one of those names, and changes both sheets."""


@dataclass(frozen=True, kw_only=True)
class System:
    """Everything that makes up one game."""

    id: str
    name: str
    tagline: str
    credit: str
    package: str
    """Its Python package. `templates` and any `static/style.css` are there, or in its subpackage `pages`."""
    tests: tuple[Test, ...]
    terminal_tests: tuple[Test, ...] = ()
    """Subcommands only. At a table, an action does the job."""
    actions: tuple[Action, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    panels: tuple[Panel, ...] = ()
    sheets: Sheets[Any] | None = None
    tools: tuple[Tool, ...] = ()
    slashes: tuple[Slash, ...] = ()
    abilities: tuple[str, ...] = ()
    """The names that a gamebook for this game may use for a character's numbers."""
    books: Traversable | None = None
    """A folder of the `.twee` gamebooks that it ships."""
    tactic: Tactic | None = None
    """How everyone fights in a forecast. A game with none has no forecasts."""
    summary: Callable[[View], Mapping[str, Any]] = lambda view: {}
    """Its part of a viewer's state, as JSON for programs."""
    moves: Callable[[View, Character], Iterable[Move]] | None = None
    """What this person may have a character do now. The table adds any roll that is asked for."""
    seat_moves: Callable[[View], Iterable[Move]] = lambda view: ()
    """What this person may do now that is no one character's doing, such as ending a turn."""
    hindrance: Callable[[State, Character], str | None] = lambda state, who: None
    """Why a character cannot act just now, if it cannot, in words that follow "is": "dead"."""
    status: Callable[[View, Character], Status] | None = None
    """A character at a glance. Without it, a row shows only the `hindrance`."""
    heading: Callable[[View], str] = lambda view: ""
    """Where the game's clock stands, such as "Turn 3"."""
    turn_order: Callable[[View], Iterable[Character]] = lambda view: ()
    """Those whose rows come first, in the order in which they act."""
    belongings: Belongings | None = None
    veils: Callable[[Rulings], bool] = lambda rulings: True
    """Whether dice fall even for a certain result, if what it is up against is secret: see `Dice.veiled`."""
    scripts: Traversable | None = None
    """A folder of `.jsonl` scripts that show the game being played. The conformance suite plays them."""
    leave: Callable[[Scene, Sequence[Character]], None] = lambda scene, leaving: None
    """Takes characters out of any fight, just before they go off stage. It throws no dice."""
    adventures: Traversable | None = None
    """A folder of the `.md` adventures that it ships. Each is offered with its first paragraph."""
    welcome_party: Callable[[Scene], None] = lambda scene: None
    """Readies the table for the party that an adventure has just brought, as by taking up their setting."""

    @cached_property
    def command_names(self) -> frozenset[str]:
        """The names of its own actions and tests, which take the place of any common ones."""
        return frozenset(each.name for each in self.actions).union(each.name for each in self.tests)

    def status_of(self, view: View, who: Character) -> Status:
        """Return a character at a glance, in a game with a `status` or without."""
        if self.status:
            return self.status(view, who)
        reason = self.hindrance(view.state, who) or ""
        return Status(words=reason.capitalize(), down=bool(reason))

    def test(self, name: str) -> Test:
        """Return the test of this name, or raise an error that suggests one."""
        tests = {test.name: test for test in self.tests}
        return tests[pick(name, tests, f"{self.name} test")]
