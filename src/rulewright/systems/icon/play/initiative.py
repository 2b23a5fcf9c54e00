"""Going into rounds and back to free posting, and declaring for a round."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    EVERYONE,
    By,
    Character,
    Number,
    Role,
    Scene,
    Switch,
    Text,
    Tone,
    View,
    action,
    counted,
)
from rulewright.systems.icon.play import dodges, fights, rounds
from rulewright.systems.icon.play.combat import usable_weapons
from rulewright.systems.icon.play.conclusions import overrule_result
from rulewright.systems.icon.play.hands import USING_NO_PSI, hand_of
from rulewright.systems.icon.play.health import hindrance
from rulewright.systems.icon.play.inputs import IMMEDIATE, CallOff, Own, Remark, remarked
from rulewright.systems.icon.play.pause import flag_complication
from rulewright.systems.icon.play.shelves import ASKED, PLANS, ROUND, SHEETS, WON, Plan
from rulewright.systems.icon.rules.checks import cast, result_of
from rulewright.systems.icon.rules.initiative import reacting
from rulewright.systems.icon.rules.rulings import EXTRA_ACTIONS, INITIATIVE
from rulewright.systems.icon.rules.sheet import Weapon


def _round(scene: Scene) -> int:
    if number := scene.state.get(ROUND):
        return number
    raise InputError("The table is in free posting. Ask for rounds first, with /rounds.")


def _open_round(scene: Scene, number: int) -> None:
    rounds.clear(scene)
    scene.put(ROUND, "", number, EVERYONE)
    scene.tell(EVERYONE, f"Round {number}. Declare your actions, and roll initiative.")


@action("Rounds", by=By.ANYONE, name="rounds")
def ask_for_rounds(scene: Scene, reason: Remark = "") -> None:
    """Ask for rounds or, from the referee, start them."""
    seat = scene.view.seat
    won = scene.state.get(WON)
    if (number := scene.state.get(ROUND)) and not (won and seat.referee):
        raise InputError(f"This is round {number} already.")
    if seat.referee:
        if won:
            fights.clear(scene)
        _open_round(scene, 1)
        if reason:
            scene.write(EVERYONE, "note", reason)
    else:
        scene.put(ASKED, "", seat.name, EVERYONE)
        scene.tell(EVERYONE, remarked(f"{seat.name} asks for rounds", reason) + ".")


@action("Next round", by=By.REFEREE, name="next-round", rolls=True)
def next_round(scene: Scene, again: Annotated[bool, Switch("The foes declare as before")] = False) -> None:
    """Start the next round."""
    number, sender = _round(scene), scene.view
    dodges.lapse(scene)
    _open_round(scene, number + 1)
    if again:
        # The last round's extra actions must be no penalty on this one's initiative.
        scene.view = View(sender.system, scene.state, sender.seat)
        for who, weapon, plan in repeating_foes(sender):
            declare.function(scene, who, weapon.skill, plan.actions, weapon.name)
        scene.view = sender


def repeating_foes(view: View) -> list[tuple[Character, Weapon, Plan]]:
    """Return the foes that no one plays who declared a weapon this round, and could do so again."""
    return [
        (who, weapon, plan)
        for who, plan in rounds.order(view.state)
        if who.role is not Role.PARTY and who.id not in view.claims and not hindrance(view.state, who)
        for weapon in view.once(usable_weapons, who)
        if weapon.name == plan.intent
    ]


@action("Free posting", by=By.REFEREE, name="free-posting")
def free_posting(scene: Scene) -> None:
    """End the rounds, or turn down a request for them."""
    if scene.state.get(ASKED):
        scene.drop(ASKED, "")
        scene.tell(EVERYONE, "The table stays in free posting.")
        return
    seconds = _round(scene) * rounds.SECONDS
    fights.clear(scene)
    scene.tell(EVERYONE, f"Back to free posting, {seconds} seconds later.")


@action("End the fight", by=By.REFEREE, name="end-fight")
def end_fight(scene: Scene, call_off: CallOff = False) -> None:
    """Clear away the round, the declarations and the dodges, whether or not anyone has won."""
    number = scene.state.get(ROUND)
    fights.clear(scene, call_off=call_off)
    lasted = f", after {counted(number, 'round')}" if number else ""
    scene.tell(EVERYONE, f"The fight ends{lasted}.")


@action("Declare and roll initiative", by=By.ANYONE, rolls=True)
def declare(
    scene: Scene,
    who: Own,
    using: Annotated[str, replace(USING_NO_PSI, help="The skill about to be used.")],
    actions: Annotated[int, Number("Actions", 1, 9, help="Each extra one is a penalty of 1 on all.")] = 1,
    intent: Annotated[str, Text("To do what", 200)] = "",
) -> None:
    """Declare a character's actions for the round, and roll initiative."""
    number = _round(scene)
    if scene.state.get(PLANS, who.id):
        raise InputError(f"{who.name} has declared for round {number}. Ask the referee to change it.")
    name, hand = hand_of(scene.view, who, using)
    fights.join(scene, who)
    hand = reacting(hand, scene.view.state.get(SHEETS, who.id))
    several = f" {actions} actions" if actions > 1 else ""
    scene.announce(who, who.seen, f"{who.name} declares{several}: {intent or name}", minor=True)
    # The result is called aloud, so the dice would give away a secret skill.
    with scene.rolling(seen=who.known, known=who.known, secret=who.known) as dice:
        dice.note(f"Initiative is a test of {name}, with Reaction.", secret=False, ruling=INITIATIVE.id)
        thrown = cast(dice, scene.rulings, hand)
        rolled = result_of(dice, scene.rulings, replace(hand, thrown=thrown))
    flag_complication(scene, who, thrown, "Initiative")
    initiative = overrule_result(scene, who.seen, rolled)
    scene.conclude(who.seen, str(initiative), Tone.PLAIN, f"Initiative {initiative}")
    if actions > 1:
        scene.write(who.seen, "note", f"Each has a penalty of {actions - 1}.", ruling=EXTRA_ACTIONS.id)
    scene.put(PLANS, who.id, Plan(intent or name, actions, initiative), who.seen)


def undeclared_foes(view: View) -> list[tuple[Character, Weapon]]:
    """Return the foes in sight that no one plays and the round waits for, each with its first weapon."""
    foes = (who for who in view.characters if who.role not in (Role.PARTY, Role.HIDDEN))
    waiting = (who for who in foes if who.id not in view.claims and rounds.must_declare(view.state, who))
    return [(who, weapons[0]) for who in waiting if (weapons := usable_weapons(view, who))]


@action("Declare for the foes", by=By.REFEREE, name="declare-foes", rolls=True)
def declare_foes(scene: Scene) -> None:
    """Have each foe that has yet to declare take one action with its first weapon, and roll initiative."""
    _round(scene)
    foes = undeclared_foes(scene.view)
    if not foes:
        raise InputError("No foe with a sheet is left to declare for.")
    for who, weapon in foes:
        declare.function(scene, who, weapon.skill, intent=weapon.name)


@action("Act", by=By.ANYONE)
def act(
    scene: Scene,
    who: Own,
    text: Annotated[str, Text("Does what", 500)],
    immediate: Annotated[bool, replace(IMMEDIATE, rare=False)] = False,
) -> None:
    """Take an action that needs no roll."""
    scene.require_able(who)
    scene.tell(who.seen, f"{who.name}{', at once' if immediate else ''}: {text}")
    if not immediate:
        rounds.take_action(scene, who)


ACTIONS = (ask_for_rounds, next_round, free_posting, end_fight, declare, declare_foes, act)
