"""Every command that a table of a given game takes."""

from rulewright.kit import Action, System
from rulewright.table import (
    adventure,
    adventure_draft,
    again,
    cast,
    chat,
    clocks,
    conditions,
    exploring,
    friends,
    handouts,
    items,
    notes,
    overruling,
    pictures,
    plan_edits,
    portraits,
    posts,
    prepared,
    prompts,
    requests,
    reviews,
    rolls,
    rulings,
    scenes,
    seating,
    shared_screen,
    sheets,
    undo,
)

_COMMON = (
    chat.say,
    posts.correct,
    *cast.ACTIONS,
    friends.friend,
    *notes.ACTIONS,
    *seating.ACTIONS,
    *shared_screen.ACTIONS,
    *(prompts.ask, prompts.answer, prompts.dismiss),
    *(undo.undo, undo.redo, undo.reveal, overruling.overrule),
    rulings.ruling,
    *conditions.ACTIONS,
    *requests.ACTIONS,
    *reviews.ACTIONS,
    *prepared.ACTIONS,
    *pictures.ACTIONS,
    *portraits.ACTIONS,
    *adventure.ACTIONS,
    *adventure_draft.ACTIONS,
    *plan_edits.ACTIONS,
    *scenes.ACTIONS,
    *handouts.ACTIONS,
    *clocks.ACTIONS,
    *exploring.ACTIONS,
    again.make_moves,
)


def actions(system: System) -> dict[str, Action]:
    """Return them by name. A game's own action replaces a common one of the same name."""
    tests = map(rolls.test_action, system.tests)
    optional = (*(sheets.ACTIONS if system.sheets else ()), *([items.hand_over] if system.belongings else ()))
    return {action.name: action for action in (*_COMMON, *optional, *tests, *system.actions)}
