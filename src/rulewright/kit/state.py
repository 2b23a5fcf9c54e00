"""A table's state: facts on named shelves, each with its audience. It knows no game."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from rulewright.kit.audience import Audience

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")

_DRAFT, _DERIVED = "draft:", "derived:"
_MOST_AMENDED = 32
_NONE: Mapping[str, Any] = {}

Place = tuple[str, str] | str | None
"""What can be read: a shelf and a key, a shelf and `id/` for the facts about someone, a shelf, or all."""


@dataclass(frozen=True)
class Fact:
    """One stored value, with those who may see it."""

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
    """One fact before and after an action. None means that it was not there."""

    shelf: str
    key: str
    before: Fact | None
    after: Fact | None

    @property
    def draft(self) -> bool:
        """Whether it is to a draft, which is neither logged nor undone."""
        return self.shelf.startswith(_DRAFT)


class Shelf(Generic[T]):
    """A typed place for facts. A fact about a character is keyed by its id, or by `id/anything`.

    A `draft` shelf holds one person's unfinished work: it is stored, but neither logged nor undone.
    """

    def __init__(self, name: str, kind: type[T], *, draft: bool = False) -> None:
        self.name = _DRAFT + name if draft else name
        self._kind = kind

    @cached_property
    def _adapter(self) -> "TypeAdapter[T]":
        from pydantic import TypeAdapter  # A command that reads no table starts sooner without it.

        return TypeAdapter(self._kind)

    def load(self, fact: Fact) -> T:
        """Return a fact's value as this shelf's type."""
        value: T | None = fact.loaded.get(self)
        if value is None:
            value = self._adapter.validate_python(fact.value)
            # Only what cannot be changed is shared, or an action that is then refused could leave its mark.
            with suppress(TypeError):
                hash(value)
                fact.loaded[self] = value
        return value

    def dump(self, value: T) -> Any:
        """Return a value as plain JSON."""
        return self._adapter.dump_python(value, mode="json")


class Derived(Generic[T]):
    """Values by key that follow from a few shelves, and are not stored.

    What reads one rests on that value alone, however often the shelves change. Every comparison of states
    that differ in them works it out, so it must be quick.
    """

    every: ClassVar[list["Derived[Any]"]] = []

    def __init__(self, name: str, derive: Callable[["State"], Mapping[str, T]], *sources: Shelf[Any]) -> None:
        self.name, self._derive = _DERIVED + name, derive
        self.sources = [shelf.name for shelf in sources]
        self._lately: deque[tuple[dict[str, Mapping[str, Fact]], Mapping[str, T]]] = deque(maxlen=4)
        """Most of a table's viewers see the same sources, and ask one after another."""
        self.every.append(self)

    def of(self, state: "State") -> Mapping[str, T]:
        """Return the values. They are worked out from the sources alone, so can rest on nothing else."""
        shelves = {name: state._facts(name) for name in self.sources}
        for sources, values in tuple(self._lately):
            if sources == shelves:
                return values
        values = self._derive(State(shelves))
        self._lately.appendleft((shelves, values))
        return values


class State:
    """A set of facts. It never changes, so that readers on other threads need no lock."""

    def __init__(self, shelves: Mapping[str, Mapping[str, Fact]] | None = None) -> None:
        self._shelves = shelves or {}
        self._by_owner: dict[str, dict[str, dict[str, Fact]]] = {}
        self.mark = object()
        """It can stand for this state as a key, without keeping it in memory."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and list(self) == list(other)

    def __iter__(self) -> Iterator[tuple[str, str, Fact]]:
        for shelf, facts in sorted(self._whole().items()):
            for key in sorted(facts):
                yield shelf, key, facts[key]

    def fact(self, shelf: str, key: str) -> Fact | None:
        """Return a fact as it is stored, with its audience."""
        return self._shelves.get(shelf, _NONE).get(key)

    def _facts(self, shelf: str) -> Mapping[str, Fact]:
        return self._shelves.get(shelf, _NONE)

    def _whole(self) -> Mapping[str, Mapping[str, Fact]]:
        return self._shelves

    def get(self, shelf: Shelf[T], key: str = "") -> T | None:
        """Return the value under a key, if there is one."""
        fact = self.fact(shelf.name, key)
        return None if fact is None else shelf.load(fact)

    def all(self, shelf: Shelf[T]) -> dict[str, T]:
        """Return a shelf's values in order of key. The order of arrival could betray a hidden change."""
        facts = self._facts(shelf.name)
        return {key: shelf.load(facts[key]) for key in sorted(facts)}

    def about(self, shelf: Shelf[T], owner: str) -> dict[str, T]:
        """Return the values whose keys are an id, or begin with it and a slash, without reading the rest."""
        facts = self._facts_about(shelf.name, owner)
        return {key: shelf.load(facts[key]) for key in sorted(facts)}

    def _facts_about(self, shelf: str, owner: str) -> Mapping[str, Fact]:
        if shelf not in self._by_owner:
            index: dict[str, dict[str, Fact]] = {}
            for key, fact in self._facts(shelf).items():
                index.setdefault(key.partition("/")[0], {})[key] = fact
            self._by_owner[shelf] = index
        return self._by_owner[shelf].get(owner, {})

    def derived(self, source: Derived[T], key: str) -> T | None:
        """Return the derived value under a key, if there is one."""
        return self._values_of(source).get(key)

    def _values_of(self, source: Derived[T]) -> Mapping[str, T]:
        if source.name not in self._derived:
            self._derived[source.name] = source.of(self)
        return self._derived[source.name]

    @cached_property
    def _derived(self) -> dict[str, Mapping[str, Any]]:
        return {}

    def after(self, changes: Iterable[Change]) -> "State":
        """Return the state after these changes."""
        touched: dict[str, dict[str, Fact]] = {}
        for change in changes:
            if change.after is None and change.key not in touched.get(
                change.shelf, self._facts(change.shelf)
            ):
                continue
            if change.shelf not in touched:
                touched[change.shelf] = dict(self._facts(change.shelf))
            if change.after is None:
                touched[change.shelf].pop(change.key, None)
            else:
                touched[change.shelf][change.key] = change.after
        return State({**self._whole(), **touched}) if touched else self

    def amended(self, shelf: str, key: str, fact: Fact | None) -> "State":
        """Return the state with one fact stored or removed. Unlike `after`, it seldom copies a shelf."""
        return _Amended(self, {(shelf, key): fact})

    def differences(self, other: "State") -> set[Place]:
        """Return every place in which reading this state and another would not find the same."""
        places = _differing(self._shelves, other._shelves)
        for each in Derived.every:
            if not places.isdisjoint(each.sources):
                ours, theirs = self._values_of(each), other._values_of(each)
                keys = () if ours == theirs else ours.keys() | theirs
                places |= {(each.name, key) for key in keys if ours.get(key) != theirs.get(key)}
        return places

    def shown_to(self, groups: frozenset[str]) -> Iterator[tuple[str, str, Fact]]:
        """Yield the facts whose audiences name any of these groups."""
        for shelf, facts in self._whole().items():
            yield from (
                (shelf, key, it) for key, it in facts.items() if not groups.isdisjoint(it.audience.groups)
            )

    def only(self, permitted: Callable[[Audience], bool]) -> "State":
        """Return the facts whose audiences are permitted."""
        return State(
            {
                shelf: {key: fact for key, fact in facts.items() if permitted(fact.audience)}
                for shelf, facts in self._whole().items()
            }
        )


