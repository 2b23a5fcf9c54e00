"""A scene with no audience and no log, for a tactic that plays by a table's actions."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager, nullcontext
from itertools import count
from random import Random
from types import GeneratorType
from typing import Any, TypeVar

from rulewright.chance import Dice, TracedDice
from rulewright.kit.audience import EVERYONE, Audience
from rulewright.kit.lines import Kind
from rulewright.kit.odds import Tone
from rulewright.kit.rulings import Ruling
from rulewright.kit.scene import Outcome, Scene
from rulewright.kit.state import Fact, Shelf, State
from rulewright.kit.view import View

T = TypeVar("T")


class QuickDice(TracedDice):
    """Seeded dice that keep no record of how they fell."""

    def __init__(self) -> None:
        super().__init__()
        self.source = Random()

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return [lowest + int(self.source.random() * sides) for _ in range(count)]

    def roll(self, sides: int, mark: str | None = None) -> int:
        return 1 + int(self.source.random() * sides)

    def pool(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(sorted(self.throw(count, sides), reverse=True))

    def note(self, text: str, *, secret: bool, ruling: str | None = None) -> None:
        pass


class _Shelves(dict[Shelf[Any], dict[str, Any]]):
    """Each shelf's values, decoded once from the state that every fight starts from."""

    def __init__(self, start: State) -> None:
        self._start = start
        self._decoded: dict[Shelf[Any], dict[str, Any]] = {}

    def __missing__(self, shelf: Shelf[Any]) -> dict[str, Any]:
        if shelf not in self._decoded:
            self._decoded[shelf] = self._start.all(shelf)
        self[shelf] = dict(self._decoded[shelf])
        return self[shelf]


class _MutableState(State):
    """A state that is changed in place, and holds its values as they are and not as JSON."""

    def __init__(self, start: State) -> None:
        super().__init__()
        self.values = _Shelves(start)

    def get(self, shelf: Shelf[T], key: str = "") -> T | None:
        return self.values[shelf].get(key)

    def all(self, shelf: Shelf[T]) -> dict[str, T]:
        return self.values[shelf].copy()

    def about(self, shelf: Shelf[T], owner: str) -> dict[str, T]:
        return {key: value for key, value in self.values[shelf].items() if key.partition("/")[0] == owner}

    def fact(self, shelf: str, key: str) -> Fact | None:
        """For its audience. An action has always read the value first, so its shelf is open."""
        held = (it for it, values in self.values.items() if it.name == shelf and key in values)
        return next((Fact(it.dump(self.values[it][key]), EVERYONE) for it in held), None)


class _LiveView(View):
    """A view whose state changes under it, so that nothing worked out from it can be kept."""

    def once(self, function: Callable[..., Any], *arguments: Hashable) -> Any:
        result = function(self, *arguments)
        return list(result) if isinstance(result, GeneratorType) else result


class Rehearsal(Scene):
    """One scene for a whole fight, sent by the referee. Its view is never behind its state."""

    def __init__(self, view: View) -> None:
        state, self._dice = _MutableState(view.state), QuickDice()
        live = _LiveView(view.system, view.state, view.seat)
        live.state = state
        super().__init__(state, live, self._dice, "rehearsal", "")
        self._values = state.values
        self._rolling = nullcontext(self._dice)

    def restart(self, seed: str) -> None:
        """Go back to the state at the start, with the dice seeded afresh."""
        self._values.clear()
        self._dice.trace.clear()
        self._dice.source.seed(seed)
        self._ids = (str(number) for number in count())

    def put(self, shelf: Shelf[T], key: str, value: T, audience: Audience) -> None:
        self._values[shelf][key] = value

    def drop(self, shelf: Shelf[Any], key: str) -> None:
        self._values[shelf].pop(key, None)

    def settle(self, audience: Audience) -> Audience:
        return EVERYONE

    def among(self, *audiences: Audience) -> Audience:
        return EVERYONE

    def rolling(  # type: ignore[override]
        self, *, seen: Audience, known: Audience, secret: Audience
    ) -> AbstractContextManager[Dice]:
        return self._rolling

    def decide(
        self,
        audience: Audience,
        outcome: Outcome,
        tones: Mapping[Outcome, Tone],
        texts: Mapping[Outcome, str] | None = None,
    ) -> Outcome:
        return outcome

    def overrule(self, outcome: str, options: tuple[str, ...]) -> str:
        return outcome

    def write(self, audience: Audience, kind: Kind, text: str, **details: Any) -> None:
        pass

    def tell(
        self, audience: Audience, text: str, ruling: Ruling | None = None, *, brief: str | None = None
    ) -> None:
        pass

    def conclude(self, audience: Audience, outcome: str, tone: Tone, text: str | None = None) -> None:
        pass
