"""The verbs that a rule may use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol, TypeVar

from rulewright.chance.distribution import Distribution
from rulewright.chance.trace import Die, Note

T = TypeVar("T", bound=Hashable)
Drawn = TypeVar("Drawn", bound=Hashable, covariant=True)
Item = TypeVar("Item", bound=Hashable)
Rolled = TypeVar("Rolled", bound=Hashable)


class Drawable(Hashable, Protocol[Drawn]):
    """Anything that can roll itself and give its own odds, such as a parsed `10d6`."""

    def roll(self, dice: "TracedDice", /) -> Drawn:
        """Roll it with these dice."""

    def odds(self) -> Distribution[Drawn]:
        """Return the exact odds of each result."""


class Dice(ABC):
    """A rule's only source of chance. Which kind is passed in decides whether it rolls or is solved."""

    veiled = False
    """Someone is watching who may not know the difficulty, so how many dice fall must not depend on it."""

    @abstractmethod
    def roll(self, sides: int, mark: str | None = None) -> int:
        """Roll one die. `mark` sets it apart in the trace."""

    @abstractmethod
    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        """Roll several like dice whose order does not matter, and return them highest first."""

    @abstractmethod
    def draw(self, drawable: Drawable[T]) -> T:
        """Roll something that knows its own odds."""

    @abstractmethod
    def fold(self, step: Callable[["Dice", T, Item], T], items: Iterable[Item], start: T) -> T:
        """Carry a value through one chancy step for each item. Its odds merge after every step."""

    def tally(
        self,
        roll: Callable[["Dice", Item], Rolled],
        items: Iterable[Item],
        merge: Callable[[T, Rolled], T],
        start: T,
        until: Callable[[T], bool] | None = None,
    ) -> T:
        """Roll for each item, and merge each result into a running value. Stop early once `until` holds.

        It is a `fold` whose rolls do not depend on the running value, which makes its odds much quicker.
        """

        def step(dice: Dice, value: T, item: Item) -> T:
            return value if until and until(value) else merge(value, roll(dice, item))

        return self.fold(step, items, start)

    @abstractmethod
    def follow(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        """Apply another rule. `@rule` calls this, so that the odds of each are found only once."""

    @abstractmethod
    def note(self, text: str, *, secret: bool, ruling: str | None = None) -> None:
        """Explain a step. A `secret` note is kept from whoever may not know the difficulty."""


class TracedDice(Dice):
    """Dice that fall one way, and remember how."""

    typed = False
    """Whether the faces come from real dice."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        """Every face so far, in the order rolled: all that a replay needs."""
        self.trace: list[Die | Note] = []

    @abstractmethod
    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        """Get faces and add them to `faces`. The caller adds them to the trace."""

    def finish(self) -> None:
        """Call when the roll is over, for a source to refuse faces that were left over."""

    def roll(self, sides: int, mark: str | None = None) -> int:
        [face] = self.throw(1, sides)
        self.trace.append(Die(sides, face, (mark,) if mark else ()))
        return face

    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        faces = self.throw(count, sides)
        self.trace += [Die(sides, face) for face in faces]
        return tuple(sorted(faces, reverse=True))

    def draw(self, drawable: Drawable[T]) -> T:
        return drawable.roll(self)

    def fold(self, step: Callable[[Dice, T, Item], T], items: Iterable[Item], start: T) -> T:
        for item in items:
            start = step(self, start, item)
        return start

    def follow(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        return function(self, *args, **kwargs)

    def note(self, text: str, *, secret: bool, ruling: str | None = None) -> None:
        self.trace.append(Note(text, secret, ruling))
