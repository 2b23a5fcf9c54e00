"""TIME LORD, the Doctor Who role-playing game."""

from importlib.resources import files

from rulewright.kit import Panel, Sheets, System
from rulewright.systems.timelord import (
    builder,
    equipment,
    experience,
    healing,
    panels,
    questionnaire,
    reading,
    rulings,
    turn,
)
from rulewright.systems.timelord.abilities import NAMES, Ability
from rulewright.systems.timelord.companions import companion_tool
from rulewright.systems.timelord.declare import declare
from rulewright.systems.timelord.difference import ability_test, beat_the_difference
from rulewright.systems.timelord.reading import read_sheet
from rulewright.systems.timelord.sheet import SHEETS, Item, Sheet
from rulewright.systems.timelord.strike import Blow, attack, strike
from rulewright.systems.timelord.tactics import TACTIC
from rulewright.systems.timelord.writing import write

__all__ = [
    "SYSTEM",
    "Ability",
    "Blow",
    "Item",
    "Sheet",
    "beat_the_difference",
    "read_sheet",
    "strike",
    "write",
]

SYSTEM = System(
    id="timelord",
    name="TIME LORD",
    tagline="Companions in time and space, on the gap between two dice.",
    credit="TIME LORD is by Ian Marsh and Peter Darvill-Evans (1991).",
    package=__name__,
    tests=(ability_test, attack, experience.experience),
    actions=(
        declare,
        turn.resolve,
        *healing.ACTIONS,
        *equipment.ACTIONS,
        *experience.ACTIONS,
        *builder.ACTIONS,
        *questionnaire.ACTIONS,
    ),
    rulings=rulings.ALL,
    panels=(
        Panel("fight", "Fight", turn.context),
        Panel("sheets", "Sheet", panels.sheets_panel),
        Panel("create", "Create", panels.create_panel),
        Panel("decisions", "Decisions", panels.decisions_panel, pinned=True),
    ),
    sheets=Sheets(
        shelf=SHEETS,
        read=reading.read,
        write=write,
        examples=files(__name__) / "sheets",
        context=panels.sheet_context,
        recognises=reading.is_stat_block,
    ),
    tools=(companion_tool, questionnaire.questionnaire_tool),
    summary=panels.summary,
    tactic=TACTIC,
    abilities=NAMES,
    books=files(__name__) / "books",
)
