"""How a character stands, and where the fight does."""

from rulewright.kit import Character, HitPoints, Status, View
from rulewright.systems.timelord.play.declare import intention
from rulewright.systems.timelord.play.shelves import DECLARATIONS, SHEETS, TURNS, health_of, hindrance
from rulewright.systems.timelord.rules.health import Harm, Health, in_words, most_wounds
from rulewright.systems.timelord.rules.turn import Fighter


def status(view: View, who: Character) -> Status:
    """Return a character at a glance. Its boxes run out where the test against death begins."""
    health, sheet = health_of(view.state, who), view.state.get(SHEETS, who.id)
    declared, able = view.state.get(DECLARATIONS, who.id), not hindrance(view.state, who)
    damage = health.boxes.marked.wounds + health.boxes.marked.shock + health.boxes.unknown
    return Status(
        health=HitPoints.after_damage(most_wounds(view.rulings, sheet), damage) if sheet else None,
        words=_words(health),
        down=health.status.down,
        dead=health.status.dead,
        intent=intention(view, Fighter(who, sheet, declared)) if sheet and declared and able else "",
        awaited=bool(sheet and able and not declared and view.controls(who) and view.state.get(TURNS)),
    )


def _words(health: Health) -> str:
    if health.status.dead:
        return "Dead"
    marked = health.boxes.marked
    words = ["Down"] * health.status.down + [in_words(harm, marked[harm]) for harm in Harm if marked[harm]]
    return ", ".join(words + [f"{health.boxes.unknown} unknown"] * bool(health.boxes.unknown))


def heading(view: View) -> str:
    """Return the turn that is being declared, during a fight."""
    played = view.state.get(TURNS) or 0
    return f"Turn {played + 1}" if played else ""
