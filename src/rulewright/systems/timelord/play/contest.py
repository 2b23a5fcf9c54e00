"""A contest: one character's ability against another's."""

from typing import Annotated

from rulewright import InputError
from rulewright.kit import By, Character, Scene, Subject, Text, Who, action
from rulewright.systems.timelord.play.checks import find_ability
from rulewright.systems.timelord.play.inputs import Own
from rulewright.systems.timelord.play.shelves import SHEETS, hindrance, sheet_of
from rulewright.systems.timelord.rules.abilities import NAMES
from rulewright.systems.timelord.rules.checks import chance_of
from rulewright.systems.timelord.rules.rulings import CONTEST

_USING = Text("Using", suggestions=lambda view: list(NAMES))
_RESISTING = Text("Resisted with", suggestions=lambda view: list(NAMES), help="Or the same ability.")


@action("Contest", by=By.ANYONE, rolls=True, shows_odds=True)
def contest(
    scene: Scene,
    who: Own,
    using: Annotated[str, _USING],
    against: Annotated[Character, Who("Against", own=False)],
    against_using: Annotated[str | None, _RESISTING] = None,
    reason: Annotated[str, Text("What for", 200)] = "",
) -> None:
    """Test an ability, with another character's total ability as the difficulty."""
    scene.require_able(who)
    if against == who:
        raise InputError(f"Choose someone other than {who.name} to contest with.")
    if state := hindrance(scene.view.state, against):
        raise InputError(f"{against.name} is {state}, and cannot resist.")
    # Both names are looked up in the sender's view, so that a refusal says nothing of a secret sheet.
    subject = Subject(sheet_of(scene.state, who), scene.rulings, scene.view)
    ability, resisting = find_ability(subject, using), find_ability(subject, against_using or using)
    seen = scene.among(who.seen, against.seen)
    title = f"{who.name}’s {ability.name} against {against.name}’s {resisting.name}"
    scene.announce(who, seen, f"{title}: {reason}" if reason else title, ruling=CONTEST.id)
    if not (scene.state.get(SHEETS, against.id) or scene.view.seat.referee):
        scene.tell(seen, "The referee says what comes of it.")
        return
    theirs = sheet_of(scene.state, against)
    difficulty = theirs.total(theirs.find(resisting.name) or resisting)
    chance = chance_of(f"{who.name} beats {against.name}", subject.sheet.total(ability), difficulty)
    secret = scene.among(who.known, against.known)
    scene.roll(chance, seen=seen, secret=secret)
