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
    """Return the ids of the installed games."""
    return sorted(_entries())


def find_system(name: str) -> System:
    """Return an installed game, loading it if need be."""
    found = _load(pick(name, system_ids(), "game"))
    if isinstance(found, str):
        raise InputError(found)
    return found


def systems() -> list[System]:
    """Return the games that load. One that does not must stop nothing else."""
    return [found for found in map(_load, system_ids()) if isinstance(found, System)]


def failures() -> list[str]:
    """Return what is wrong with each game that does not load."""
    return [found for found in map(_load, system_ids()) if isinstance(found, str)]


@cache
def _load(name: str) -> System | str:
    """The game, or what is wrong with it."""
    entry = _entries()[name]
    try:
        system = entry.load()
    except (Exception, SystemExit) as error:  # It is someone else's code.
        fault = f"{type(error).__name__}: {error}"
    else:
        if isinstance(system, System) and system.id == name and system.tests:
            return system
        fault = f"{entry.value} must be a System with the id {name!r} and at least one test"
    package = entry.dist.name if entry.dist else entry.module
    return f"The game {name} failed to load ({fault}). Upgrade or uninstall the package {package}."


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
