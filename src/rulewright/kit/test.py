"""A test: a rule that needs no table. It is a subcommand, a form and a function in the dice language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.chance import Dice, Distribution, solve
from rulewright.errors import InputError
from rulewright.kit.names import pick
from rulewright.kit.odds import Tone
from rulewright.kit.parameters import Parameters
from rulewright.kit.rulings import Rulings


class Result(NamedTuple):
    """An outcome with figures that programs may want, such as the total that was rolled."""

    outcome: str
    figures: tuple[tuple[str, int], ...] = ()


Traits = Callable[[Any], Mapping[str, Mapping[str, Any]]]
"""From a sheet to what can be tested on it: each name with the arguments that it supplies."""


@dataclass(frozen=True)
class Test:
    name: str
    title: str
    function: Callable[..., str | Result]
    outcomes: Mapping[str, Tone]
    example: Mapping[str, object]
    """Arguments for the help text, which the conformance suite also tries."""
    traits: Traits | None = None

    __test__ = False  # Not one of pytest's.

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters.of(self.function)

    @property
    def help(self) -> str:
        return self.function.__doc__ or self.title

    def roll(self, dice: Dice, rulings: Rulings, arguments: Mapping[str, Any]) -> Result:
        result = self.function(dice, rulings, **arguments)
        return result if isinstance(result, Result) else Result(result)

    def odds(self, rulings: Rulings, arguments: Mapping[str, Any]) -> Distribution[str]:
        return solve(lambda dice: self.roll(dice, rulings, arguments).outcome)

    def from_sheet(self, sheet: Any, using: str) -> tuple[str, Mapping[str, Any]]:
        """The proper name of something on a sheet, and the arguments that it supplies."""
        if self.traits is None:
            raise InputError(f"{self.title} takes nothing from a sheet. Give its numbers.")
        traits = self.traits(sheet)
        name = pick(using, traits, f"ability of {sheet.name}’s")
        return name, traits[name]


def test(
    title: str,
    *,
    outcomes: Mapping[Any, Tone],
    example: Mapping[str, object],
    name: str | None = None,
    traits: Traits | None = None,
) -> Callable[[Callable[..., str | Result]], Test]:
    """Declare `function(dice, rulings, ...)` as a test, whose further arguments are annotated with inputs."""
    return lambda function: Test(name or function.__name__, title, function, outcomes, example, traits)
