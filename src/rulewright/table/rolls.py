"""Rolling a game's tests at the table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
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
from rulewright.kit.parameters import Incomplete, Parameters

Rollers = Annotated[tuple[Character, ...], Several("Who", own=True)]
Reason = Annotated[str, Text("What for", longest=200)]
Using = Annotated[str | None, Text("Using", help="From the sheet, in place of its numbers.")]
Compare = Annotated[bool, Switch("Who in the party can do this?")]
"""It widens the odds to the whole party, and has no bearing on who rolls."""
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
    using: Using = None,
    compare: Compare = False,
    **fields: object,
) -> Iterator[Attempt]:
    if secret and not view.seat.referee:
        raise NotAllowed("Only the referee may keep a difficulty secret.")
    attempt = Attempt(test, None, test.parameters.read_some(fields), reason, secret)
    return (_for(view, roller, attempt, using) for roller in who or [None])


def _for(view: View, who: Character | None, attempt: Attempt, using: str | None) -> Attempt:
    if not using:
        return replace(attempt, who=who)
    if who is None:
        raise Incomplete(f"Say whose {using} to use.")
    subject = view.subject(who)
    if subject is None:
        raise InputError(f"{who.name} has no sheet. Give the numbers instead.")
    name, arguments = attempt.test.from_sheet(subject, using, attempt.arguments)
    return replace(
        attempt, who=who, arguments=arguments, reason=f"{attempt.reason} ({name})" if attempt.reason else name
    )


def traits(view: View, test: Test) -> list[str]:
    """The names that a form offers for `using`."""
    subjects = filter(None, map(view.subject, view.own))
    return list(dict.fromkeys(name for it in subjects for name in test.traits(it))) if test.traits else []


def test_action(test: Test) -> Action:
    def roll(scene: Scene, /, **fields: Any) -> None:
        for attempt in attempts(scene.view, test, **fields):
            attempt.roll(scene)

    def odds(view: View, /, **fields: Any) -> list[Odds]:
        if fields.get("compare"):
            fields["who"] = tuple(filter(view.subject, view.party))
        found = [attempt.odds(view) for attempt in attempts(view, test, **fields)]
        return sorted(found, key=lambda each: -each.success)

    # A test changes nothing, so undo passes over it as it does over `/r`.
    return Action(
        test.name, test.title, roll, Parameters.of(attempts), By.ANYONE, False, rolls=True, odds=odds
    )
