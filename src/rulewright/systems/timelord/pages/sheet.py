"""What a drawn sheet shows beside its numbers."""

from typing import Any

from rulewright.kit import Subject
from rulewright.systems.timelord.play.shelves import charge_of, health_of, hindrance, is_empty
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import COMMON
from rulewright.systems.timelord.rules.health import Health
from rulewright.systems.timelord.rules.sheet import Sheet


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    """Return the variables of `sheet.html` and `own_sheet.html`."""
    sheet, view, who = subject.sheet, subject.view, subject.who
    assert view
    assert who
    health, referee = health_of(view.state, who), view.seat.referee
    guns = sheet.equipment if referee else ()
    return {
        "commons": [name for name in COMMON if sheet.value(name)],
        "able": not hindrance(view.state, who),
        "condition": _condition(health, sheet, referee=referee),
        "marks": _marks(health, referee=referee),
        "kept": creation.payment(sheet).left if sheet.rolls else {},
        "empty": [item for item in sheet.equipment if is_empty(view.state, who, item)],
        "charges": {gun: charge_of(view.state, view.rulings, who, gun) for gun in guns},
    }


def _condition(health: Health, sheet: Sheet, *, referee: bool) -> str:
    """Return how a character is, in words. One who has fallen is never "Unhurt"."""
    label = health.label(sheet, referee=referee)
    if health.status.dead:
        return "Dead"
    if not health.status.down:
        return label
    return f"Down · {label}" if health.total or (health.boxes.unknown and not referee) else "Down"


def _marks(health: Health, *, referee: bool) -> list[str]:
    """Return the Wounds boxes. The referee sees through each "?"."""
    known = health.boxes.marked
    untold = health.untold.damage
    hidden = ["W?"] * untold.wounds + ["KO?"] * untold.shock if referee else ["?"] * health.boxes.unknown
    return ["W"] * known.wounds + ["KO"] * known.shock + hidden
