"""Declaring for a combat turn, with the chances shown first."""

from dataclasses import replace
from typing import Annotated, Any

from rulewright import InputError, NotAllowed
from rulewright.kit import (
    AREA,
    CHARACTERS,
    Assumed,
    Audience,
    By,
    Character,
    Choice,
    Incomplete,
    Number,
    Role,
    Scene,
    Several,
    Switch,
    Text,
    View,
    Who,
    action,
    area_of,
    destination,
)
from rulewright.systems.timelord.play.odds import odds_of_declaring, odds_of_moving
from rulewright.systems.timelord.play.shelves import DECLARATIONS, SHEETS, hindrance, measured, sheet_of
from rulewright.systems.timelord.play.turn import obstacle
from rulewright.systems.timelord.rules.checks import HANDICAPS
from rulewright.systems.timelord.rules.rulings import DODGING
from rulewright.systems.timelord.rules.turn import GLOOM, Declaration, Fighter, Stance

_STANCES = {Stance.ATTACK: "Attack", Stance.DODGE: "Dodge", Stance.OTHER: "Something else"}
_NO_RANGE = Assumed(0)


def _weapons(view: View) -> list[str]:
    sheets = filter(None, (view.state.get(SHEETS, who.id) for who in view.own))
    return list(dict.fromkeys(item.name for sheet in sheets for item in sheet.weapons))


def intentions(
    view: View,
    who: Annotated[tuple[Character, ...], Several("Who", own=True)],
    stance: Annotated[Stance, Choice("Action", _STANCES)] = Stance.ATTACK,
    target: Annotated[Character | None, Who("Target", own=False)] = None,
    range: Annotated[int, Number("Range", 0, 99, help="About 3 m is 1. A plan gives it.")] = _NO_RANGE,
    move: Annotated[int, Number("Move", 0, 99, help="How far.")] = 0,
    weapon: Annotated[
        str | None, Text("Weapon", 200, suggestions=_weapons, help="Or the deadliest to hand.")
    ] = None,
    stun: Annotated[bool, Switch("To stun, and not to kill")] = False,
    secret: Annotated[bool, Switch("Keep stun or kill from the victim")] = False,
    group: Annotated[
        bool, Switch("Group fire", help="One shot from all who aim together.", rare=True)
    ] = False,
    power: Annotated[int | None, Number("Power", 1, 99, help="For a variable blaster.", rare=True)] = None,
    light: Annotated[str, Choice("Light", {each: each.title() for each in GLOOM}, rare=True)] = "clear",
    handicap: Annotated[
        str | None, Choice("Attacker is", {it: it.capitalize() for it in HANDICAPS}, rare=True)
    ] = None,
    modifier: Annotated[int, Number("Modifier", -20, 20, help="Added to the difficulty.", rare=True)] = 0,
    surprised: Annotated[bool, Switch("The target is surprised", rare=True)] = False,
    sight: Annotated[bool, Switch("The weapon has a sight", rare=True)] = False,
    behind: Annotated[
        bool, Switch("From behind", help="A bullet-proof watch is no help.", rare=True)
    ] = False,
    to: Annotated[str | None, replace(AREA, rare=True)] = None,
) -> list[Fighter]:
    """Return what these characters would declare, or refuse it."""
    for each in who:
        if state := hindrance(view.state, each):
            raise InputError(f"{each.name} is {state}, and cannot act.")
    plans = {each: Declaration(stance, move) for each in who}
    for each in who if to else ():
        area, length = destination(view.state, each, to or "")
        plans[each] = Declaration(stance, length, to=area)
    if stance is not Stance.ATTACK:
        return [Fighter(each, sheet_of(view.state, each), plans[each]) for each in who]
    if target is None:
        raise Incomplete(
            f"Choose a target. A dodger has none, and cannot attack (house ruling: {DODGING.id})."
        )
    if target in who:
        raise InputError(f"{target.name} cannot attack {target.name}. Choose another target.")
    if secret and any(each.role is Role.PARTY for each in who):
        raise NotAllowed("Only a referee’s character may keep stun or kill a secret.")

    handicapped = (handicap or "", HANDICAPS.get(handicap or "", 0))
    terms = (("surprise", -2 * surprised), handicapped, ("modifier", modifier))
    found = []
    for each in who:
        sheet = sheet_of(view.state, each)
        arm = sheet.weapon(weapon)
        declared = replace(
            plans[each],
            target=target.id,
            weapon=arm.name,
            stun=stun,
            power=power,
            secret=secret,
            group=group,
            behind=behind,
            modifiers=terms,
            measured=isinstance(range, Assumed) and area_of(view.state, each) is not None,
            light=light,
            sight=sight,
        )
        fighter = measured(view.state, Fighter(each, sheet, declared.at_range(int(range), ranged=arm.ranged)))
        if problem := obstacle(view, fighter):
            raise InputError(problem)
        found.append(fighter)
    return found


def _confidants(who: Character) -> Audience:
    """Return who hears a declaration. The party plans together, and the referee's characters in secret."""
    return who.known if who.role is Role.PARTY else who.played


def intention(view: View, fighter: Fighter) -> str:
    """Return a declaration in words, to follow the name."""
    declared = fighter.declared
    moving = f", moving {declared.move}" if declared.move else ""
    moving += f" to {declared.to}" if declared.to and declared.move else ""
    dice = ", on real dice" if declared.real_dice else ""
    if declared.stance is not Stance.ATTACK:
        return ("will dodge" if declared.stance is Stance.DODGE else "will do something else") + moving + dice
    target = view.state.get(CHARACTERS, declared.target)
    name = target.name if target else "someone out of sight"
    manner = (", to stun" if declared.stun else "") + (", in a group" if declared.group else "")
    if declared.measured and declared.range and declared.range != declared.move:
        manner = f" at range {declared.range}{manner}"
    return f"will attack {name} with the {declared.weapon}{manner}{moving}{dice}"


def _on_real_dice(fighter: Fighter) -> Fighter:
    """Return the fighter with real dice noted, if what they declared has a roll."""
    declared = fighter.declared
    return replace(fighter, declared=replace(declared, real_dice=bool(declared.target or declared.move)))


@action("Declare", by=By.ANYONE, shows_odds=True, like=intentions, repeatable=True)
def declare(scene: Scene, /, **fields: Any) -> None:
    """Say what characters will do this turn. It replaces what they said before."""
    declaring = intentions(scene.view, **fields)
    target: Character | None = fields["target"] if declaring[0].declared.target else None
    # A player is not refused for this, since it would tell them that there is no sheet.
    if target and scene.view.seat.referee:
        sheet_of(scene.state, target)
    if scene.typed:
        declaring = [_on_real_dice(fighter) for fighter in declaring]
    for fighter in declaring:
        audience = _confidants(fighter.who)
        if target:
            audience = scene.among(audience, target.seen)
        scene.put(DECLARATIONS, fighter.who.id, fighter.declared, audience)
        scene.tell(audience, f"{fighter.who.name} {intention(scene.view, fighter)}.")
    seat = scene.view.seat
    if not seat.referee and any(fighter.declared.real_dice for fighter in declaring):
        scene.tell(Audience.seat(seat.id), "The referee will ask for your dice when the turn is resolved.")
    if target:
        scene.expect(odds_of_declaring(scene.view, scene.state, declaring, target))
    else:
        scene.expect(odds_of_moving(fighter) for fighter in declaring if fighter.declared.to)
