"""What TIME LORD's templates and its JSON state are given."""

from typing import Any

from rulewright.kit import Character, Subject, View
from rulewright.systems.timelord import builder, creation, questionnaire
from rulewright.systems.timelord.abilities import COMMON
from rulewright.systems.timelord.declarations import DECLARATIONS
from rulewright.systems.timelord.equipment import EMPTY, charge_of, gun_key
from rulewright.systems.timelord.injuries import Harm, Health
from rulewright.systems.timelord.sheet import SHEETS, Sheet
from rulewright.systems.timelord.turn import TURNS


def marks(health: Health, *, referee: bool) -> list[str]:
    """The Wounds boxes. The referee sees through each "?"."""
    known = health.boxes.marked
    untold = health.untold.damage
    hidden = ["W?"] * untold.wounds + ["KO?"] * untold.shock if referee else ["?"] * health.boxes.unknown
    return ["W"] * known.wounds + ["KO"] * known.shock + hidden


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    sheet, view, who = subject.sheet, subject.view, subject.who
    assert view
    assert who
    health, referee = Health.of(view.state, who), view.seat.referee
    return {
        "commons": [name for name in COMMON if sheet.value(name)],
        "health": health,
        "label": health.label(sheet, referee=referee),
        "marks": marks(health, referee=referee),
        "kept": creation.payment(sheet).left if sheet.rolls else {},
        "empty": [item for item in sheet.equipment if view.state.get(EMPTY, gun_key(who, item))],
        "charges": {it: charge_of(view.state, view.rulings, who, it) for it in sheet.equipment}
        if referee
        else {},
    }


def sheets_panel(view: View) -> dict[str, Any]:
    subjects = filter(None, map(view.subject, view.own))
    return {"subjects": [(subject, sheet_context(subject)) for subject in subjects]}


def create_panel(view: View) -> dict[str, Any]:
    return {**builder.context(view), **questionnaire.context(view), "commons": list(COMMON)}


def decisions_panel(view: View) -> dict[str, Any]:
    """Whoever is down is offered the roll to wake, and the referee any life that hangs in the balance."""
    own = [(who, Health.of(view.state, who)) for who in view.own]
    sleepers = [who for who, it in own if it.status.down and not (it.status.dead or it.status.stirred)]
    return {
        "sleepers": [] if view.seat.referee else sleepers,
        "in_peril": [who for who, health in own if health.untold.peril],
        "dying": [who for who, health in own if health.untold.dying and not health.untold.peril],
    }


def summary(view: View) -> dict[str, Any]:
    names = {who.id: who.name for who in view.characters}
    return {
        "turn": (view.state.get(TURNS) or 0) + 1,
        "health": {who.name: _health(view, who) for who in view.characters},
        "declarations": {
            names[key]: {**DECLARATIONS.dump(declared), "target": names.get(declared.target)}
            for key, declared in view.state.all(DECLARATIONS).items()
        },
    }


def _health(view: View, who: Character) -> dict[str, Any]:
    health, sheet = Health.of(view.state, who), view.state.get(SHEETS, who.id)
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
