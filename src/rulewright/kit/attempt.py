"""One character's go at a test, at a table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.kit.audience import EVERYONE, REFEREE, Audience
from rulewright.kit.characters import Character
from rulewright.kit.odds import Odds
from rulewright.kit.parameters import Parameters
from rulewright.kit.scene import Scene
from rulewright.kit.view import View

if TYPE_CHECKING:
    from rulewright.kit.test import Test


class Shown(StrEnum):
    OPENLY = "openly"
    PRIVATELY = "privately"
    """To the roller and the referee."""
    BLIND = "blind"
    """To the referee alone."""


class Witnesses(NamedTuple):
    seen: Audience
    """Those who see the dice and the outcome."""
    known: Audience
    """Those who see the roller's own numbers."""
    secret: Audience
    """Those who see what the roller is up against."""


@dataclass(frozen=True)
class Attempt:
    test: "Test"
    who: Character | None
    arguments: Mapping[str, Any]
    reason: str = ""
    secret: bool = False
    using: str = ""
    """What on the character's sheet supplied the arguments, if anything did."""
    shown: Shown = Shown.OPENLY

    @property
    def purpose(self) -> str:
        if self.reason and self.using:
            return f"{self.reason} ({self.using})"
        return self.reason or self.using or self.test.title

    def side(self, *, opposing: bool) -> dict[str, Any]:
        """The roller's own arguments, or those of what they are up against."""
        inputs = {parameter.name: parameter.input for parameter in self.test.parameters}
        return {name: value for name, value in self.arguments.items() if inputs[name].opposing is opposing}

    def situated(self, view: View) -> "Attempt":
        """With what the table knows of the roller just now."""
        known = self.test.standing(view, self) if self.test.standing and self.who else {}
        return replace(self, arguments={**self.arguments, **known})

    def odds(self, view: View) -> Odds:
        Parameters.require(self.arguments, self.test.parameters)
        distribution = self.test.odds(view.rulings, self.situated(view).arguments)
        return Odds.of(self.who.name if self.who else "", distribution, self.test.outcomes)

    def chances(self, view: View) -> list[Odds]:
        """Its odds, and then any others that the game shows beside them."""
        return [self.odds(view), *(self.test.more_odds(view, self) if self.test.more_odds else ())]

    def make(self, scene: Scene) -> None:
        """Roll it in the game's own way, if it has one. A blind roller has nothing to decide."""
        Parameters.require(self.arguments, self.test.parameters)
        attempt = self.situated(scene.view)
        if self.test.at_table and self.shown is not Shown.BLIND:
            self.test.at_table(scene, attempt)
        else:
            attempt.roll(scene)

    def witnesses(self, scene: Scene) -> Witnesses:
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
        if self.shown is Shown.BLIND:
            sender = Audience.seat(scene.view.seat.id)
            scene.write(REFEREE | sender, "title", title)
            scene.write(REFEREE | sender, "note", "A blind roll: only the referee sees it.")
        else:
            scene.write(witnesses.seen, "title", title)
        if own := self.test.parameters.describe(self.side(opposing=False)):
            scene.write(witnesses.known, "note", own)
        if self.secret:
            scene.write(witnesses.seen, "note", "The difficulty is secret.")
        return witnesses

    def roll(self, scene: Scene) -> str:
        """The plain way: roll, and log the outcome."""
        seen, known, secret = self.introduce(scene)
        with scene.rolling(seen=seen, known=known, secret=secret) as dice:
            # Whether typed dice are too few must not tell a blind roller anything either.
            dice.veiled |= self.shown is Shown.BLIND
            outcome = self.test.roll(dice, scene.rulings, self.arguments).outcome
        return scene.decide(seen, outcome, self.test.outcomes)
