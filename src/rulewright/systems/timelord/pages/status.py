"""How a character stands, and where the fight does."""

from rulewright.kit import Character, HitPoints, Role, Status, View, takes_part
from rulewright.systems.timelord.play.declare import intention
from rulewright.systems.timelord.play.shelves import (
    DECLARATIONS,
    SHEETS,
    TURNS,
    health_of,
    is_fighting,
    measured,
)
from rulewright.systems.timelord.play.turn import obstacle
from rulewright.systems.timelord.rules.health import Harm, Health, in_words, most_wounds
from rulewright.systems.timelord.rules.sheet import Sheet
from rulewright.systems.timelord.rules.turn import Fighter


def status(view: View, who: Character) -> Status:
    """Return a character at a glance. It has a box for each Wound that it can take with no risk of death."""
    health, sheet = health_of(view.state, who), view.state.get(SHEETS, who.id)
    down, dead = health.status.down, health.status.dead
    if sheet is None:
        return Status(words="Dead" if dead else "Down" if down else "", down=down, dead=dead)
    # The referee's total has what lies under each "?" in it already.
    unknown = 0 if view.seat.referee else health.boxes.unknown
    intent, awaited = _intent(view, who, sheet, health)
    return Status(
        health=HitPoints.after_damage(most_wounds(view.rulings, sheet), health.total + unknown),
        words=_words(health, unknown),
        down=down,
        dead=dead,
        intent=intent,
        awaited=awaited,
    )


def _words(health: Health, unknown: int) -> str:
    if health.status.dead:
        return "Dead"
    words = ["Down"] if health.status.down else []
    words += [in_words(harm, health[harm]) for harm in Harm if health[harm]]
    if unknown:
        words.append(f"{unknown} unknown")
    return ", ".join(words) or "Unhurt"


def _intent(view: View, who: Character, sheet: Sheet, health: Health) -> tuple[str, bool]:
    """Return what a character is about to do, and whether the turn is waiting for it to declare."""
    if health.status.dead:
        return "", False
    if health.untold.dying and not health.untold.peril:
        return "failed the test against death", False
    if health.at_stake or health.boxes.at_stake:
        return "may die of those Wounds", False
    if health.status.down:
        waits = health.status.stirred and view.controls(who) and not view.seat.referee
        return "can try again to wake once time passes" if waits else "", False
    if declared := view.state.get(DECLARATIONS, who.id):
        fighter = measured(view.state, Fighter(who, sheet, declared))
        problem = obstacle(view, fighter)
        return (f"must declare again. {problem}", True) if problem else (intention(view, fighter), False)
    # A player is not shown whether a foe has declared.
    told = who.role is Role.PARTY or (view.seat.referee and takes_part(view.state, who))
    return "", told and view.once(is_fighting)


def heading(view: View) -> str:
    """Return the turn that is being declared, during a fight."""
    return f"Turn {(view.state.get(TURNS) or 0) + 1}" if view.once(is_fighting) else ""
