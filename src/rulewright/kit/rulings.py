"""Where the published rules have a hole: what we do, on whose word, and what a referee may change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from rulewright.errors import InputError
from rulewright.kit.names import pick
from rulewright.kit.state import Shelf

if TYPE_CHECKING:
    from rulewright.kit.inputs import Input

T = TypeVar("T")


class Source(StrEnum):
    BOOK = "book"
    """The published rules say so, and offer it as a choice."""
    REPORTED = "reported"
    """Players' summaries say so. The rulebook was not available."""
    HOUSE = "house"
    """The rules are silent or unclear, and this is our default."""


@dataclass(frozen=True)
class Ruling:
    id: str
    source: Source
    wording: str


@dataclass(frozen=True)
class Setting(Ruling, Generic[T]):
    """A ruling with an alternative or a number, which each table chooses."""

    input: "Input[T]" = field(compare=False)
    default: T

    @property
    def choices(self) -> str:
        default = ("off", "on")[self.default] if isinstance(self.default, bool) else self.default
        return f"Default: {default}. Takes {self.input.accepts}."


RULINGS = Shelf("rulings", dict[str, Any])


@dataclass(frozen=True)
class Rulings:
    """The settings that differ from their defaults. Frozen, so that rules can take it as an argument."""

    chosen: tuple[tuple[str, Any], ...] = ()

    @classmethod
    def stored(cls, chosen: Mapping[str, Any] | None) -> "Rulings":
        return cls(tuple(sorted((chosen or {}).items())))

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, dict(self.chosen).get(setting.id, setting.default))

    def choosing(self, setting: Setting[Any], value: object) -> "Rulings":
        return self.stored({**dict(self.chosen), setting.id: setting.input.read(value, None)})


def find_setting(rulings: Iterable[Ruling], name: str) -> Setting[Any]:
    by_id = {ruling.id: ruling for ruling in rulings}
    ruling = by_id[pick(name, by_id, "ruling")]
    if not isinstance(ruling, Setting):
        raise InputError(f"The ruling {ruling.id} has no alternative to choose.")
    return ruling
