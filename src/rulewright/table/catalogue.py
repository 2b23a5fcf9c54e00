"""Every command that a table of a given game takes."""

from rulewright.kit import Action, System
from rulewright.table import (
    cast,
    chat,
    hindsight,
    notes,
    overruling,
    prompts,
    rolls,
    rulings,
    seating,
    sheets,
)

_COMMON = (
    chat.say,
    *cast.ACTIONS,
    *notes.ACTIONS,
    *seating.ACTIONS,
    *(prompts.ask, prompts.answer, prompts.dismiss),
    *(hindsight.undo, hindsight.reveal, overruling.overrule),
    rulings.ruling,
)


def actions(system: System) -> dict[str, Action]:
    """A game's own action replaces a common one of the same name."""
    tests = map(rolls.test_action, system.tests)
    return {
        action.name: action
        for action in (*_COMMON, *(sheets.ACTIONS if system.sheets else ()), *tests, *system.actions)
    }
