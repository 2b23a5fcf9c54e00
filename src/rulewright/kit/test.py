"""A test, which is a rule that needs no table, and one character's attempt at it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from inspect import getdoc
from typing import Any, NamedTuple

from rulewright.chance import Dice, Distribution, solve
from rulewright.errors import InputError
from rulewright.kit.audience import EVERYONE, REFEREE, Audience
from rulewright.kit.chances import Chance
from rulewright.kit.characters import Character
from rulewright.kit.names import pick_short
from rulewright.kit.odds import Odds, Tone
from rulewright.kit.parameters import Parameters
from rulewright.kit.rulings import Rulings
from rulewright.kit.scene import Scene
from rulewright.kit.view import Subject, View


class Result(NamedTuple):
    """An outcome with figures that programs may want, such as the total that was rolled."""

    outcome: str
    figures: tuple[tuple[str, int], ...] = ()


Traits = Callable[[Subject[Any]], Mapping[str, Mapping[str, Any]]]
"""From a sheet to what can be tested on it: each name with the arguments that it supplies."""
Find = Callable[[Subject[Any], str], tuple[str, Mapping[str, Any]]]
"""From a sheet and a name as it was typed to the proper name and the arguments that it supplies."""
MoreOdds = Callable[[View, "Attempt"], Sequence[Odds]]
Standing = Callable[[View, "Attempt"], Mapping[str, Any]]


@dataclass(frozen=True)
class Test:
    """A rule that is a subcommand, a form and a function in the dice language. Declare one with `test`."""

    name: str
    title: str
    function: Callable[..., str | Result]
    outcomes: Mapping[str, Tone]
    example: Mapping[str, object]
    """Arguments for the help text, which the conformance suite also tries."""
    traits: Traits | None = None
    at_table: Callable[[Scene, "Attempt"], None] | None = None
    """Replaces `Attempt.roll`, where a roll at the table does more, such as wait for a choice."""
    find: Find | None = None
    """Replaces looking a name up among the `traits`, where a game also takes short or unlisted names."""
    more_odds: MoreOdds | None = None
    """Chances to show beside the plain ones at a table, such as those after spending something."""
    standing: Standing | None = None
    """Arguments that the table knows of the roller just now, such as a penalty for their wounds."""
    ending: Callable[[Scene, "Attempt"], str | None] | None = None
    """The `Odds.ending` of an attempt, where `at_table` leaves the outcome to a later action."""
    reflex: bool = False
    """Whether someone who cannot act may still make it, as with a saving throw."""

    __test__ = False  # Not one of pytest's.

    @cached_property
    def parameters(self) -> Parameters:
        """Its arguments that are annotated with inputs."""
        return Parameters.of(self.function)

    @property
    def help(self) -> str:
        """Its docstring, for the command line."""
        return getdoc(self.function) or self.title

    def roll(self, dice: Dice, rulings: Rulings, arguments: Mapping[str, Any]) -> Result:
        """Roll it, with arguments that have been read."""
        result = self.function(dice, rulings, **arguments)
        return result if isinstance(result, Result) else Result(result)

    def odds(self, rulings: Rulings, arguments: Mapping[str, Any]) -> Distribution[str]:
        """Return the exact odds of each outcome."""
        return solve(lambda dice: self.roll(dice, rulings, arguments).outcome)

    def from_sheet(
        self, subject: Subject[Any], using: str, given: Mapping[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        """Return the proper name of something on a sheet, and `given` with the arguments it supplies."""
        if self.traits is None:
            raise InputError(f"{self.title} takes nothing from a sheet. Give its numbers.")
        if self.find:
            name, supplied = self.find(subject, using)
        else:
            traits = self.traits(subject)
            name = pick_short(using, traits, f"ability of {subject.sheet.name}’s")
            supplied = traits[name]
        if twice := supplied.keys() & given.keys():
            raise InputError(f"The sheet gives the {min(twice)} for {name}. Leave one or the other out.")
        return name, {**given, **supplied}


class Shown(StrEnum):
    """Who is shown a roll."""

    OPENLY = "openly"
    PRIVATELY = "privately"
    """To the roller and the referee."""
    BLIND = "blind"
    """To the referee alone."""


class Witnesses(NamedTuple):
    """The three audiences of a roll."""

    seen: Audience
    """Those who see the dice and the outcome."""
    known: Audience
    """Those who see the roller's own numbers."""
    secret: Audience
    """Those who see what the roller is up against."""


