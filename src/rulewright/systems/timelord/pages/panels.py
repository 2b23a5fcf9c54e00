"""What TIME LORD's templates are given."""

from typing import Any

from rulewright.kit import Odds, Panel, Role, Subject, View
from rulewright.systems.timelord.pages.builder import create_panel
from rulewright.systems.timelord.play.declare import intention
from rulewright.systems.timelord.play.health import may_wake
from rulewright.systems.timelord.play.odds import attack_odds
from rulewright.systems.timelord.play.shelves import (
    DECLARATIONS,
    DOWN,
    TURNS,
    VICTORY,
    attacks_by,
    charge_of,
    fighters,
    health_of,
    hindrance,
    is_empty,
)
from rulewright.systems.timelord.play.turn import obstacle
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import COMMON
from rulewright.systems.timelord.rules.health import Health
from rulewright.systems.timelord.rules.sheet import Sheet
from rulewright.systems.timelord.rules.turn import Fighter

_VICTORIES = {
    "party_wins": "The party won the last fight.",
    "party_loses": "The party lost the last fight.",
    "both_sides_fall": "The last fight left no one standing.",
}


def _marks(health: Health, *, referee: bool) -> list[str]:
    """Return the Wounds boxes. The referee sees through each "?"."""
    known = health.boxes.marked
    untold = health.untold.damage
    hidden = ["W?"] * untold.wounds + ["KO?"] * untold.shock if referee else ["?"] * health.boxes.unknown
    return ["W"] * known.wounds + ["KO"] * known.shock + hidden


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    """Return what a drawn sheet shows beside its numbers."""
    sheet, view, who = subject.sheet, subject.view, subject.who
    assert view
    assert who
    health, referee = health_of(view.state, who), view.seat.referee
    return {
        "commons": [name for name in COMMON if sheet.value(name)],
        "health": health,
        "hindrance": hindrance(view.state, who),
        "may_wake": hindrance(view.state, who) == DOWN,
        "label": health.label(sheet, referee=referee),
        "marks": _marks(health, referee=referee),
        "kept": creation.payment(sheet).left if sheet.rolls else {},
        "empty": [item for item in sheet.equipment if is_empty(view.state, who, item)],
        "charges": {it: charge_of(view.state, view.rulings, who, it) for it in sheet.equipment}
        if referee
        else {},
    }


def sheets_panel(view: View) -> dict[str, Any]:
    """Return the sheets that the viewer may act for."""
    subjects = filter(None, map(view.subject, view.own))
    return {"subjects": [(subject, sheet_context(subject)) for subject in subjects]}


def decisions_panel(view: View) -> dict[str, Any]:
    """Return those who may try to wake and, for the referee, those whose life is at stake."""
    own = [(who, health_of(view.state, who)) for who in view.own]
    return {
        "sleepers": [] if view.seat.referee else [who for who in view.own if may_wake(view.state, who)],
        "waiting": [] if view.seat.referee else [who for who, health in own if health.boxes.at_stake],
        "in_peril": [who for who, health in own if health.untold.peril],
        "dying": [who for who, health in own if health.untold.dying and not health.untold.peril],
    }


def fight_panel(view: View) -> dict[str, Any]:
    """Return a row for each character, with what it has declared and the odds of that."""
    everyone = fighters(view.state, view.state.all(DECLARATIONS))
    obstacles = {fighter.who.id: obstacle(view, fighter) for fighter in everyone}
    odds = _declared_odds(view, [fighter for fighter in everyone if not obstacles[fighter.who.id]])
    intentions = {fighter.who.id: intention(view, fighter) for fighter in everyone}
    rows = [
        {
            "who": who,
            "hindrance": hindrance(view.state, who),
            "intention": intentions.get(who.id),
            "obstacle": obstacles.get(who.id),
            "odds": odds.get(who.id),
        }
        for who in view.characters
        if not view.seat.referee or view.subject(who)
    ]
    played = view.state.get(TURNS) or 0
    victory = _VICTORIES.get(view.state.get(VICTORY) or "")
    return {"turn": played + 1, "rows": rows, "victory": victory, "fighting": bool(played or everyone)}


def _declared_odds(view: View, everyone: list[Fighter]) -> dict[str, Odds]:
    odds = {}
    for attack in attacks_by(view.state, view.rulings, everyone):
        target = attack.target
        # A player cannot see whether the referee's character is dodging.
        caveat = "" if view.seat.referee or target.role is Role.PARTY else ", if it does not dodge"
        odds[attack.lead.who.id] = attack_odds(f"To hurt {target.name}{caveat}", attack)
    return odds


PANELS = (
    Panel("fight", "Fight", fight_panel),
    Panel("sheets", "Sheet", sheets_panel),
    Panel("create", "Create", create_panel, place="builder"),
    Panel("decisions", "Decisions", decisions_panel, pinned=True),
)
