"""The way in: text to an expression that rolls and knows its odds."""

from collections.abc import Mapping
from functools import cached_property

from rulewright.chance import Dice, Distribution, TracedDice, solve
from rulewright.notation.operators import Number, simplest
from rulewright.notation.parser import FindTest, read, spelling
from rulewright.notation.roll import Roll
from rulewright.notation.roller import Roller, Scope
from rulewright.notation.writer import canonical

TABLE_BUDGET = 0.3


class _Thrown(TracedDice):
    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self._dice = dice

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        return [self._dice.roll(sides) + lowest - 1 for _ in range(count)]


class Expression:
    """A parsed expression, with its names bound. `str()` gives the canonical form."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def roll(self, dice: TracedDice, /) -> Number:
        return simplest(Roller(self._scope, dice).evaluate(self._scope.formula.root))

    def explain(self, dice: TracedDice, /) -> Roll:
        roller = Roller(self._scope, dice)
        total = simplest(roller.evaluate(self._scope.formula.root))
        return Roll(total, self._scope, dice.trace[:], roller.falls)

    def odds(self, *, budget: float = 30, progress: object = None) -> Distribution[Number]:
        return solve(lambda dice: self.roll(_Thrown(dice)), max_branches=int(budget * 20_000))

    @cached_property
    def _canonical(self) -> str:
        return canonical(self._scope.formula.root)

    def __str__(self) -> str:
        return self._canonical


def parse(
    text: str, *, names: Mapping[str, Number] | None = None, tests: FindTest | None = None
) -> Expression:
    values = {spelling(name): value for name, value in (names or {}).items()}
    return Expression(Scope(read(text, values, tests), values))
