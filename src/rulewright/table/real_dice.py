"""Real dice, asked for one roll at a time and by name.

A refused command leaves no trace, so a player could send one again and again with different faces. A name
therefore tells a player nothing of how an earlier roll came out.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import TypeVar

from rulewright.chance import Dice, GivenDice, NeedsDie, Note
from rulewright.chance.dice import Drawable
from rulewright.errors import InputError
from rulewright.kit import Action, Audience, Character
from rulewright.table.command import Command, DetailedRefusal
from rulewright.table.context import CommandContext
from rulewright.table.dice import TableDice

T = TypeVar("T", bound=Hashable)


_MOST_TRIED = 6
"""The sides of the largest die whose every face is tried, to see if it is the first of a pair."""
_AMOUNT = "how much"


@dataclass(frozen=True)
class Roll:
    """The dice that are wanted next."""

    name: str
    count: int
    sides: int
    lowest: int


class RollWanted(DetailedRefusal):
    """The faces that were given have run out."""

    def __init__(self, roll: Roll) -> None:
        numbered = "" if roll.lowest == 1 else f", numbered from {roll.lowest},"
        super().__init__(f"Roll {roll.count}d{roll.sides}{numbered} for “{roll.name}”.", roll=asdict(roll))
        self.roll = roll


class RealDice(TableDice):
    """Only the faces that were given. When they run out, it refuses with the name of the next roll."""

    def __init__(self, faces: list[int]) -> None:
        super().__init__(GivenDice(faces))
        self.scene: CommandContext | None = None
        self.roller: Character | None = None
        """Whose roll is under way, if it is one character's."""
        self.given = faces
        self._kind = ""
        self._title = ""
        self._caption = ""
        self._lines_read = 0
        self._names: Counter[str] = Counter()
        self._name = ""
        self._last_single: tuple[int, str | None, int] | None = None
        """The latest die's sides and mark, and the lines so far, if it fell alone with no note since."""
        self._goes_on = False

    def roll(self, sides: int, mark: str | None = None) -> int:
        assert self.scene
        # Like dice that a rule rolls one by one, with nothing written between them, are one roll.
        single = (sides, mark, len(self.scene.lines))
        self._goes_on = single == self._last_single and sides <= _MOST_TRIED
        with self._throwing(f"{mark} die" if mark else ""):
            face = super().roll(sides, mark)
        self._last_single, self._goes_on = single, False
        return face

    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        follows_marked = bool(self.trace) and not isinstance(last := self.trace[-1], Note) and last.marks
        with self._throwing(f"other {'die' if count == 1 else 'dice'}" if follows_marked else ""):
            return super().pool(count, sides)

    def draw(self, drawable: Drawable[T]) -> T:
        # At a table, what is drawn is an amount, such as damage.
        with self._throwing(_AMOUNT):
            return super().draw(drawable)

    def note(self, text: str, *, secret: bool, ruling: str | None = None) -> None:
        super().note(text, secret=secret, ruling=ruling)
        self._last_single = None
        self._read_lines()
        self._consider(text)

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        self._last_single = None
        if count and not self._goes_on:
            self._name = self._name_next()
        try:
            return super().throw(count, sides, lowest)
        except NeedsDie:
            missing = len(self.faces) + count - len(self.given)
            raise RollWanted(Roll(self._name, missing, sides, lowest)) from None

    @contextmanager
    def _throwing(self, kind: str) -> Iterator[None]:
        outer, self._kind = self._kind, kind or self._kind
        yield
        self._kind = outer

    def _name_next(self) -> str:
        """Return a name for the next throw that no earlier one of this command has had."""
        self._read_lines()
        whose = self.roller and not self._title.startswith(self.roller.name) and f"for {self.roller.name}"
        # A command that opens with an amount has a title that says what it is.
        needs_no_more = self._title and self._kind == _AMOUNT and not self._names
        details = () if needs_no_more else (self._kind, whose)
        parts = [part for part in (self._title, self._caption, *details) if part]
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
        try:
            return self._play_once(command)
        except RollWanted as wanted:
            if self._begins_a_pair(command, wanted.roll):
                raise RollWanted(replace(wanted.roll, count=2)) from None
            raise

    def _play_once(self, command: Command) -> Action:
        self.dice.scene = self
        return super().play(command)

    def _begins_a_pair(self, command: Command, roll: Roll) -> bool:
        """Return whether the same roll wants another die, however this one falls."""
        if roll.count > 1 or roll.sides > _MOST_TRIED:
            return False
        faces = range(roll.lowest, roll.lowest + roll.sides)
        return all(self._wanted_after(command, face) == roll for face in faces)

    def _wanted_after(self, command: Command, face: int) -> Roll | None:
        dice = RealDice([*self.dice.given, face])
        trial = RealDiceContext(
            self._before, self.view, dice, self.event, log=self.log, world=self.world, actions=self.actions
        )
        try:
            trial._play_once(command)
        except InputError as refusal:
            return refusal.roll if isinstance(refusal, RollWanted) else None
        return None

    @contextmanager
    def rolling(self, *, seen: Audience, known: Audience, secret: Audience) -> Iterator[Dice]:
        # A roll whose working is for those who know one character is that character's.
        self.dice.roller = next((who for who in self.view.characters if who.known == known), None)
        with super().rolling(seen=seen, known=known, secret=secret) as dice:
            yield dice
        self.dice.roller = None
