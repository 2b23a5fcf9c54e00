"""Every command that a table of a given game takes."""

from rulewright.kit import Action, System
from rulewright.table import cast, chat, prompts, rolls, rulings, sheets


def actions(system: System) -> dict[str, Action]:
    """A game's own action replaces a common one of the same name."""
    common = (*cast.ACTIONS, chat.say, prompts.ask, prompts.answer, prompts.dismiss, rulings.ruling)
    tests = map(rolls.test_action, system.tests)
    return {
        action.name: action
        for action in (*common, *(sheets.ACTIONS if system.sheets else ()), *tests, *system.actions)
    }
