"""What a character can do now."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rulewright import InputError
from rulewright.kit import (
    Character,
    Move,
    MoveKind,
    Role,
    View,
    is_threatened,
    listed,
    nearby,
    reach_of,
)
from rulewright.systems.timelord.play import equipment, experience, health
from rulewright.systems.timelord.play.checks import ability_test
from rulewright.systems.timelord.play.contest import contest
from rulewright.systems.timelord.play.declare import declare
from rulewright.systems.timelord.play.shelves import (
    DOWN,
    LEFT_OVER,
    SHEETS,
    health_of,
    hindrance,
    is_empty,
    is_fighting,
    sheet_of,
    status_of,
)
from rulewright.systems.timelord.play.turn import fighters_to_resolve, resolve, undeclared
from rulewright.systems.timelord.play.victory import end_fight
from rulewright.systems.timelord.rules.blasters import option
from rulewright.systems.timelord.rules.checks import HARDEST_DIFFERENCE
from rulewright.systems.timelord.rules.experience import adventures_to_wait, goal
from rulewright.systems.timelord.rules.health import Harm
from rulewright.systems.timelord.rules.rulings import VARIABLE_POWER
from rulewright.systems.timelord.rules.sheet import Sheet
from rulewright.systems.timelord.rules.turn import Stance, can_stun

_MOST_NAMED = 3


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield a character's moves."""
    sheet = view.state.get(SHEETS, who.id)
    if sheet is None:
        return
    yield from _decisions(view, who)
    if not hindrance(view.state, who):
        yield from _deeds(view, who, sheet)
    if view.seat.referee:
        yield from _by_hand(view, who)


def _deeds(view: View, who: Character, sheet: Sheet) -> Iterator[Move]:
    """Yield the moves of someone who can act."""
    # A player cannot tell who has a sheet, and the referee is refused a foe with none.
    foes = [foe for foe in view.able_foes(who) if not view.seat.referee or view.subject(foe)]
    yield from _attacks(view, who, sheet, foes)
    yield Move(
        "Dodge",
        declare,
        {"who": who, "stance": Stance.DODGE},
        options=("move",),
        often=is_threatened(view, who),
    )
    yield Move("Do something else", declare, {"who": who, "stance": Stance.OTHER}, options=("move",))
    yield from _runs(view, who, sheet)
    yield from _treatments(view, who, sheet)
    yield from view.once(_studies, who)
    for foe in foes:
        yield Move(f"Contest with {foe.name}", contest, {"who": who, "against": foe}, needs=("using",))
    yield from view.once(_tests, who)


def _runs(view: View, who: Character, sheet: Sheet) -> Iterator[Move]:
    """Yield a player's moves across the plan in a fight. The referee just moves a figure, or gives `to`."""
    if not view.seat.referee and is_fighting(view):
        furthest = sheet.total(sheet.ability("Running")) + HARDEST_DIFFERENCE
        for area, length in nearby(view.state, who, furthest).items():
            fields = {"who": who, "stance": Stance.OTHER, "to": area}
            yield Move(f"Run to {area}", declare, fields, options=(), towards=area, rare=length > 1)


def _tests(view: View, who: Character) -> Iterator[Move]:
    sheet = sheet_of(view.state, who)
    for ability in sheet.abilities:
        fields = {"who": who, "using": ability.name}
        label = f"{ability.name} {sheet.total(ability)}"
        yield Move(label, ability_test, fields, kind=MoveKind.TEST, needs=("difficulty",))


def seat_moves(view: View) -> Iterator[Move]:
    """Yield the referee's moves that are no one character's."""
    if not view.seat.referee:
        return
    if is_fighting(view):
        kind = MoveKind.ANSWER if view.state.get(LEFT_OVER) else MoveKind.OTHER
        yield Move("End the fight", end_fight, kind=kind)
    with suppress(InputError):
        yield _resolving(view)
    yield Move("Let a research turn pass", health.rest, {"turns": 1}, options=("who",))
    yield Move("Let a day pass", health.rest, {"days": 1}, options=("who",))
    yield Move("Let more time pass", health.rest, needs=("turns", "days"))
    yield Move("End the adventure", experience.end_adventure)


