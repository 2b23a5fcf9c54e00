"""TIME LORD's part of a viewer's state, as JSON for programs."""

from typing import Any

from rulewright.kit import Character, View
from rulewright.systems.timelord.play.shelves import DECLARATIONS, SHEETS, TURNS, VICTORY, health_of
from rulewright.systems.timelord.rules.health import Harm


def summary(view: View) -> dict[str, Any]:
    """Return the turn, how the last fight ended, everyone's health, and the declarations in view."""
    names = {who.id: who.name for who in view.characters}
    return {
        "turn": (view.state.get(TURNS) or 0) + 1,
        "last_fight": view.state.get(VICTORY),
        "health": {who.name: _health(view, who) for who in view.characters},
        "declarations": {
            names[key]: {**DECLARATIONS.dump(declared), "target": names.get(declared.target)}
            for key, declared in view.state.all(DECLARATIONS).items()
        },
    }


def _health(view: View, who: Character) -> dict[str, Any]:
    health, sheet = health_of(view.state, who), view.state.get(SHEETS, who.id)
    status = {"down": health.status.down, "dead": health.status.dead}
    if sheet is None:
        return status
    label = health.label(sheet, referee=view.seat.referee)
    return {
        **status,
        **{harm.value: health[harm] for harm in Harm},
        "unknown": health.boxes.unknown,
        "label": label,
    }
