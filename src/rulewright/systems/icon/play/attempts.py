"""ICON's tests when a character makes them at a table: with their wounds, and with the pause for Courage."""

from dataclasses import replace
from typing import Any

from rulewright.kit import Attempt, By, Odds, Scene, Shown, View, action
from rulewright.systems.icon.play import courage, hands, pause
from rulewright.systems.icon.play.hands import Using
from rulewright.systems.icon.play.health import injury_of
from rulewright.systems.icon.play.inputs import Immediate, OffHand, Own, PoorVisibility, Reason, ZeroGravity
from rulewright.systems.icon.play.open_rolls import OpenRoll, Part
from rulewright.systems.icon.play.rounds import actions_of
from rulewright.systems.icon.rules import group_checks
from rulewright.systems.icon.rules.checks import HINDRANCES, Hand, cast
from rulewright.systems.icon.rules.terms import Kind, Terms


def standing(view: View, attempt: Attempt) -> dict[str, Any]:
    """Return what the table knows of the roller, which no one should have to type."""
    who = attempt.who
    assert who
    known: dict[str, Any] = dict.fromkeys(hands.ignored(view, who) & attempt.arguments.keys(), False)
    if wounds := injury_of(view.state, who).lost:
        known["wounds"] = wounds
    if (actions := actions_of(view.state, who)) > 1:
        known["actions"] = actions
    return known


def with_courage(view: View, attempt: Attempt) -> list[Odds]:
    """Return the odds for a roller who spends all that they may."""
    if attempt.who is None or attempt.arguments.get("courage") or attempt.shown is Shown.BLIND:
        return []
    if not (most := courage.most(view.state, view.rulings, attempt.who)):
        return []
    bold = replace(attempt, arguments={**attempt.arguments, "courage": most})
    return [replace(bold.odds(view), label=f"With {most} Courage")]


def make_test(scene: Scene, attempt: Attempt) -> None:
    """Throw a test's dice, and pause for Courage."""
    if attempt.who is None:
        attempt.roll(scene)
        return
    terms = Terms(Kind.TEST, difficulty=attempt.arguments["difficulty"])
    _carry_on(scene, attempt, _throw(scene, attempt, terms))


def make_opposed(scene: Scene, attempt: Attempt) -> None:
    """Throw both sides' dice, and pause for the roller's Courage."""
    if attempt.who is None:
        attempt.roll(scene)
        return
    roll, given = _throw(scene, attempt, Terms(Kind.OPPOSED)), attempt.arguments
    rival = group_checks.rival(
        given["against_pool"], given.get("against_skill", 0), given.get("against_courage", 0)
    )
    seen = attempt.witnesses(scene).seen
    scene.write(seen, "note", "The other side rolls:")
    with scene.rolling(seen=seen, known=seen, secret=seen) as dice:
        rival = replace(rival, thrown=cast(dice, scene.rulings, rival))
    assert roll.terms
    _carry_on(scene, attempt, replace(roll, terms=replace(roll.terms, rival=rival)))


def _throw(scene: Scene, attempt: Attempt, terms: Terms) -> OpenRoll:
    who, given = attempt.who, attempt.arguments
    assert who
    scene.require_able(who)
    courage.require(scene, who, given.get("courage", 0))
    immediate = given.get("immediate", False)
    hand = Hand(
        given["pool"],
        given.get("skill", 0),
        given.get("edge", 0),
        wounds=given.get("wounds", 0),
        actions=1 if immediate else given.get("actions", 1),
        circumstances=sum(given.get(name, False) for name in HINDRANCES),
    )
    attempt.introduce(scene)
    private = attempt.shown is Shown.PRIVATELY
    part = Part(terms.kind, attempt.purpose, attempt.using, attempt.secret, private, hand=hand)
    return pause.throw(scene, pause.begin(scene, terms, {who: part}), who, immediate=immediate)


def _carry_on(scene: Scene, attempt: Attempt, roll: OpenRoll) -> None:
    """Go on from the dice. Courage that was named before them takes the place of the pause."""
    [who], points = roll.parts, attempt.arguments.get("courage", 0)
    pause.carry_on(scene, roll.pledging(who, points) if points else roll, who)


@action("Roll for a result", by=By.ANYONE, name="result", rolls=True)
def roll_for_result(
    scene: Scene,
    who: Own,
    using: Using,
    reason: Reason = "",
    poor_visibility: PoorVisibility = False,
    off_hand: OffHand = False,
    zero_gravity: ZeroGravity = False,
    immediate: Immediate = False,
) -> None:
    """Roll a test with no difficulty, for the referee to read."""
    hindered = (poor_visibility, off_hand, zero_gravity)
    name, hand = hands.hand_of(scene.view, who, using, hindered, immediate=immediate)
    purpose = f"{reason} ({name})" if reason else name
    scene.announce(who, who.seen, f"{who.name}: {purpose}")
    pause.alone(
        scene, Terms(Kind.RESULT), who, Part(Kind.RESULT, purpose, name, hand=hand), immediate=immediate
    )
