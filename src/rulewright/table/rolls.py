"""Rolling a game's tests at the table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from rulewright.errors import NotAllowed
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    Action,
    By,
    Character,
    Odds,
    Scene,
    Several,
    Switch,
    Test,
    Text,
    View,
)
from rulewright.kit.parameters import Parameters

Rollers = Annotated[tuple[Character, ...], Several("Who", own=True)]
Reason = Annotated[str, Text("What for", longest=200)]
Secret = Annotated[
    bool, Switch("Secret difficulty", help="Players see the dice and the outcome, and no more.")
]


@dataclass(frozen=True)
class Attempt:
    """One character's go at a test."""

    test: Test
    who: Character | None
    arguments: Mapping[str, Any]
    reason: str = ""
    secret: bool = False

    def side(self, *, opposing: bool) -> dict[str, Any]:
        """The roller's own arguments, or those of what they are up against."""
        parameters = self.test.parameters
        return {
            name: it for name, it in self.arguments.items() if parameters[name].input.opposing is opposing
        }

    def odds(self, view: View) -> Odds:
        Parameters.require(self.arguments, self.test.parameters)
        distribution = self.test.odds(view.rulings, self.arguments)
        return Odds.of(self.who.name if self.who else "", distribution, self.test.outcomes)

    def roll(self, scene: Scene) -> None:
        test, who = self.test, self.who
        Parameters.require(self.arguments, test.parameters)
        seen, known = (who.seen, who.known) if who else (EVERYONE, EVERYONE)
        secret = REFEREE if self.secret else known
        scene.write(
            seen, "title", f"{who.name if who else scene.view.seat.name}: {self.reason or test.title}"
        )
        if own := test.parameters.describe(self.side(opposing=False)):
            scene.write(known, "note", own)
        if self.secret:
            scene.write(seen, "note", "The difficulty is secret.")
        with scene.rolling(seen=seen, known=known, secret=secret) as dice:
            outcome = test.roll(dice, scene.rulings, self.arguments).outcome
        scene.conclude(seen, outcome, test.outcomes[outcome])


def attempts(
    view: View,
    test: Test,
    /,
    who: Rollers = (),
    reason: Reason = "",
    secret: Secret = False,
    **fields: object,
) -> Iterator[Attempt]:
    if secret and not view.seat.referee:
        raise NotAllowed("Only the referee may keep a difficulty secret.")
    attempt = Attempt(test, None, test.parameters.read_some(fields), reason, secret)
    return (replace(attempt, who=roller) for roller in who or [None])


def test_action(test: Test) -> Action:
    def roll(scene: Scene, /, **fields: Any) -> None:
        for attempt in attempts(scene.view, test, **fields):
            attempt.roll(scene)

    def odds(view: View, /, **fields: Any) -> list[Odds]:
        return [attempt.odds(view) for attempt in attempts(view, test, **fields)]

    # A test changes nothing, so undo passes over it as it does over `/r`.
    return Action(
        test.name, test.title, roll, Parameters.of(attempts), By.ANYONE, False, rolls=True, odds=odds
    )
