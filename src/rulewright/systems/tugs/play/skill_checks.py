"""Testing something on a sheet at the table, perhaps against another character."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulewright import InputError, NotAllowed
from rulewright.kit import (
    Attempt,
    By,
    Character,
    Choice,
    Odds,
    Role,
    Scene,
    Shown,
    Switch,
    Text,
    View,
    Who,
    action,
)
from rulewright.systems.tugs.play.checks import MODIFIER, THEIR_MODIFIER, arguments_for, resisted, skill_test
from rulewright.systems.tugs.play.inputs import Own
from rulewright.systems.tugs.play.pools import pay_for_test
from rulewright.systems.tugs.play.shelves import SHEETS, modifier_of, numbers_shown, profile_of
from rulewright.systems.tugs.rules.checks import Outcome
from rulewright.systems.tugs.rules.rulings import NO_SHEET

_SHOWN = {Shown.OPENLY: "Everyone", Shown.PRIVATELY: "The roller and the referee"}


def _attributes(view: View) -> list[str]:
    profiles = (profile_of(view.state, who) for who in view.own[:1])
    return [profile.label(name) for profile in profiles for name in profile.attributes]


@action("Roll", by=By.ANYONE, undoable=None, rolls=True, shows_odds=True)
def use(
    scene: Scene,
    who: Own,
    using: Annotated[str, Text("Using", suggestions=_attributes)],
    modifier: Annotated[int | str, MODIFIER] = 0,
    against: Annotated[Character | None, Who("Resisted by", own=False)] = None,
    resisting: Annotated[str, Text("Resisting with", help="If not the same skill or attribute.")] = "",
    against_modifier: Annotated[int | str, THEIR_MODIFIER] = 0,
    secret: Annotated[bool, Switch("Secret difficulty")] = False,
    shown: Annotated[Shown, Choice("Shown to", _SHOWN)] = Shown.OPENLY,
    reason: Annotated[str, Text("What for", 200, rare=True)] = "",
) -> None:
    """Test a skill, a hobby or an attribute."""
    if secret and not scene.view.seat.referee:
        raise NotAllowed("Only the referee may keep a difficulty secret.")
    if not scene.view.seat.referee:
        scene.require_able(who)
    if resisting and not against:
        raise InputError(f"Say who resists with {resisting}.")
    profile = profile_of(scene.state, who)
    using = profile.pick(using)
    arguments = arguments_for(profile, using, modifier_of(scene.state, who, using))
    alone = Attempt(skill_test, who, {**arguments, "modifier": modifier}, reason, secret, using, shown)
    attempt = _resisted(scene, alone, against, resisting or using, against_modifier) if against else alone
    scene.expect(_odds(scene.view, attempt, alone, against))
    outcome = Outcome(attempt.roll(scene))
    witnesses = attempt.witnesses(scene)
    pay_for_test(scene, who, using, witnesses.known)
    if against and outcome not in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE):
        theirs = profile_of(scene.state, against, profile.setting)
        pay_for_test(scene, against, theirs.pick(resisting or using), witnesses.secret)
    if profile.healing(using) and outcome not in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE):
        scene.tell(
            witnesses.known, f"That heals no one by itself. To heal with {using}, use the move “Treat”."
        )
    for each in filter(None, (who, against)):
        if scene.state.get(SHEETS, each.id) is None:
            scene.write(each.played, "note", f"{each.name} has no sheet, so is average.", ruling=NO_SHEET.id)


def _resisted(scene: Scene, alone: Attempt, against: Character, using: str, modifier: int | str) -> Attempt:
    assert alone.who
    if against == alone.who:
        raise InputError(f"Someone other than {against.name} must resist.")
    setting = profile_of(scene.state, alone.who).setting
    # The name is looked up on what the sender can see, or the error would tell of a secret sheet.
    using = profile_of(scene.view.state, against, setting).pick(using)
    theirs = profile_of(scene.state, against, setting)
    name = theirs.pick(using)
    rating = theirs.rating(name)
    resistance = {
        "against": rating.level,
        "against_modifier": modifier,
        "against_unfamiliar": rating.unfamiliar,
        "against_attribute": rating.attribute,
        "against_own_modifier": modifier_of(scene.state, against, name),
    }
    resister = "" if against.role is Role.HIDDEN else f" by {against.name}’s {using}"
    return replace(
        alone,
        test=resisted,
        arguments={**alone.arguments, **resistance},
        secret=alone.secret or not scene.open_to_all(against.known),
        using=f"{alone.using}, resisted{resister}",
    )


def _odds(view: View, attempt: Attempt, alone: Attempt, against: Character | None) -> Iterator[Odds]:
    """Yield the attempt's odds or, where the resister's numbers are secret, those of the roller alone."""

    def unresisted(scene: Scene) -> str:
        return alone.roll(scene)

    if against is None or numbers_shown(view, against):
        odds = attempt.odds(view)
        yield Odds(attempt.using, odds.bars, odds.ending)
    else:
        yield Odds(f"{alone.using}, before {against.name} resists", alone.odds(view).bars, unresisted)
