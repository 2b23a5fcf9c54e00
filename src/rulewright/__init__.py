"""Write a rule once, and it rolls, explains itself, takes real dice and knows its exact odds."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from rulewright.chance import Distribution, RandomDice
from rulewright.chance.sources import choose_dice
from rulewright.errors import InputError, NotAllowed, TooMuchWork
from rulewright.notation import Expression, NotationError, Roll
from rulewright.notation import parse as _parse

__all__ = [
    "Distribution",
    "Expression",
    "InputError",
    "NotAllowed",
    "NotationError",
    "Roll",
    "TooMuchWork",
    "odds",
    "parse",
    "roll",
]


def parse(text: str, *, names: Mapping[str, int | Fraction] | None = None) -> Expression:
    """Read an expression, in which `names` and the tests of every installed game may be used."""
    return _parse(text, names=names, tests=_find_test)


def roll(
    text: str,
    *,
    names: Mapping[str, int | Fraction] | None = None,
    seed: int | None = None,
    dice: Sequence[int] | None = None,
) -> Roll:
    """Roll an expression with fair dice, repeatable ones for a `seed`, or the faces given as `dice`."""
    source = RandomDice() if dice is None and seed is None else choose_dice(dice, seed)
    result = _parse(text, names=names, tests=_find_test).explain(source)
    if dice is not None:
        source.finish()
        if dice and not source.faces:
            raise InputError("Too many dice: this roll uses none. Remove them.")
    return result


def odds(text: str, *, names: Mapping[str, int | Fraction] | None = None) -> Distribution[int | Fraction]:
    """The exact odds of each total of an expression."""
    return _parse(text, names=names, tests=_find_test).odds()


def _find_test(name: str) -> Callable[..., bool]:
    from rulewright.kit.registry import find_test  # Plain dice load neither the kit nor pydantic.

    return find_test(name)
