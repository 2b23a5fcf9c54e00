"""A table's state: facts on named shelves, each with its audience. It knows no game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from pydantic import TypeAdapter

from rulewright.kit.audience import Audience

T = TypeVar("T")

_DRAFT = "draft:"


@dataclass(frozen=True)
class Fact:
    value: Any
    """Plain JSON, so that a stored campaign does not depend on any class."""
    audience: Audience

    @cached_property
    def loaded(self) -> dict["Shelf[Any]", Any]:
        """The value as each shelf has read it, kept because checking it again is most of a redraw."""
        return {}

    def __reduce__(self) -> tuple[type["Fact"], tuple[Any, Audience]]:
        # A forecast sends facts to another process, which reads them for itself.
        return Fact, (self.value, self.audience)


@dataclass(frozen=True)
class Change:
    shelf: str
    key: str
    before: Fact | None
    after: Fact | None

    @property
    def draft(self) -> bool:
        return self.shelf.startswith(_DRAFT)


class Shelf(Generic[T]):
    """A typed place for facts. A fact about a character is keyed by its id, or by `id/anything`.

    A `draft` shelf holds one person's unfinished work: it is stored, but neither logged nor undone.
    """

    def __init__(self, name: str, kind: type[T], *, draft: bool = False) -> None:
        self.name = _DRAFT + name if draft else name
        self._kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._kind)

    def load(self, fact: Fact) -> T:
        if (value := fact.loaded.get(self)) is None:
            value = self._adapter.validate_python(fact.value)
            # Only what cannot be changed is shared, or an action that is then refused could leave its mark.
            with suppress(TypeError):
                hash(value)
                fact.loaded[self] = value
        return cast(T, value)

    def dump(self, value: T) -> Any:
        return self._adapter.dump_python(value, mode="json")


class State:
    """Immutable, so that readers on other threads need no lock."""

    def __init__(self, shelves: Mapping[str, Mapping[str, Fact]] | None = None) -> None:
        self._shelves = shelves or {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and list(self) == list(other)

    def __iter__(self) -> Iterator[tuple[str, str, Fact]]:
        for shelf, facts in sorted(self._whole().items()):
            for key in sorted(facts):
                yield shelf, key, facts[key]

    def fact(self, shelf: str, key: str) -> Fact | None:
        return self._facts(shelf).get(key)

    def _facts(self, shelf: str) -> Mapping[str, Fact]:
        return self._shelves.get(shelf, {})

    def _whole(self) -> Mapping[str, Mapping[str, Fact]]:
        return self._shelves

    def get(self, shelf: Shelf[T], key: str = "") -> T | None:
        fact = self.fact(shelf.name, key)
        return None if fact is None else shelf.load(fact)

    def all(self, shelf: Shelf[T]) -> dict[str, T]:
        """In order of key, since the order of arrival could betray a hidden change."""
        facts = self._facts(shelf.name)
        return {key: shelf.load(facts[key]) for key in sorted(facts)}

    def after(self, changes: Iterable[Change]) -> "State":
        touched: dict[str, dict[str, Fact]] = {}
        for change in changes:
            if change.shelf not in touched:
                touched[change.shelf] = dict(self._shelves.get(change.shelf, {}))
            if change.after is None:
                touched[change.shelf].pop(change.key, None)
            else:
                touched[change.shelf][change.key] = change.after
        return State({**self._whole(), **touched}) if touched else self

    def only(self, permitted: Callable[[Audience], bool]) -> "State":
        return State(
            {
                shelf: {key: fact for key, fact in facts.items() if permitted(fact.audience)}
                for shelf, facts in self._whole().items()
            }
        )


class Watched(State):
    """It notes which shelves are read, so that what was drawn from them can stand until they change."""

    def __init__(self, state: State, read: Iterable[Shelf[Any]]) -> None:
        super().__init__(state._shelves)
        self._read = {shelf.name for shelf in read}
        self._read_all = False

    def _facts(self, shelf: str) -> Mapping[str, Fact]:
        self._read.add(shelf)
        return super()._facts(shelf)

    def _whole(self) -> Mapping[str, Mapping[str, Fact]]:
        self._read_all = True
        return self._shelves

    def agrees_with(self, later: State) -> bool:
        if self._read_all:
            return self._shelves == later._shelves
        return all(self._shelves.get(shelf, {}) == later._facts(shelf) for shelf in self._read)
