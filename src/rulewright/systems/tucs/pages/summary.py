"""A viewer's part of the state, as JSON for programs."""

from typing import Any

from rulewright.kit import CHARACTERS, Character, State, View
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.shelves import (
    CARDS,
    LOST_SPELLS,
    RESULT,
    copies_left,
    effects_on,
    hit_points,
    standing,
)


def summary(view: View) -> dict[str, Any]:
    """Return the time line and the combatants."""
    state, queue = view.state, timeline.queue(view.state)
    return {
        "now": timeline.now(state),
        "queue": [{"who": who.name, "action": it.action, "due": it.due} for who, it in queue],
        "casting_windows": [
            {"who": who.name, "first": it.window[0], "last": it.window[-1]} for who, it in queue if it.window
        ],
        "effects": [
            {"name": effect.name, "ends": effect.ends} | ({"who": bearer.name} if bearer else {})
            for _, effect in timeline.effects(state)
            for bearer in [state.get(CHARACTERS, effect.bearer)]
        ],
        "lost_spells": lost_spells(view),
        "result": state.get(RESULT),
        "waiting": [who.name for who in timeline.awaited(state)],
        "combatants": [combatant(state, who) for who in view.characters],
    }


def combatant(state: State, who: Character) -> dict[str, Any]:
    """Return how a character is, with its numbers if they may be seen."""
    conditions = sorted({str(it.condition) for it in effects_on(state, who) if it.condition})
    shown: dict[str, Any] = {"who": who.name, "dead": not standing(state, who), "conditions": conditions}
    if card := state.get(CARDS, who.id):
        shown["hit_points"] = hit_points(state, who).left
        shown["spells"] = {it.name: copies_left(state, who, it) for it in card.deeds if it.spell}
    return shown


def lost_spells(view: View) -> list[dict[str, str]]:
    """Return the spells that have been lost in this fight, in order."""
    losses = [(who, loss) for who in view.characters for loss in view.state.get(LOST_SPELLS, who.id) or ()]
    return [{"who": who.name, "action": loss.spell} for who, loss in sorted(losses, key=lambda it: it[1].at)]
