"""Rolling a game's tests at the table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    Action,
    Attempt,
    By,
    Character,
    Choice,
    Odds,
    Scene,
    Several,
    Shown,
    Switch,
    Test,
    Text,
    View,
)
from rulewright.kit.parameters import Incomplete, Parameters

_SHOWN = {
    Shown.OPENLY: "Everyone",
    Shown.PRIVATELY: "The roller and the referee",
    Shown.BLIND: "The referee alone",
}


def attempts(
    view: View,
    test: Test,
    /,
    who: Annotated[tuple[Character, ...], Several("Who", own=True)] = (),
    using: Annotated[str | None, Text("Using", help="From the sheet, in place of its numbers.")] = None,
    reason: Annotated[str, Text("What for", longest=200)] = "",
    secret: Annotated[
        bool, Switch("Secret difficulty", help="Players see only the dice and the outcome.")
    ] = False,
    shown: Annotated[Shown, Choice("Shown to", _SHOWN)] = Shown.OPENLY,
    compare: Annotated[bool, Switch("Who in the party can do this?")] = False,
    **fields: object,
) -> Iterator[Attempt]:
    """`compare` widens the odds to the whole party, and has no bearing on who rolls."""
    if secret and not view.seat.referee:
        raise NotAllowed("Only the referee may keep a difficulty secret.")
    attempt = Attempt(test, None, test.parameters.read_some(fields), reason, secret, shown=shown)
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
    return replace(attempt, who=who, arguments=arguments, using=name)


def traits(view: View, test: Test) -> list[str]:
    """The names that a form offers for `using`."""
    if test.traits is None:
        return []
    # A hundred of one monster offer no more than one does.
    subjects = filter(None, map(view.subject, view.own[:20]))
    return list(dict.fromkeys(name for subject in subjects for name in test.traits(subject)))


def test_action(test: Test) -> Action:
    """Return the action that rolls a test at a table."""

    def roll(scene: Scene, /, **fields: Any) -> None:
        for attempt in attempts(scene.view, test, **fields):
            attempt.make(scene)

    def odds(view: View, /, **fields: Any) -> list[Odds]:
        if fields.get("compare"):
            fields["who"] = tuple(filter(view.subject, view.party))
        tried = list(attempts(view, test, **fields))
        if len(tried) == 1:
            return tried[0].chances(view)
        return sorted((attempt.odds(view) for attempt in tried), key=lambda each: -each.success)

    # Undo passes over a test that changed nothing, as it does over `/r`.
    return Action(
        test.name, test.title, roll, Parameters.of(attempts), By.ANYONE, None, rolls=True, odds=odds
    )
