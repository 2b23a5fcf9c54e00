"""Where the published rules have a hole: what we do, on whose word, and what a table has chosen."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, TypeVar, cast

from rulewright.kit.state import Shelf

T = TypeVar("T", covariant=True)


class Source(StrEnum):
    """On whose word a ruling rests."""

    BOOK = "book"
    """The published rules say so, and offer it as a choice."""
    REPORTED = "reported"
    """Players' summaries say so. The rulebook was not available."""
    HOUSE = "house"
    """The rules are silent or unclear, and this is our default."""


@dataclass(frozen=True)
class Ruling:
    """What we do where the published rules are silent, unclear or missing."""

    id: str
    source: Source
    wording: str


class _Setting(Protocol[T]):
    """The part of a `Setting` that is needed here. The class itself is built on this module."""

    @property
    def id(self) -> str: ...

    @property
    def default(self) -> T: ...

    def read(self, value: object) -> T: ...


RULINGS = Shelf("rulings", dict[str, Any])


@dataclass(frozen=True)
class Rulings:
    """The settings that differ from their defaults. Frozen, so that rules can take it as an argument."""

    chosen: tuple[tuple[str, Any], ...] = ()

    @classmethod
    def stored(cls, chosen: Mapping[str, Any] | None) -> "Rulings":
        """Return the rulings with these values, by id."""
        return cls(tuple(sorted((chosen or {}).items())))

    def __getitem__(self, setting: _Setting[T]) -> T:
        for name, value in self.chosen:
            if name == setting.id:
                return cast(T, value)
        return setting.default

    def choosing(self, setting: _Setting[Any], value: object) -> "Rulings":
        """Return these rulings with one setting changed to what someone typed."""
        return self.stored({**dict(self.chosen), setting.id: setting.read(value)})
