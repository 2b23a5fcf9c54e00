"""The commands that move an open roll on: throw, spend Courage, roll damage, close and withdraw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import REFEREE, By, Character, Number, Scene, State, Text, View, Who, action, listed
from rulewright.systems.icon.play import courage, dodges, health, pause
from rulewright.systems.icon.play.conclusions import deal_damage
from rulewright.systems.icon.play.hands import USING, hand_of
from rulewright.systems.icon.play.inputs import OffHand, PoorVisibility, Remark, ZeroGravity
from rulewright.systems.icon.play.odds import roll_odds, spend_odds
from rulewright.systems.icon.play.open_rolls import OpenRoll, Stage, open_rolls
from rulewright.systems.icon.play.shelves import COMPLICATIONS
from rulewright.systems.icon.rules.checks import MOST_COURAGE
from rulewright.systems.icon.rules.health import Level
from rulewright.systems.icon.rules.rulings import OPPOSED_COURAGE
from rulewright.systems.icon.rules.terms import Kind

Member = Annotated[Character | None, Who("Who", own=True)]
RollId = Annotated[str | None, Text("Roll")]

_WAITING_FOR = {Stage.ROLL: "dice", Stage.COURAGE: "Courage", Stage.DAMAGE: "its damage"}


def waiting_for(
    view: View, stages: Sequence[Stage], who: Character | None
) -> list[tuple[OpenRoll, Character]]:
    """Return the rolls that wait for the sender at these stages, each with the member that it waits for."""
    return [
        (roll, member)
        for roll in open_rolls(view.state)
        for member in roll.at(*stages)
        if view.controls(member) and who in (None, member)
    ]


def _waiting(view: View, stage: Stage, who: Character | None, key: str | None) -> tuple[OpenRoll, Character]:
    """Return the one roll that is waiting for this from the sender, as they see it."""
    found = [(roll, member) for roll, member in waiting_for(view, [stage], who) if key in (None, roll.key)]
    if not found:
        raise InputError(
            f"No roll of {f'{who.name}’s' if who else 'yours'} is waiting for {_WAITING_FOR[stage]}."
        )
    if len(found) > 1:
        names = (f"{member.name}’s {roll.parts[member].purpose}" for roll, member in found[:5])
        rolls = listed(f"({number}) {name}" for number, name in enumerate(names, 1))
        raise InputError(
            f"Several are waiting: {rolls}. Use the buttons, or in chat add “for 1” or its name."
        )
    return found[0]


def _open_roll(scene: Scene, key: str | None) -> OpenRoll:
    found = [roll for roll in open_rolls(scene.state) if key in (None, roll.key)]
    if len(found) != 1:
        raise InputError(
            "Several rolls are open. Say which, by its id." if found else "That roll is not open."
        )
    return found[0]


def _remark(scene: Scene, who: Character, roll: OpenRoll, remark: str) -> None:
    if remark:
        scene.tell(roll.parts[who].seen(who), f"{who.name}: {remark}")


def _throw(scene: Scene, roll: OpenRoll, who: Character, using: str = "", *hindered: bool) -> OpenRoll:
    part = roll.parts[who]
    name, hand = hand_of(scene.view, who, using or part.using, hindered)
    roll = roll.having(who, replace(part, using=name, hand=hand))
    scene.expect(roll_odds(scene.view, roll, [who]))
    scene.announce(who, who.seen, f"{who.name}: {name}")
    return pause.throw(scene, roll, who, immediate=part.resisting)


@action("Roll", by=By.ANYONE, rolls=True, shows_odds=True)
def throw(
    scene: Scene,
    who: Member = None,
    roll: RollId = None,
    using: Annotated[str, replace(USING, rare=True)] = "",
    poor_visibility: PoorVisibility = False,
    off_hand: OffHand = False,
    zero_gravity: ZeroGravity = False,
    reason: Remark = "",
) -> None:
    """Throw one member's dice in an opposed, combined or extended test."""
    found, who = _waiting(scene.view, Stage.ROLL, who, roll)
    _remark(scene, who, found, reason)
    thrown = _throw(scene, _open_roll(scene, found.key), who, using, poor_visibility, off_hand, zero_gravity)
    pause.carry_on(scene, thrown, who)


