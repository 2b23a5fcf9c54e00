"""What a game says about its character sheets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from rulewright.kit.characters import Character
from rulewright.kit.names import pick
from rulewright.kit.problems import Findings
from rulewright.kit.rulings import Rulings
from rulewright.kit.state import Shelf

if TYPE_CHECKING:
    from rulewright.kit.view import View

MAX_FILE = 2_000_000
MAX_PASTED = 50_000


class Named(Protocol):
    """A frozen dataclass with a name."""

    @property
    def name(self) -> str: ...


S = TypeVar("S", bound=Named)


@dataclass(frozen=True)
class Origin:
    """Where a sheet is being read, for one that refers to something else, such as its setting."""

    rulings: Rulings
    folder: Path | None = None
    """The file's own folder. At a table there is none, so that no upload can make the server open a path."""
    view: "View | None" = None
    who: Character | None = None
    """The character whose sheet this replaces."""


@dataclass(frozen=True)
class Subject(Generic[S]):
    """A sheet that is being used and, at a table, whose it is."""

    sheet: S
    rulings: Rulings
    view: "View | None" = None
    who: Character | None = None


@dataclass(frozen=True, kw_only=True)
class Sheets(Generic[S]):
    """The template `sheet.html` draws one, given `sheet`, `view`, `who` and whatever `context` adds."""

    shelf: Shelf[S]
    read: Callable[[str, Origin], tuple[S | None, Findings]]
    """Gives no sheet if the text has none to give, as when it is another kind of this game's files."""
    write: Callable[[S], str]
    examples: Traversable
    """A folder of `.toml` sheets."""
    context: Callable[[Subject[S]], dict[str, object]] = lambda subject: {}
    recognises: Callable[[str], bool] = lambda text: False
    """Whether text with no `system` line is this game's, as a pasted stat block may be."""

    @cached_property
    def example_names(self) -> list[str]:
        files = (each.name for each in self.examples.iterdir())
        return sorted(name.removesuffix(".toml").title() for name in files if name.endswith(".toml"))

    def example(self, name: str) -> str:
        file = self.examples / f"{pick(name, self.example_names, 'example').lower()}.toml"
        return file.read_text(encoding="utf-8")


def declared_system(text: str) -> str | None:
    """The game that a file says it is for."""
    found = re.search(
        r"""(?:^|(?<=\r))[^\S\r\n]*["'“]?system["'”]?\s*[=:]\s*["'“‘]?([\w \-]+)""", text, re.I | re.M
    )
    return found[1].strip() if found else None
