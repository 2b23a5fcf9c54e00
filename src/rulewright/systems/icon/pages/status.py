"""How each character stands, and where the round has got to."""

from rulewright.kit import Character, HitPoints, Role, Status, View, counted
from rulewright.systems.icon.play import courage, health, rounds
from rulewright.systems.icon.play.combat import carried_weapons
from rulewright.systems.icon.play.open_rolls import PARTS, Stage
from rulewright.systems.icon.play.shelves import DODGES, PLANS, ROUND, WON, Plan
from rulewright.systems.icon.rules.health import Injury, Level

_ENDINGS = {"party_wins": "Fight won", "party_loses": "Fight lost", "both_sides_fall": "Fight over"}
_AWAITED = (Stage.ROLL, Stage.COURAGE, Stage.DAMAGE)


def status(view: View, who: Character) -> Status:
    """Return a character's wound level, Courage and part in the round."""
    state, injury = view.state, health.injury_of(view.state, who)
    level = injury.level
    boxes = HitPoints(Level.KILLED.lost - injury.lost, Level.KILLED.lost)
    if level.down:
        return Status(health=boxes, words=level.label, down=True, dead=level is Level.KILLED)
    plan = None if state.get(WON) else state.get(PLANS, who.id)
    rolling = any(part.stage in _AWAITED for part in state.about(PARTS, who.id).values())
    acts_now = plan is not None and view.once(rounds.next_up)[:1] == [who]
    return Status(
        health=boxes,
        words=_words(injury),
        pools=_pools(view, who, plan),
        intent=_intent(view, who, plan) if plan and not rolling else "",
        awaited=rolling or acts_now or rounds.must_declare(state, who),
    )


def _words(injury: Injury) -> str:
    if not injury.points:
        return injury.level.label
    return f"{injury.level.label}, {injury.points} damage"


def _pools(view: View, who: Character, plan: Plan | None) -> tuple[str, ...]:
    pools = []
    left = courage.left(view.state, view.rulings, who)
    if view.admits(who.known) and (left or who.role is Role.PARTY):
        pools.append(f"Courage {left}")
    if (dodge := view.state.get(DODGES, who.id)) is not None:
        pools.append(f"Dodge {dodge}")
    if plan:
        pools.append(f"Initiative {plan.initiative}")
    return tuple(pools)


def _intent(view: View, who: Character, plan: Plan) -> str:
    """Return what was declared, until its turn comes and the buttons for it take its place."""
    left = plan.actions - plan.taken
    if left <= 0:
        return "has acted"
    has_buttons = who.role is Role.PARTY or plan.intent in carried_weapons(view, who)
    if view.controls(who):
        waits = view.once(rounds.why_wait, who)
        # The referee sees whose turn it is from the rows.
        if (waits and not view.seat.referee) or (has_buttons and not waits):
            return waits
    return f"has declared {plan.intent}".rstrip() + (f", {counted(left, 'action')}" if left > 1 else "")


def heading(view: View) -> str:
    """Return the round, or how the fight ended."""
    if won := view.state.get(WON):
        return _ENDINGS[won]
    number = view.state.get(ROUND)
    return f"Round {number}" if number else ""


def turn_order(view: View) -> list[Character]:
    """Return those who have declared, the highest initiative first."""
    return [who for who, _ in rounds.order(view.state)]