@action("Spend Courage", by=By.ANYONE, name="courage", shows_odds=True)
def spend(
    scene: Scene,
    points: Annotated[int, Number("Courage", 0, MOST_COURAGE)],
    who: Member = None,
    roll: RollId = None,
    reason: Remark = "",
) -> None:
    """Spend Courage on dice that have fallen. The referee may choose for a player."""
    found, who = _waiting(scene.view, Stage.COURAGE, who, roll)
    courage.require(scene, who, points)
    whole = _open_roll(scene, found.key)
    scene.expect(spend_odds(scene.view, whole, who, points))
    part, player = whole.parts[who], scene.view.player(who)
    if len(whole.parts) == 1:
        scene.announce(who, part.seen(who), f"{who.name}: {part.purpose}", settles=whole.key)
    if player and player != scene.view.seat:
        audience = who.played if part.kind is Kind.OPPOSED else part.known(who)
        scene.tell(audience, f"The referee has {who.name} spend {points or 'no'} Courage.")
    if whole.contested:
        scene.tell(part.known(who), f"{who.name} has chosen.", OPPOSED_COURAGE)
    elif not points:
        scene.write(part.known(who), "note", f"{who.name} lets the dice stand.")
    elif len(whole.parts) > 1:
        scene.tell(part.known(who), f"{who.name} puts in {points} Courage.")
    _remark(scene, who, whole, reason)
    pause.carry_on(scene, whole.pledging(who, points))


@action("Roll the damage", by=By.ANYONE, name="roll-damage", rolls=True)
def roll_damage(scene: Scene, who: Member = None, roll: RollId = None, reason: Remark = "") -> None:
    """Roll the damage of a hit that was made with real dice."""
    found, who = _waiting(scene.view, Stage.DAMAGE, who, roll)
    _remark(scene, who, found, reason)
    _damage(scene, _open_roll(scene, found.key), who)


def _damage(scene: Scene, roll: OpenRoll, who: Character) -> None:
    assert roll.terms
    roll.drop(scene)
    scene.announce(who, who.seen, f"{who.name} rolls the damage: {roll.first.purpose}")
    deal_damage(scene, who, roll.terms)
    pause.resume(scene)


@action("Close the roll", by=By.REFEREE, rolls=True)
def close(scene: Scene, roll: RollId = None) -> None:
    """Roll for whoever has not, and let the dice stand for whoever has not chosen."""
    found = _open_roll(scene, roll)
    assert found.terms
    if hitters := found.at(Stage.DAMAGE):
        _damage(scene, found, hitters[0])
    elif dodges.is_open(scene.state, found.terms):
        # The attack then goes on by itself, and its roller still has their own choice to make.
        _close(scene, _open_roll(scene, found.terms.awaits))
    elif found.terms.awaits:
        pause.resume(scene)
    elif able := pause.without_the_fallen(scene, found):
        _close(scene, able)


def _close(scene: Scene, roll: OpenRoll) -> None:
    seen = roll.witnesses(scene).seen
    if len(roll.parts) == 1:
        [roller] = roll.parts
        scene.announce(roller, seen, f"{roller.name}: {roll.first.purpose}", settles=roll.key)
    scene.tell(seen, "The referee closes the roll.")
    for who in roll.at(Stage.ROLL):
        roll = _throw(scene, roll, who)
    for who in roll.at(Stage.WAIT, Stage.COURAGE):
        roll = roll.pledging(who, 0)
    pause.carry_on(scene, roll)


@action("Call off", by=By.REFEREE, name="call-off")
def call_off(scene: Scene, roll: RollId = None) -> None:
    """Drop an open roll, with no outcome and no Courage spent."""
    found = _open_roll(scene, roll)
    found.drop(scene)
    scene.tell(found.witnesses(scene).seen, f"The referee calls off the roll: {found.first.purpose}")
    pause.resume(scene)


@action("Set the progress", by=By.REFEREE, name="set-progress")
def set_progress(
    scene: Scene, progress: Annotated[int, Number("Progress", 0, 999)], roll: RollId = None
) -> None:
    """Set how far an extended test has got."""
    found = _open_roll(scene, roll)
    if found.terms is None or found.terms.kind is not Kind.EXTENDED:
        raise InputError("Only an extended test has progress.")
    replace(found, terms=replace(found.terms, progress=progress)).store(scene)
    scene.tell(found.witnesses(scene).known, f"The referee sets the progress to {progress}.")


def complication_for(state: State, who: Character) -> str | None:
    """Return what a character was doing when their Drama Die showed 1, unless they have died since."""
    purpose = state.get(COMPLICATIONS, who.id)
    return None if purpose is None or health.injury_of(state, who).level is Level.KILLED else purpose


@action("Settle", by=By.REFEREE)
def complication(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=False)],
    text: Annotated[str, Text("What goes wrong", 500)] = "",
) -> None:
    """Say what comes of a 1 on the Drama Die. With no text, nothing does."""
    if scene.state.get(COMPLICATIONS, who.id) is None:
        raise InputError(f"{who.name} has no complication waiting.")
    scene.drop(COMPLICATIONS, who.id)
    if text:
        scene.tell(who.seen, f"A complication for {who.name}: {text}")
    else:
        scene.tell(REFEREE, f"No complication for {who.name}.")


ACTIONS = (throw, spend, roll_damage, close, call_off, set_progress, complication)
