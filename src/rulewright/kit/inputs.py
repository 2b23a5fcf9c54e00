"""The kinds of value that an action takes. Each reads itself from JSON, a form or a command line."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from rulewright.errors import InputError, NotAllowed
from rulewright.kit.characters import Character
from rulewright.kit.names import fold, listed, printable, quoted, suggest
from rulewright.kit.view import View

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Input(ABC, Generic[T]):
    """A kind of value, with the label that a form gives it."""

    label: str
    _: KW_ONLY
    help: str = ""
    opposing: bool = False
    """It is part of what the roller is up against, so the referee sets it and may keep it secret."""
    rare: bool = False
    """A form folds it away."""
    common: tuple[int | str, ...] = ()
    """The values that are offered with one tap each, when a move needs it."""
    reference: str = ""
    """The id of a panel that says what its values mean. A button beside them opens it."""

    widget: ClassVar[str]

    @abstractmethod
    def read(self, value: object, view: View | None) -> T:
        """Return a value as this kind, or raise an error that says what is wanted."""

    def describe(self, value: T) -> str:
        """Return a value with its label, for the log."""
        return f"{self.label} {value}"

    @property
    def accepts(self) -> str:
        """What may be typed, in words."""
        return "text"

    def refusal(self, value: object, wanted: str) -> InputError:
        """Return the error for a value that is not what is wanted."""
        return InputError(f"{self.label} must be {wanted}, not {quoted(value)}.")


@dataclass(frozen=True, eq=False)
class Number(Input[Any]):
    """A whole number in a range, or one of the book's names for one."""

    least: int
    most: int
    names: Mapping[str, int | str] = field(default_factory=dict)

    widget = "number"

    @property
    def accepts(self) -> str:
        numbers = f"a whole number from {self.least} to {self.most}"
        return f"{numbers} or a name ({', '.join(self.names)})" if self.names else numbers

    def read(self, value: object, view: View | None) -> Any:
        for name, named in self.names.items():
            if isinstance(value, str) and fold(value) == fold(name):
                return named
        number = whole_number(value)
        if number is not None and self.least <= number <= self.most:
            return number
        raise self.refusal(value, self.accepts)


class Assumed(int):
    """The default of a number that an action may find elsewhere, as it does a range on a plan."""


def whole_number(value: object) -> int | None:
    """Return the integer that a value spells, if it spells one."""
    text = str(value).replace("−", "-").strip()
    match = re.fullmatch(r"([+-]?)\s*([0-9]{1,18})(\.0+)?", text)
    return int(match[1] + match[2]) if match else None


@dataclass(frozen=True, eq=False)
class Switch(Input[bool]):
    """On or off."""

    widget = "switch"

    @property
    def accepts(self) -> str:
        return "on or off"

    def read(self, value: object, view: View | None) -> bool:
        word = fold(str(value))
        if word in ("true", "yes", "on", "1"):
            return True
        if word in ("false", "no", "off", "0"):
            return False
        raise self.refusal(value, self.accepts)

    def describe(self, value: bool) -> str:
        return f"{self.label}: {'on' if value else 'off'}"


@dataclass(frozen=True, eq=False)
class Text(Input[str]):
    """Words, on one line unless `lines` is set."""

    longest: int = 80
    lines: bool = False
    suggestions: Callable[[View], list[str]] | None = None
    menu: bool = False
    """Whether a form offers the suggestions and nothing else."""
    upload: bool = False
    """Whether a form offers to fill it from a file."""
    groups: Callable[[View], Mapping[str, Mapping[str, str]]] | None = None
    """For a menu with headings: under each, its suggestions and their wording."""

    widget = "text"

    def read(self, value: object, view: View | None) -> str:
        if not isinstance(value, str):
            raise self.refusal(value, "text")
        if len(value) > self.longest:
            raise InputError(f"{self.label} is too long: keep it to {self.longest:,} characters.")
        text = printable(value)
        return re.sub(r"\r\n?", "\n", text).rstrip() if self.lines else " ".join(text.split())


@dataclass(frozen=True, eq=False)
class Choice(Input[T]):
    """One of a few values, each with its wording."""

    options: Mapping[T, str]

    widget = "choice"

    @property
    def accepts(self) -> str:
        return " or ".join(map(str, self.options))

    def read(self, value: object, view: View | None) -> T:
        for option, wording in self.options.items():
            if fold(str(value)) in (fold(str(option)), fold(wording)):
                return option
        hint = suggest(str(value), map(str, self.options))
        raise InputError(f"{self.label} cannot be {quoted(value)}. {hint}")

    def describe(self, value: T) -> str:
        return f"{self.label}: {self.options[value]}"


@dataclass(frozen=True, eq=False)
class Who(Input[Character]):
    """A character, by name or id."""

    own: bool
    """Whether the sender must be able to act for it."""

    widget = "who"

    def read(self, value: object, view: View | None) -> Character:
        if view is None or not isinstance(value, str):
            raise self.refusal(value, "the name of a character at the table")
        character = view.character(value)
        if self.own and not view.controls(character):
            raise NotAllowed(f"You do not play {character.name}. Claim the character, or ask the referee.")
        return character


@dataclass(frozen=True, eq=False)
class Several(Input[tuple[Character, ...]]):
    """One character or a list of them."""

    own: bool

    widget = "several"

    def read(self, value: object, view: View | None) -> tuple[Character, ...]:
        one = Who(self.label, self.own)
        names = value if isinstance(value, list) else [value]
        if len(names) > 1000:
            raise self.refusal(len(names), "at most 1,000 characters")
        return tuple(dict.fromkeys(one.read(name, view) for name in names))

    def describe(self, value: tuple[Character, ...]) -> str:
        return listed(character.name for character in value)


@dataclass(frozen=True, eq=False)
class File(Input[Path]):
    """A path, for a tool. A table never takes one."""

    widget = "none"

    def read(self, value: object, view: View | None) -> Path:
        if view is not None:
            raise NotAllowed("A table opens no file by its path. Paste the text instead.")
        return Path(str(value))


@dataclass(frozen=True, eq=False)
class Deferred(Input[object]):
    """Any JSON, which the action reads once it knows what to expect. No default form shows it."""

    widget = "none"

    def read(self, value: object, view: View | None) -> object:
        return value
