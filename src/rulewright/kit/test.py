"""A test: a rule that needs no table. It is a subcommand, a form and a function in the dice language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import getdoc
from typing import Any, NamedTuple

from rulewright.chance import Dice, Distribution, solve
from rulewright.errors import InputError
from rulewright.kit.attempt import Attempt
from rulewright.kit.names import pick
from rulewright.kit.odds import Odds, Tone
from rulewright.kit.parameters import Parameters
from rulewright.kit.rulings import Rulings
from rulewright.kit.scene import Scene
from rulewright.kit.sheets import Subject
from rulewright.kit.view import View


class Result(NamedTuple):
    """An outcome with figures that programs may want, such as the total that was rolled."""

    outcome: str
    figures: tuple[tuple[str, int], ...] = ()


Traits = Callable[[Subject[Any]], Mapping[str, Mapping[str, Any]]]
"""From a sheet to what can be tested on it: each name with the arguments that it supplies."""
Find = Callable[[Subject[Any], str], tuple[str, Mapping[str, Any]]]
"""From a sheet and a name as it was typed to the proper name and the arguments that it supplies."""
MoreOdds = Callable[[View, Attempt], Sequence[Odds]]
Standing = Callable[[View, Attempt], Mapping[str, Any]]


@dataclass(frozen=True)
class Test:
    name: str
    title: str
    function: Callable[..., str | Result]
    outcomes: Mapping[str, Tone]
    example: Mapping[str, object]
    """Arguments for the help text, which the conformance suite also tries."""
    traits: Traits | None = None
    at_table: Callable[[Scene, Attempt], None] | None = None
    """Replaces `Attempt.roll`, where a roll at the table does more, such as wait for a choice."""
    find: Find | None = None
    """Replaces looking a name up among the `traits`, where a game also takes short or unlisted names."""
    more_odds: MoreOdds | None = None
    """Chances to show beside the plain ones at a table, such as those after spending something."""
    standing: Standing | None = None
    """Arguments that the table knows of the roller just now, such as a penalty for their wounds."""

    __test__ = False  # Not one of pytest's.

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters.of(self.function)

    @property
    def help(self) -> str:
        return getdoc(self.function) or self.title

    def roll(self, dice: Dice, rulings: Rulings, arguments: Mapping[str, Any]) -> Result:
        result = self.function(dice, rulings, **arguments)
        return result if isinstance(result, Result) else Result(result)

    def odds(self, rulings: Rulings, arguments: Mapping[str, Any]) -> Distribution[str]:
        return solve(lambda dice: self.roll(dice, rulings, arguments).outcome)

    def from_sheet(
        self, subject: Subject[Any], using: str, given: Mapping[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        """The proper name of something on a sheet, and the `given` arguments with those that it supplies."""
        if self.traits is None:
            raise InputError(f"{self.title} takes nothing from a sheet. Give its numbers.")
        if self.find:
            name, supplied = self.find(subject, using)
        else:
            traits = self.traits(subject)
            name = pick(using, traits, f"ability of {subject.sheet.name}’s")
            supplied = traits[name]
        if twice := supplied.keys() & given.keys():
            raise InputError(f"The sheet gives the {min(twice)} for {name}. Leave one or the other out.")
        return name, {**given, **supplied}


def test(
    title: str,
    *,
    outcomes: Mapping[Any, Tone],
    example: Mapping[str, object],
    name: str | None = None,
    traits: Traits | None = None,
    at_table: Callable[[Scene, Attempt], None] | None = None,
    find: Find | None = None,
    more_odds: MoreOdds | None = None,
    standing: Standing | None = None,
) -> Callable[[Callable[..., str | Result]], Test]:
    """Declare `function(dice, rulings, ...)` as a test, whose further arguments are annotated with inputs."""
    return lambda function: Test(
        name or function.__name__,
        title,
        function,
        outcomes,
        example,
        traits,
        at_table,
        find,
        more_odds,
        standing,
    )
