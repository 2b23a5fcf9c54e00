"""The end of a scene, with its refunds of Courage, and of an episode, with its rewards."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    By,
    Character,
    Choice,
    Number,
    Scene,
    Several,
    Text,
    Who,
    action,
    give_sheet,
    listed,
    require_sheet,
)
from rulewright.systems.icon.files.parts import renown_level
from rulewright.systems.icon.files.reading import EXPERIENCE
from rulewright.systems.icon.play import courage, fights
from rulewright.systems.icon.play.inputs import CallOff, Reason
from rulewright.systems.icon.play.shelves import BALANCES, COMPLICATIONS, EPISODES, SHEETS, SPENDS
from rulewright.systems.icon.rules.rulings import REFRESH
from rulewright.systems.icon.rules.sheet import ASPECTS, Sheet

Experience = Annotated[int, Number("Experience", 0, 99)]


def _wind_up(scene: Scene, *, call_off: bool) -> None:
    fights.clear(scene, call_off=call_off)
    for key in scene.state.all(COMPLICATIONS):
        scene.drop(COMPLICATIONS, key)


@action("End the scene", by=By.REFEREE, name="end-scene")
def end_scene(scene: Scene, call_off: CallOff = False) -> None:
    """List the Courage that was spent, and offer the referee each spend to refund.

    The last scene's list stays open until a new one takes its place.
    """
    _wind_up(scene, call_off=call_off)
    scene.write(EVERYONE, "title", "The scene ends")
    spends = courage.spends(scene.state, scene.view.characters)
    if all(it.spend.reviewing for it in spends):
        return
    for key, who, spend in spends:
        fact = scene.state.fact(SPENDS.name, key)
        assert fact
        if spend.reviewing:
            scene.drop(SPENDS, key)
        else:
            scene.put(SPENDS, key, replace(spend, reviewing=True), fact.audience)
            scene.write(fact.audience, "note", f"{who.name} spent {spend.points} Courage: {spend.purpose}")


@action("Refund", by=By.REFEREE)
def refund(
    scene: Scene,
    who: Annotated[Character | None, Who("Who", own=False)] = None,
    spend: Annotated[str | None, Text("Spend")] = None,
    reason: Reason = "",
) -> None:
    """Refund one spend, or a character's, or the whole party's. A scene that has ended comes first."""
    characters = [who] if who else scene.view.characters if spend else scene.view.party
    found = [it for it in courage.spends(scene.state, characters) if spend in (None, it.key)]
    if not found:
        raise InputError("There is no such Courage to refund. It may have been refunded already.")
    for key, owner, spent in [it for it in found if it.spend.reviewing] or found:
        scene.drop(SPENDS, key)
        now = courage.change(scene, owner, spent.points)
        why = f" for {reason}" if reason else ""
        scene.tell(owner.known, f"{owner.name} gets back {spent.points} Courage{why}, and has {now}.")


@action("No more refunds", by=By.REFEREE, name="keep-spent")
def keep_spent(scene: Scene) -> None:
    """Close the list of refunds for a scene that has ended."""
    for key, spend in scene.state.all(SPENDS).items():
        if spend.reviewing:
            scene.drop(SPENDS, key)
    scene.tell(REFEREE, "The rest of the scene’s Courage stays spent.")


@action("Grant or take Courage", by=By.REFEREE, name="grant-courage")
def grant_courage(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=False)],
    points: Annotated[int, Number("Points", -20, 20, help="Below 0 is a spend that a disadvantage forces.")],
    reason: Reason = "",
) -> None:
    """Give Courage, or force a spend."""
    if points < 0:
        courage.require(scene, who, -points)
        scene.tell(who.known, f"The referee calls on {who.name}’s Courage{f': {reason}' if reason else '.'}")
        courage.pay(scene, who, -points, reason or "At the referee’s call", who.known)
    else:
        now, why = courage.change(scene, who, points), f" for {reason}" if reason else ""
        scene.tell(who.known, f"{who.name} gains {points} Courage{why}, and has {now}.")


def _reward(scene: Scene, who: Character, experience: int, renown: dict[str, int]) -> None:
    sheet = require_sheet(scene.state, SHEETS, who).plus(Sheet(renown=renown))
    sheet = replace(sheet, experience=EXPERIENCE.read(sheet.experience + experience, None))
    gains = [f"{experience} experience"] if experience else []
    for aspect, points in renown.items():
        renown_level(aspect).read(sheet.renown.get(aspect, 0), None)
        gains.append(f"{points:+} Renown in {aspect}")
    give_sheet(scene, who, sheet)
    scene.tell(who.known, f"{who.name} earns {listed(gains)}.")


@action("Award", by=By.REFEREE)
def award(
    scene: Scene,
    who: Annotated[tuple[Character, ...], Several("Who", own=False)],
    aspect: Annotated[str | None, Choice("Renown in", dict(zip(ASPECTS, ASPECTS, strict=True)))] = None,
    renown: Annotated[int | None, Number("Points of Renown", -99, 99, help="1, unless you say.")] = None,
    experience: Experience = 0,
) -> None:
    """Give Renown, experience or both."""
    if aspect is None and (renown or not experience):
        raise InputError("Choose an aspect of Renown" + ("." if renown else ", or give some experience."))
    for each in who:
        _reward(scene, each, experience, {aspect: 1 if renown is None else renown} if aspect else {})


@action("End the episode", by=By.REFEREE, name="end-episode")
def end_episode(
    scene: Scene,
    experience: Annotated[int, Number("Experience for each of the party", 0, 99)] = 0,
    call_off: CallOff = False,
) -> None:
    """Refresh everyone's Courage, and give the party experience."""
    _wind_up(scene, call_off=call_off)
    number = (scene.state.get(EPISODES) or 0) + 1
    scene.put(EPISODES, "", number, EVERYONE)
    scene.write(EVERYONE, "title", f"Episode {number} ends")
    scene.tell(EVERYONE, "Everyone’s Courage is refreshed.", REFRESH)
    for key in scene.state.all(SPENDS):
        scene.drop(SPENDS, key)
    for key, balance in scene.state.all(BALANCES).items():
        if balance <= 0:
            scene.drop(BALANCES, key)
    for who in scene.view.party:
        if experience and scene.view.subject(who):
            _reward(scene, who, experience, {})


ACTIONS = (end_scene, refund, keep_spent, grant_courage, award, end_episode)
