"""What an action really does, found by playing it with every fall of the dice."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from pydantic_core import to_json

from rulewright.chance import Dice, Drawable, TracedDice, solve
from rulewright.chance.dice import Item, T
from rulewright.errors import TooMuchWork
from rulewright.kit import REFEREE_SEAT, Odds, Scene, State, View
from rulewright.kit.characters import Seat
from rulewright.kit.scene import Decision
from rulewright.kit.state import Change
from rulewright.table import Table
from rulewright.table.command import Command
from rulewright.table.context import understand

MAX_PLAYS = 20_000
"""Times that an action, or a step of its ending, is played for one set of odds."""

_REFEREE = Seat(REFEREE_SEAT, "Referee")


class _SolvedDice(TracedDice):
    """The solver's dice, in the form that a scene takes."""

    def __init__(self, solver: Dice) -> None:
        super().__init__()
        self._solver = solver

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        faces = [lowest - 1 + self._solver.roll(sides) for _ in range(count)]
        self.faces += faces
        return faces

    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        return self._solver.pool(count, sides)

    def draw(self, drawable: Drawable[T]) -> T:
        return self._solver.draw(drawable)

    def fold(self, step: Callable[[Dice, T, Item], T], items: Iterable[Item], start: T) -> T:
        return self._solver.fold(step, items, start)

    def follow(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        return self._solver.follow(function, *args, **kwargs)


class _Ending(Scene):
    """The referee's scene for an ending. It plays several actions, so its view keeps up with its state."""

    _view: View
    _viewed: State

    @property
    def view(self) -> View:
        if self._viewed is not self.state:
            self.view = View(self._view.system, self.state, _REFEREE)
        return self._view

    @view.setter
    def view(self, view: View) -> None:
        self._view, self._viewed = view, self.state


@dataclass(frozen=True)
class _Position:
    """Where play has got to. Two with the same `key` go on alike, and so are merged."""

    key: bytes
    changes: tuple[Change, ...] = field(compare=False)
    outcomes: Mapping[str, str] = field(compare=False)
    decisions: tuple[Decision, ...] = field(compare=False)


class Enumeration:
    """One command, played on what its sender knows, which is all that their odds may rest on."""

    def __init__(
        self, table: Table, seat: str, command: Mapping[str, Any], max_plays: int = MAX_PLAYS
    ) -> None:
        self._view = table.view(seat)
        self._action, self._arguments = understand(table.actions, self._view, Command.read(dict(command)))
        self._max_plays = max_plays
        self._plays = 0
        self._played: dict[_Position, Fraction] = {}
        self._too_large: TooMuchWork | None = None

    def outcomes(self, odds: Odds) -> dict[str, Fraction]:
        """Return the chance of each outcome in play. Raises `TooMuchWork` if there are too many cases."""
        self._plays = 0
        if self._too_large:
            raise self._too_large
        try:
            self._played = self._played or solve(self._play).chances()
        except TooMuchWork as error:
            self._too_large = error  # It would be just as large for each of the command's other odds.
            raise
        ended: defaultdict[str, Fraction] = defaultdict(Fraction)
        positions, number = self._played, 0
        while positions:
            following: defaultdict[_Position, Fraction] = defaultdict(Fraction)
            for position, chance in positions.items():
                for result, share in self._step(odds, position, number).items():
                    if isinstance(result, _Position):
                        following[result] += chance * share
                    else:
                        ended[result] += chance * share
            positions, number = following, number + 1
        return dict(ended)

    def _play(self, dice: Dice) -> _Position:
        self._count_play()
        scene = Scene(self._view.state, self._view, _SolvedDice(dice), "action", "")
        self._action.function(scene, **self._arguments)
        return self._position(scene, ())

    def _step(self, odds: Odds, position: _Position, number: int) -> dict[_Position | str, Fraction]:
        ending = odds.ending
        if ending is None:
            return {position.outcomes.get(odds.label, "not rolled"): Fraction(1)}
        state = self._view.state.after(position.changes)
        view = View(self._view.system, state, _REFEREE)

        def play(dice: Dice) -> _Position | str:
            self._count_play()
            scene = _Ending(state, view, _SolvedDice(dice), f"ending {number}", "")
            scene.outcomes, scene.decisions = dict(position.outcomes), list(position.decisions)
            outcome = ending(scene)
            return self._position(scene, position.changes) if outcome is None else str(outcome)

        return solve(play).chances()

    def _position(self, scene: Scene, earlier: Iterable[Change]) -> _Position:
        start = self._view.state
        places = sorted({(change.shelf, change.key) for change in (*earlier, *scene.changes)})
        changes = (Change(*place, start.fact(*place), scene.state.fact(*place)) for place in places)
        standing = tuple(change for change in changes if change.before != change.after)
        # Only the first decision is kept: a test's own. The later ones would keep equal states apart.
        decisions = tuple(scene.decisions[:1])
        facts = [(each.shelf, each.key, each.after and each.after.value) for each in standing]
        key = to_json([facts, scene.outcomes, [each.outcome for each in decisions]])
        return _Position(key, standing, scene.outcomes, decisions)

    def _count_play(self) -> None:
        self._plays += 1
        if self._plays > self._max_plays:
            raise TooMuchWork(f"Playing this out takes over {self._max_plays:,} cases.")

    def check(self, odds: Odds) -> None:
        """Assert that these odds are what play gives."""
        shown, played = {bar.outcome: bar.chance for bar in odds.bars}, self.outcomes(odds)
        assert shown == played, f"“{odds.label}” is not what {self._action.name} does with {self._arguments}"
