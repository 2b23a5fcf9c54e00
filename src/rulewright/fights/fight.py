"""A fight for a program to ask about."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, overload

from rulewright.fights.results import Interval, Result, result_of
from rulewright.fights.sides import set_out
from rulewright.kit import REFEREE_SEAT, View
from rulewright.kit.forecast.answering import answer
from rulewright.kit.forecast.question import MARGIN, ask
from rulewright.kit.forecast.sweep import MAX_VALUES, Value, sweep_of, sweepable
from rulewright.kit.registry import find_system
from rulewright.table.script import play


class Fight:
    """Two sides, and how they fight. Make one with `between` or `from_script`. It never changes."""

    def __init__(self, _view: View, _fields: Mapping[str, object]) -> None:
        self._view, self._fields = _view, _fields
        self._sides = ask(_view, _fields).sides

    @classmethod
    def between(cls, game: str, side: Sequence[str], against: Sequence[str]) -> "Fight":
        """Return a fight. Each fighter is a sheet's text, or a ready-made name such as `Orc` or `3 Orc`."""
        return cls(set_out(find_system(game), side, against), {})

    @classmethod
    def from_script(
        cls, script: str, *, side: Sequence[str] = (), against: Sequence[str] = (), seed: int | None = None
    ) -> "Fight":
        """Return the fight where a script of table commands ends. `seed` repeats the script's own rolls."""
        return cls(play(script, seed).view(REFEREE_SEAT), {"side": list(side), "against": list(against)})

    def under(self, rulings: Mapping[str, object] | None = None, *, baseline: str | None = None) -> "Fight":
        """Return the same fight under other rulings, by their ids, or under the rules of a baseline."""
        earlier = self._fields.get("rulings")
        chosen = {**(earlier if isinstance(earlier, dict) else {}), **(rulings or {})}
        return Fight(
            self._view, {**self._fields, "rulings": chosen, **({"baseline": baseline} if baseline else {})}
        )

    def playing(self, play: str = "plain", *, foes: str = "plain") -> "Fight":
        """Return the same fight, with a habit for each side. The first side's may be `best`."""
        return Fight(self._view, {**self._fields, "play": play, "foes_play": foes})

    @property
    def sweepable(self) -> dict[str, Value]:
        """The names that `sweep` takes, each with its present value."""
        return sweepable(self._view, [*self._sides[0], *self._sides[1]])

    def exact(self) -> Result[Fraction]:
        """Return the exact odds, or raise `TooMuchWork` at once if the fight is too large."""
        return result_of(*answer([ask(self._view, {**self._fields, "exact": True})]))

    def simulate(self, *, margin: int = MARGIN, seed: int | None = None) -> Result[Interval]:
        """Return the odds from enough fights to be within `margin` percentage points."""
        return result_of(*answer([ask(self._view, {**self._fields, **_simulated(margin, seed)})]))

    @overload
    def sweep(
        self, name: str, values: Iterable[Value], *, exact: Literal[True], workers: int | None = 1
    ) -> dict[Value, Result[Fraction]]: ...
    @overload
    def sweep(
        self,
        name: str,
        values: Iterable[Value],
        *,
        exact: Literal[False] = False,
        margin: int = MARGIN,
        seed: int | None = None,
        workers: int | None = 1,
    ) -> dict[Value, Result[Interval]]: ...
    def sweep(
        self,
        name: str,
        values: Iterable[Value],
        *,
        exact: bool = False,
        margin: int = MARGIN,
        seed: int | None = None,
        workers: int | None = 1,
    ) -> dict[Value, Result[Any]]:
        """Return the result for each value of a ruling, or of a number such as `Sigrid.hit_points`.

        More `workers` than one are other processes, and None is one for each core.
        """
        fields = {**self._fields, **({"exact": True} if exact else _simulated(margin, seed))}
        sweep = sweep_of(self._view, fields, name, list(islice(values, MAX_VALUES + 1)), beside=False)
        return dict(zip(sweep.values, map(result_of, answer(sweep.questions, workers)), strict=True))


def _simulated(margin: int, seed: int | None) -> dict[str, object]:
    return {"exact": False, "margin": margin, "seed": seed}
