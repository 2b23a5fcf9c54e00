"""The fight at a glance: the count, the order of the rows, and how each combatant stands."""

from rulewright.kit import Character, Status, View, is_friend, takes_part
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.moves import describe
from rulewright.systems.tucs.play.shelves import (
    CARDS,
    INTENTS,
    RESULT,
    SKIPPED,
    effects_on,
    hit_points,
    standing,
)
from rulewright.systems.tucs.play.targets import aim
from rulewright.systems.tucs.play.victory import is_moot
from rulewright.systems.tucs.rules.sheet import Condition
from rulewright.systems.tucs.rules.timeline import Declaration

_RESULTS = {"party_wins": "won", "party_loses": "lost", "both_sides_fall": "all fallen"}


def heading(view: View) -> str:
    """Return the count, and how the fight has ended if it has."""
    count, result = f"TU {timeline.now(view.state)}", view.state.get(RESULT)
    return f"{count} · {_RESULTS[result]}" if result else count


def turn_order(view: View) -> list[Character]:
    """Return those who have declared, the first due first, and then the rest of the living."""
    declared = [who for who, _ in timeline.queue(view.state)]
    return list(dict.fromkeys([*declared, *(who for who in view.characters if _is_in_it(view, who))]))


def status(view: View, who: Character) -> Status:
    """Return a combatant's hit points and next action, as far as this person may know them."""
    state = view.state
    card, declared, dead = state.get(CARDS, who.id), timeline.pending(state, who), not standing(state, who)
    if is_moot(state, who):
        declared = None
    points = hit_points(state, who) if card else None
    hindrance = None if dead else timeline.hindrance(state, who)
    return Status(
        health=points,
        words="Dead" if dead else f"{points.left} of {points.most}" if points else "",
        down=dead,
        dead=dead,
        pools=() if dead else (*([f"AC {card.ac}"] if card else []), *_marks(view, who)),
        intent=_intent(view, who, declared) if declared else f"is {hindrance}" if hindrance else "",
        awaited=_awaited(view, who, declared),
    )


def _marks(view: View, who: Character) -> list[str]:
    conditions = {it.condition for it in effects_on(view.state, who)}
    marks = [it.capitalize() for it in (Condition.HASTED, Condition.SLOWED) if it in conditions]
    return [*marks, "Skipped"] if view.state.get(SKIPPED, who.id) else marks


def _intent(view: View, who: Character, declared: Declaration) -> str:
    """Return what is declared and when, with the TUs in which a spell can still be lost."""
    now, intent, window = timeline.now(view.state), view.state.get(INTENTS, who.id), declared.window
    words = describe(intent.deed, aim(view, view.state, who, intent)) if intent else declared.action
    if declared.due == now:
        return f"now: {words}"
    if not window:
        return f"at TU {declared.due}: {words}"
    if now in window:
        return f"at TU {declared.due}: {words}. Casting now: a blow loses it"
    span = f"{window[0]} to {window[-1]}" if len(window) > 1 else window[0]
    return f"at TU {declared.due}: {words}. Can be lost at TU {span}"


def _awaited(view: View, who: Character, declared: Declaration | None) -> bool:
    """Return whether a fight that is going on waits for this combatant."""
    state = view.state
    if state.get(SKIPPED, who.id):
        return False
    if declared:
        return declared.due == timeline.now(state)
    free = takes_part(view.state, who) and not timeline.hindrance(state, who)
    return free and not state.get(RESULT) and view.once(_under_way)


def _is_in_it(view: View, who: Character) -> bool:
    return standing(view.state, who) and not is_friend(view.state, who)


def _under_way(view: View) -> bool:
    return timeline.under_way(view.state)