@dataclass(frozen=True)
class Attempt:
    """One character's go at a test, at a table."""

    test: Test
    who: Character | None
    arguments: Mapping[str, Any]
    reason: str = ""
    secret: bool = False
    using: str = ""
    """What on the character's sheet supplied the arguments, if anything did."""
    shown: Shown = Shown.OPENLY

    @property
    def purpose(self) -> str:
        """What it is for, as the log gives it."""
        if self.reason and self.using:
            return f"{self.reason} ({self.using})"
        return self.reason or self.using or self.test.title

    def side(self, *, opposing: bool) -> dict[str, Any]:
        """Return the roller's own arguments, or those of what they are up against."""
        inputs = {parameter.name: parameter.input for parameter in self.test.parameters}
        return {name: value for name, value in self.arguments.items() if inputs[name].opposing is opposing}

    def situated(self, view: View) -> "Attempt":
        """Return the attempt with what the table knows of the roller just now."""
        known = self.test.standing(view, self) if self.test.standing and self.who else {}
        return replace(self, arguments={**self.arguments, **known})

    def odds(self, view: View) -> Odds:
        """Return the chance of each outcome, as things stand in this view."""
        test = self.test
        Parameters.require(self.arguments, test.parameters)
        arguments = (test.function, view.rulings, *self.situated(view).arguments.items())
        chance = Chance(self.who.name if self.who else "", test.outcomes, _outcome, arguments)
        return chance.odds(lambda scene: (test.ending or _first_decision)(scene, self))

    def chances(self, view: View) -> list[Odds]:
        """Return its odds, and then any others that the game shows beside them."""
        return [self.odds(view), *(self.test.more_odds(view, self) if self.test.more_odds else ())]

    def make(self, scene: Scene) -> None:
        """Roll it in the game's own way, if it has one. A blind roller has nothing to decide."""
        Parameters.require(self.arguments, self.test.parameters)
        if self.who and not (self.test.reflex or scene.view.seat.referee):
            scene.require_able(self.who)
        attempt = self.situated(scene.view)
        if self.test.at_table and self.shown is not Shown.BLIND:
            self.test.at_table(scene, attempt)
        else:
            attempt.roll(scene)

    def witnesses(self, scene: Scene) -> Witnesses:
        """Return who sees what of it."""
        seen, known = (self.who.seen, self.who.known) if self.who else (EVERYONE, EVERYONE)
        if self.shown is Shown.PRIVATELY:
            seen = known = self.who.played if self.who else REFEREE | Audience.seat(scene.view.seat.id)
        if self.shown is Shown.BLIND:
            seen = known = REFEREE
        return Witnesses(seen, known, REFEREE if self.secret else known)

    def introduce(self, scene: Scene) -> Witnesses:
        """Write the lines that come before the dice."""
        witnesses = self.witnesses(scene)
        title = f"{self.who.name if self.who else scene.view.seat.name}: {self.purpose}"
        blind = self.shown is Shown.BLIND
        told = REFEREE | Audience.seat(scene.view.seat.id) if blind else witnesses.seen
        if self.who:
            scene.announce(self.who, told, title)
        else:
            scene.write(told, "title", title)
        if blind:
            scene.write(told, "note", "A blind roll: only the referee sees it.")
        if own := self.test.parameters.describe(self.side(opposing=False)):
            scene.write(witnesses.known, "note", own)
        if self.secret:
            scene.write(witnesses.seen, "note", "The difficulty is secret.")
        return witnesses

    def roll(self, scene: Scene) -> str:
        """Roll it in the plain way, log the outcome, and return the one that stands."""
        seen, known, secret = self.introduce(scene)
        with scene.rolling(seen=seen, known=known, secret=secret) as dice:
            # Whether typed dice are too few must not tell a blind roller anything either.
            dice.veiled |= self.shown is Shown.BLIND
            outcome = self.test.roll(dice, scene.rulings, self.arguments).outcome
        return scene.decide(seen, outcome, self.test.outcomes)


def _outcome(
    dice: Dice, function: Callable[..., str | Result], rulings: Rulings, *arguments: tuple[str, Any]
) -> str:
    result = function(dice, rulings, **dict(arguments))
    return result.outcome if isinstance(result, Result) else result


def _first_decision(scene: Scene, attempt: Attempt) -> str:
    return scene.decisions[0].outcome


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
    ending: Callable[[Scene, Attempt], str | None] | None = None,
    reflex: bool = False,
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
        ending,
        reflex,
    )
