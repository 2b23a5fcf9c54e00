"""Testing something on a sheet at the table, perhaps against another character."""

from dataclasses import replace
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    Attempt,
    By,
    Character,
    Choice,
    Odds,
    Role,
    Scene,
    Shown,
    State,
    Switch,
    Text,
    View,
    Who,
    action,
)
from rulewright.systems.tugs.library import profile_at_table
from rulewright.systems.tugs.profile import Profile
from rulewright.systems.tugs.rulings import NO_SHEET
from rulewright.systems.tugs.sheet import SHEETS, Sheet
from rulewright.systems.tugs.tests import MODIFIER, THEIR_MODIFIER, resisted, skill_test

_SHOWN = {Shown.OPENLY: "Everyone", Shown.PRIVATELY: "The roller and the referee"}


def _attempt(
    view: View,
    state: State,
    who: Annotated[Character, Who("Who", own=True)],
    using: Annotated[str, Text("Using")],
    modifier: Annotated[int | str, MODIFIER] = 0,
    against: Annotated[Character | None, Who("Resisted by", own=False)] = None,
    resisting: Annotated[str, Text("Resisting with", help="If not the same skill or attribute.")] = "",
    against_modifier: Annotated[int | str, THEIR_MODIFIER] = 0,
    secret: Annotated[bool, Switch("Secret difficulty")] = False,
    shown: Annotated[Shown, Choice("Shown to", _SHOWN)] = Shown.OPENLY,
) -> Attempt:
    """The resister's level comes from `state`, which may hold more than the sender can see."""
    if secret and not view.seat.referee:
        raise NotAllowed("Only the referee may keep a difficulty secret.")
    profile = profile_at_table(view.state, who)
    using = profile.pick(using)
    arguments = {**profile.rating(using)._asdict(), "modifier": modifier}
    if against is None:
        if resisting:
            raise InputError(f"Say who resists with {resisting}.")
        return Attempt(skill_test, who, arguments, secret=secret, using=using, shown=shown)
    if against == who:
        raise InputError(f"Someone other than {who.name} must resist.")

    # A name is looked up on what the sender can see, or the error would tell of a secret sheet.
    resisting = Profile(view.state.get(SHEETS, against.id) or Sheet(), profile.setting).pick(
        resisting or using
    )
    theirs = Profile(state.get(SHEETS, against.id) or Sheet(), profile.setting)
    level, unfamiliar, attribute = theirs.rating(theirs.pick(resisting))
    arguments |= {
        "against": level,
        "against_modifier": against_modifier,
        "against_unfamiliar": unfamiliar,
        "against_attribute": attribute,
    }
    resister = "" if against.role is Role.HIDDEN else f" by {against.name}’s {resisting}"
    return Attempt(
        resisted, who, arguments, "", secret or not _open(against), f"{using}, resisted{resister}", shown
    )


def _open(who: Character) -> bool:
    return who.role in (Role.PARTY, Role.OPEN)


def _odds(view: View, /, **fields: Any) -> list[Odds]:
    attempt, against = _attempt(view, view.state, **fields), fields.get("against")
    if against and not (_open(against) or view.controls(against)):
        fields |= {"against": None, "resisting": ""}
        unresisted = _attempt(view, view.state, **fields)
        return [replace(unresisted.odds(view), label=f"{unresisted.using}, before {against.name} resists")]
    return [replace(attempt.odds(view), label=attempt.using)]


@action("Roll", by=By.ANYONE, undoable=False, rolls=True, odds=_odds, like=_attempt)
def use(scene: Scene, /, **fields: Any) -> None:
    _attempt(scene.view, scene.state, **fields).make(scene)
    for who in filter(None, (fields["who"], fields.get("against"))):
        if scene.state.get(SHEETS, who.id) is None:
            scene.write(who.played, "note", f"{who.name} has no sheet, so is average.", ruling=NO_SHEET.id)
