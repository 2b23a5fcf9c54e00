"""Declaring for a combat turn, with the chances shown first."""

from dataclasses import replace
from typing import Annotated, Any

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    Audience,
    By,
    Character,
    Choice,
    Number,
    Odds,
    Role,
    Scene,
    Several,
    Switch,
    Text,
    View,
    Who,
    action,
)
from rulewright.kit.parameters import Incomplete
from rulewright.systems.timelord.declarations import (
    DECLARATIONS,
    GLOOM,
    Declaration,
    Fighter,
    Stance,
    attacks,
    fighters,
)
from rulewright.systems.timelord.difference import HANDICAPS
from rulewright.systems.timelord.injuries import Health
from rulewright.systems.timelord.rulings import DODGING
from rulewright.systems.timelord.sheet import SHEETS, sheet_of

_STANCES = {Stance.ATTACK: "Attack", Stance.DODGE: "Dodge", Stance.OTHER: "Something else"}


def _weapons(view: View) -> list[str]:
    sheets = filter(None, (view.state.get(SHEETS, who.id) for who in view.own))
    return list(dict.fromkeys(item.name for sheet in sheets for item in sheet.weapons))


def intentions(
    view: View,
    who: Annotated[tuple[Character, ...], Several("Who", own=True)],
    stance: Annotated[Stance, Choice("Action", _STANCES)] = Stance.ATTACK,
    target: Annotated[Character | None, Who("Target", own=False)] = None,
    range: Annotated[int, Number("Range", 0, 99, help="About 3 m is 1.")] = 0,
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
) -> list[Fighter]:
    for each in who:
        if Health.of(view.state, each).status.down:
            raise InputError(f"{each.name} is down, and cannot act.")
    if stance is not Stance.ATTACK:
        return [Fighter(each, sheet_of(view.state, each), Declaration(stance, move)) for each in who]
    if target is None:
        raise Incomplete(
            f"Choose a target. A dodger has none, and cannot attack (house ruling: {DODGING.id})."
        )
    if target in who:
        raise InputError(f"{target.name} cannot attack {target.name}. Choose another target.")
    if secret and any(each.role is Role.PARTY for each in who):
        raise NotAllowed("Only a referee’s character may keep stun or kill a secret.")

    found = []
    for each in who:
        sheet = sheet_of(view.state, each)
        arm = sheet.weapon(weapon)
        areas = range if arm.ranged else 0
        modifiers = (
            ("surprise", -2 * surprised),
            (handicap or "", HANDICAPS.get(handicap or "", 0)),
            (light, GLOOM[light] * areas),
            ("sight", -(areas // 2) * sight),
            ("modifier", modifier),
        )
        distance = move if arm.ranged else max(move, range)
        declared = Declaration(
            stance, distance, target.id, arm.name, range, stun, power, secret, group, behind
        )
        found.append(
            Fighter(each, sheet, replace(declared, modifiers=tuple(it for it in modifiers if it[1])))
        )
        found[-1].check(view.state, view.rulings)
    return found


def _odds(view: View, /, **fields: Any) -> list[Odds]:
    mine = {fighter.who.id: fighter.declared for fighter in intentions(view, **fields)}
    target: Character | None = fields.get("target")
    if target is None or fields.get("stance", Stance.ATTACK) is not Stance.ATTACK:
        return []
    if view.subject(target) is None:
        reason = "has no sheet" if view.seat.referee else "has numbers that the referee has not shown"
        raise InputError(f"{target.name} {reason}, so there are no odds to see.")
    declared = view.state.all(DECLARATIONS) | mine
    unsure = target.id not in declared and not Health.of(view.state, target).status.down
    odds = []
    for attack in attacks(view.state, fighters(view.state, declared)):
        if any(each.who.id in mine for each in attack.fighters):
            name = "The group" if len(attack.fighters) > 1 else attack.lead.who.name
            odds.append(attack.odds(f"{name} hurts {target.name}", view.rulings))
            if unsure:
                odds.append(replace(attack, dodging=True).odds(f"If {target.name} dodges", view.rulings))
    return odds


def confidants(who: Character) -> Audience:
    """The party plans together. What the referee's characters intend is not known until it happens."""
    return who.known if who.role is Role.PARTY else who.played


def intention(view: View, fighter: Fighter) -> str:
    declared = fighter.declared
    moving = f", moving {declared.move}" if declared.move else ""
    if declared.stance is not Stance.ATTACK:
        return ("will dodge" if declared.stance is Stance.DODGE else "will do something else") + moving
    target = next((who.name for who in view.characters if who.id == declared.target), "someone out of sight")
    manner = "".join(
        text for text, so in ((", to stun", declared.stun), (", in a group", declared.group)) if so
    )
    return f"will attack {target} with the {declared.weapon}{manner}{moving}"


@action("Declare", by=By.ANYONE, odds=_odds, like=intentions)
def declare(scene: Scene, /, **fields: Any) -> None:
    for fighter in intentions(scene.view, **fields):
        audience = confidants(fighter.who)
        if (target := fields.get("target")) and fighter.declared.target:
            sheet_of(scene.state, target)
            audience = scene.among(audience, target.seen)
        scene.put(DECLARATIONS, fighter.who.id, fighter.declared, audience)
        scene.tell(audience, f"{fighter.who.name} {intention(scene.view, fighter)}.")
