"""`@rule`: a pure function of dice that also knows its odds."""

from collections.abc import Callable, Hashable
from functools import update_wrapper
from typing import Concatenate, Generic, ParamSpec, TypeVar

from rulewright.chance.dice import Dice
from rulewright.chance.distribution import Distribution
from rulewright.chance.solver import solve

P = ParamSpec("P")
T = TypeVar("T", bound=Hashable)


class Rule(Generic[P, T]):
    """Call it with dice to roll it, or ask for its `odds`."""

    def __init__(self, function: Callable[Concatenate[Dice, P], T]) -> None:
        self._function = function
        update_wrapper(self, function)

    def __call__(self, dice: Dice, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return dice.follow(self._function, *args, **kwargs)

    def odds(self, /, *args: P.args, **kwargs: P.kwargs) -> Distribution[T]:
        """The exact odds of each result."""
        return solve(lambda dice: self._function(dice, *args, **kwargs))


def rule(function: Callable[Concatenate[Dice, P], T]) -> Rule[P, T]:
    """Declare a rule. Its arguments and result must be hashable, so that equal cases can merge."""
    return Rule(function)
