"""Finds games through the `rulewright.systems` entry point, and loads one only when it is named."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from numbers import Rational

from rulewright.chance import Dice
from rulewright.errors import InputError
from rulewright.kit.names import pick
from rulewright.kit.rulings import Rulings
from rulewright.kit.system import System


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="rulewright.systems")}


def system_ids() -> list[str]:
    return sorted(_entries())


def find_system(name: str) -> System:
    system: System = _entries()[pick(name, system_ids(), "game")].load()
    return system


def find_test(name: str) -> Callable[..., bool]:
    """`timelord.test` as a function for the dice language: dice and numbers in, success out."""
    game, _, test_name = name.partition(".")
    test = find_system(game).test(test_name)
    names = [parameter.name for parameter in test.parameters]
    fewest = sum(parameter.required for parameter in test.parameters)

    def succeeds(dice: Dice, *numbers: Rational) -> bool:
        if not fewest <= len(numbers) <= len(names):
            raise InputError(f"Write it as {name}({', '.join(names[:fewest])}).")
        arguments = test.parameters.read(dict(zip(names, numbers, strict=False)))
        return test.outcomes[test.roll(dice, Rulings(), arguments).outcome].success

    return succeeds
