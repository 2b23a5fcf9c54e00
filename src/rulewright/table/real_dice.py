"""Real dice, asked for one roll at a time and by name.

A refused command leaves no trace, so a player could send one again and again with different faces. A name
therefore tells a player nothing of how an earlier roll came out.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rulewright.chance import Dice, GivenDice, NeedsDie, Note
from rulewright.chance.dice import Drawable
from rulewright.kit import Action, Audience, Character
from rulewright.table.command import Command, DetailedRefusal
from rulewright.table.context import CommandContext
from rulewright.table.dice import TableDice

T = TypeVar("T", bound=Hashable)


class RealDice(TableDice):
    """Only the faces that were given. When they run out, it refuses with the name of the next roll."""

    def __init__(self, faces: list[int]) -> None:
        super().__init__(GivenDice(faces))
        self.scene: CommandContext | None = None
        self.roller: Character | None = None
        """Whose roll is under way, if it is one character's."""
        self._given = len(faces)
        self._kind = ""
        self._title = ""
        self._caption = ""
        self._lines_read = 0
        self._names: Counter[str] = Counter()

    def roll(self, sides: int, mark: str | None = None) -> int:
        with self._throwing(f"{mark} die" if mark else ""):
            return super().roll(sides, mark)

    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        follows_marked = bool(self.trace) and not isinstance(last := self.trace[-1], Note) and last.marks
        with self._throwing(f"other {'die' if count == 1 else 'dice'}" if follows_marked else ""):
            return super().pool(count, sides)

    def draw(self, drawable: Drawable[T]) -> T:
        # At a table, what is drawn is an amount, such as damage.
        with self._throwing("how much"):
            return super().draw(drawable)

    def note(self, text: str, *, secret: bool, ruling: str | None = None) -> None:
        super().note(text, secret=secret, ruling=ruling)
        self._read_lines()
        self._consider(text)

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        if not count:
            return super().throw(count, sides, lowest)
        name, missing = self._name_next(), len(self.faces) + count - self._given
        try:
            return super().throw(count, sides, lowest)
        except NeedsDie:
            dice = f"{missing}d{sides}" + ("" if lowest == 1 else f", numbered from {lowest}")
            wanted = {"name": name, "count": missing, "sides": sides, "lowest": lowest}
            raise DetailedRefusal(f"Roll {dice} for “{name}”.", roll=wanted) from None

    @contextmanager
    def _throwing(self, kind: str) -> Iterator[None]:
        outer, self._kind = self._kind, kind or self._kind
        yield
        self._kind = outer

    def _name_next(self) -> str:
        """Return a name for the next throw that no earlier one of this command has had."""
        self._read_lines()
        whose = self.roller and not self._title.startswith(self.roller.name) and f"for {self.roller.name}"
        parts = [part for part in (self._title, self._caption, self._kind, whose) if part]
        name = " · ".join(parts) or "the dice"
        name = name if self._title else name[0].upper() + name[1:]
        self._caption = ""
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name} · roll {self._names[name]}"

    def _read_lines(self) -> None:
        assert self.scene
        for line in self.scene.lines[self._lines_read :]:
            if not line.audience.admits(self.scene.view.seat.id):
                continue
            if line.kind == "title":
                self._title, self._caption = line.text, ""
            elif line.kind == "note":
                self._consider(line.text)
            else:
                self._caption = ""
        self._lines_read = len(self.scene.lines)

    def _consider(self, note: str) -> None:
        """Keep a note that leads up to a roll. It may follow from an outcome, so it is for the referee."""
        assert self.scene
        if self.scene.view.seat.referee and note.endswith((":", "?")):
            self._caption = note.removesuffix(":")


class RealDiceContext(CommandContext):
    """A command that is played with `RealDice`, which it tells whose roll is under way."""

    dice: RealDice

    def play(self, command: Command) -> Action:
        self.dice.scene = self
        return super().play(command)

    @contextmanager
    def rolling(self, *, seen: Audience, known: Audience, secret: Audience) -> Iterator[Dice]:
        # A roll whose working is for those who know one character is that character's.
        self.dice.roller = next((who for who in self.view.characters if who.known == known), None)
        with super().rolling(seen=seen, known=known, secret=secret) as dice:
            yield dice
        self.dice.roller = None