def _resolving(view: View) -> Move:
    """Return the move that resolves the turn, which names those whom it would leave out."""
    real_dice = any(fighter.declared.real_dice for fighter in fighters_to_resolve(view))
    names = [who.name for who in undeclared(view)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    label = f"Resolve the turn without {listed(names)}" if names else "Resolve the turn"
    return Move(label, resolve, {"real-dice": True} if real_dice else {}, kind=MoveKind.ANSWER)


def _decisions(view: View, who: Character) -> Iterator[Move]:
    """Yield what follows from being hurt. Only the referee's view says when a life is at stake."""
    now, answer = health_of(view.state, who), MoveKind.ANSWER
    if now.untold.peril:
        yield Move("Test against death", health.survive, {"who": who}, kind=answer)
    elif now.untold.dying:
        yield Move("Confirm the death", health.fate, {"who": who, "state": "dead"}, kind=answer)
        yield Move("Spare them", health.fate, {"who": who, "state": "down"}, kind=answer)
    # No turn waits for it, so it is no answer. The referee may allow a second try at once.
    if hindrance(view.state, who) == DOWN and (view.seat.referee or not now.status.stirred):
        yield Move("Try to wake", health.wake, {"who": who}, often=True)


def _by_hand(view: View, who: Character) -> Iterator[Move]:
    """Yield what the referee may do to a character with no roll."""
    now, fields = health_of(view.state, who), {"who": who}
    if not now.status.dead:
        yield Move("Take damage", health.damage, fields, kind=MoveKind.HURT, needs=("points",))
        if now.total:
            yield Move("Heal", health.heal, fields, kind=MoveKind.HEAL, needs=("points",))
    if now.boxes.unknown:
        yield Move("Tell them which damage it was", health.reveal, fields)
    yield Move("Up, down or dead", health.fate, fields, needs=("state",))


def _attacks(view: View, who: Character, sheet: Sheet, foes: list[Character]) -> Iterator[Move]:
    weapons = {weapon.name: weapon for weapon in sheet.weapons if not is_empty(view.state, who, weapon)}
    stuck_on_kill = option(view.rulings, VARIABLE_POWER)
    barred = ("stance", "secret") if who.role is Role.PARTY else ("stance",)
    options = tuple(each.name for each in declare.parameters if each.name not in barred)
    attack = partial(Move, action=declare, kind=MoveKind.ATTACK, options=options)
    reach = reach_of(view.state, who)
    for weapon in weapons.values():
        may_stun = can_stun(view.rulings, weapon) and not (weapon.puzzle and stuck_on_kill)
        for foe in foes:
            if foe.id in (reach.cut_off if weapon.ranged else reach.barred):
                continue
            label = f"{weapon.name[0].upper()}{weapon.name[1:]} at {foe.name}"
            fields = {"who": who, "target": foe, "weapon": weapon.name}
            yield attack(label, fields=fields)
            if may_stun:
                yield attack(f"{label}, to stun", fields={**fields, "stun": True})


def _treatments(view: View, who: Character, sheet: Sheet) -> Iterator[Move]:
    for skill in filter(sheet.value, health.SKILLS):
        for patient, harm in view.once(_treatable, skill):
            if patient.role is not Role.HIDDEN or who.role is not Role.PARTY:
                fields = {"who": who, "patient": patient, "kind": harm, "using": skill}
                yield Move(f"{skill} for {patient.name}’s {harm.title()}", health.treat, fields)


def _treatable(view: View, skill: str) -> Iterator[tuple[Character, Harm]]:
    return (it for patient in view.characters for it in view.once(_harms_to_treat, patient, skill))


def _harms_to_treat(view: View, patient: Character, skill: str) -> Iterator[tuple[Character, Harm]]:
    # Someone whose numbers are secret is offered only when they are seen to be down.
    if view.subject(patient) or status_of(view.state, patient).down:
        yield from ((patient, harm) for harm in Harm if not health.why_not_treat(view, patient, harm, skill))


def _studies(view: View, who: Character) -> Iterator[Move]:
    sheet = sheet_of(view.state, who)
    for item in {item.name: item for item in sheet.equipment}.values():
        if item.puzzle:
            yield Move(f"Study the {item.name}", equipment.understand, {"who": who, "item": item.name})
    for ability in sheet.abilities if sheet.adventures else ():
        # One that is common, or at its cap, cannot be learned.
        with suppress(InputError):
            raised, difficulty = goal(sheet, view.rulings, ability)
            if not adventures_to_wait(sheet, difficulty):
                fields = {"who": who, "ability": ability.name}
                yield Move(f"Learn {raised.name} {raised.value}", experience.learn, fields)