def _differing(one: Mapping[str, Mapping[str, Fact]], other: Mapping[str, Mapping[str, Fact]]) -> set[Place]:
    places: set[Place] = set()
    for shelf in one.keys() | other.keys():
        ours, theirs = one.get(shelf, _NONE), other.get(shelf, _NONE)
        if ours is not theirs and ours != theirs:
            places |= {None, shelf}
            changed = [key for key, it in ours.items() if it is not theirs.get(key) and it != theirs.get(key)]
            for key in (*changed, *theirs.keys() - ours.keys()):
                places |= {(shelf, key), (shelf, f"{key.partition('/')[0]}/")}
    return places


class _Amended(State):
    """A state with a few changes laid over it. Copying a shelf for each would make many of them quadratic."""

    def __init__(self, base: State, changes: Mapping[tuple[str, str], Fact | None]) -> None:
        self._base, self._changes = base, changes

    def fact(self, shelf: str, key: str) -> Fact | None:
        return self._changes[shelf, key] if (shelf, key) in self._changes else self._base.fact(shelf, key)

    def amended(self, shelf: str, key: str, fact: Fact | None) -> State:
        if len(self._changes) < _MOST_AMENDED:
            return _Amended(self._base, {**self._changes, (shelf, key): fact})
        return self._merged.amended(shelf, key, fact)

    def _facts(self, shelf: str) -> Mapping[str, Fact]:
        return self._laid_over(self._base._facts(shelf), shelf)

    def _facts_about(self, shelf: str, owner: str) -> Mapping[str, Fact]:
        facts = self._laid_over(self._base._facts_about(shelf, owner), shelf)
        return {key: fact for key, fact in facts.items() if key.partition("/")[0] == owner}

    def _laid_over(self, facts: Mapping[str, Fact], shelf: str) -> Mapping[str, Fact]:
        changed = {key: fact for (name, key), fact in self._changes.items() if name == shelf}
        return {key: fact for key, fact in {**facts, **changed}.items() if fact} if changed else facts

    def _whole(self) -> Mapping[str, Mapping[str, Fact]]:
        return self._merged._whole()

    @cached_property
    def _merged(self) -> State:
        return self._base.after(Change(*place, None, fact) for place, fact in self._changes.items())


class Watched(State):
    """A state that notes the places that are read."""

    def __init__(self, state: State, places: set[Place]) -> None:
        self._state, self._shelves, self._places = state, state._whole(), places

    def get(self, shelf: Shelf[T], key: str = "") -> T | None:
        """Return a value, and note that it was read. It does not call `fact`, since no path is busier."""
        self._places.add((shelf.name, key))
        fact = self._shelves.get(shelf.name, _NONE).get(key)
        return None if fact is None else shelf.load(fact)

    def fact(self, shelf: str, key: str) -> Fact | None:
        """Return a fact, and note that it was read."""
        self._places.add((shelf, key))
        return self._shelves.get(shelf, _NONE).get(key)

    def derived(self, source: Derived[T], key: str) -> T | None:
        """Return a derived value, and note that it was read, but not what it follows from."""
        self._places.add((source.name, key))
        return self._state.derived(source, key)

    def _facts(self, shelf: str) -> Mapping[str, Fact]:
        self._places.add(shelf)
        return self._shelves.get(shelf, _NONE)

    def _facts_about(self, shelf: str, owner: str) -> Mapping[str, Fact]:
        self._places.add((shelf, f"{owner}/"))
        return self._state._facts_about(shelf, owner)

    def _whole(self) -> Mapping[str, Mapping[str, Fact]]:
        self._places.add(None)
        return self._shelves
