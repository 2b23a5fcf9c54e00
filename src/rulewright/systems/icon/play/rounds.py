"""Rounds, which run only when someone has asked for them: who declared what, and whose turn it is."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from rulewright.kit import CHARACTERS, Character, Role, Scene, Shelf, State, View, is_friend
from rulewright.systems.icon.play.health import hindrance
from rulewright.systems.icon.play.shelves import ASKED, DODGES, FIGHTERS, PLANS, ROUND, WON, Plan
from rulewright.systems.icon.rules.initiative import precedence
from rulewright.systems.icon.rules.rulings import INITIATIVE

SECONDS = 5


def order(state: State) -> list[tuple[Character, Plan]]:
    """Return those who have declared, the highest initiative first."""
    plans = [(who, plan) for key, plan in state.all(PLANS).items() if (who := state.get(CHARACTERS, key))]
    return sorted(plans, key=lambda it: (-it[1].initiative, precedence(it[0])))


def still_to_act(state: State) -> list[Character]:
    """Return those who have a declared action left, in order."""
    return [who for who, plan in order(state) if plan.taken < plan.actions and not hindrance(state, who)]


def has_an_action(state: State, who: Character) -> bool:
    """Return whether a character has a declared action left."""
    plan = state.get(PLANS, who.id)
    return plan is not None and plan.taken < plan.actions


def may_declare(state: State, who: Character) -> bool:
    """Return whether a round is under way for which a character could still declare."""
    under_way = state.get(ROUND) is not None and state.get(WON) is None
    return under_way and state.get(PLANS, who.id) is None and not hindrance(state, who)


def must_declare(state: State, who: Character) -> bool:
    """Return whether the round waits for a character to declare. After the first, a bystander need not."""
    if not may_declare(state, who) or is_friend(state, who):
        return False
    if who.role is Role.PARTY or state.get(FIGHTERS, who.id):
        return True
    return state.get(ROUND) == 1 and who.role is not Role.HIDDEN


def still_to_declare(view: View) -> list[Character]:
    """Return those for whom the round's first action waits. Once a foe has declared, no bystander is one."""
    state, plans = view.state, order(view.state)
    if any(plan.taken for _, plan in plans):
        return []
    waiting = [who for who in view.characters if must_declare(state, who)]
    if all(who.role is Role.PARTY for who, _ in plans):
        return waiting
    return [who for who in waiting if who.role is Role.PARTY or state.get(FIGHTERS, who.id)]


def next_up(view: View) -> list[Character]:
    """Return whoever acts now and, if that is a foe, the foes who follow before any of the party."""
    waiting = [] if view.once(still_to_declare) else still_to_act(view.state)
    return list(takewhile(lambda who: who.role is not Role.PARTY, waiting)) or waiting[:1]


def why_wait(view: View, who: Character) -> str:
    """Return why it is not a character's turn, in words that follow its name, or nothing if it may act."""
    if view.state.get(ROUND) is None or view.state.get(WON) is not None:
        return ""
    if not has_an_action(view.state, who):
        return "has acted" if view.state.get(PLANS, who.id) else "has not declared"
    if declaring := view.once(still_to_declare):
        return f"waits for {'the others' if declaring[1:] else declaring[0].name} to declare"
    up = view.once(next_up)
    return f"waits for {up[0].name} to act" if up and who not in up else ""


def actions_of(state: State, who: Character) -> int:
    """Return how many actions a character declared, or 1."""
    plan = state.get(PLANS, who.id)
    return plan.actions if plan else 1


def take_action(scene: Scene, who: Character) -> None:
    """Count one of the round's actions. The glossary wants common sense here, so a lapse is only noted."""
    if not scene.state.get(ROUND):
        return
    plan = scene.state.get(PLANS, who.id)
    if plan is None or plan.taken >= plan.actions:
        scene.write(who.seen, "note", "This action was not declared.", ruling=INITIATIVE.id)
        return
    # Someone hidden is never said to be ahead.
    waiting = (it for it in still_to_act(scene.state) if it == who or scene.open_to_all(it.seen))
    if (first := next(waiting, who)) != who:
        scene.write(who.seen, "note", f"Out of turn: {first.name} has yet to act.", ruling=INITIATIVE.id)
    scene.put(PLANS, who.id, replace(plan, taken=plan.taken + 1), who.seen)


def clear(scene: Scene) -> None:
    """Forget all that lasts for one round."""
    shelves: tuple[Shelf[Any], ...] = (ROUND, ASKED, PLANS, DODGES)
    for shelf in shelves:
        for key in scene.state.all(shelf):
            scene.drop(shelf, key)
