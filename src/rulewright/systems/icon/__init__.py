"""The ICON system of Last Unicorn Games' Star Trek role-playing game."""

from dataclasses import replace

from rulewright.kit import Panel, System
from rulewright.systems.icon import rulings, terminal, tests, tools
from rulewright.systems.icon.drama import Hand, Outcome, Verdict, single
from rulewright.systems.icon.files.sheets import SHEET_FILES, read_sheet
from rulewright.systems.icon.play import (
    answers,
    attempts,
    builder,
    chat,
    combat,
    episodes,
    groups,
    initiative,
    officers,
    panels,
)
from rulewright.systems.icon.sheet import Sheet, Skill
from rulewright.systems.icon.tests import hand_for
from rulewright.systems.icon.together import Contest, combined, extended, opposed
from rulewright.systems.icon.wounds import Injury, Level, hurt

__all__ = [
    "SYSTEM",
    "Contest",
    "Hand",
    "Injury",
    "Level",
    "Outcome",
    "Sheet",
    "Skill",
    "Verdict",
    "combined",
    "extended",
    "hand_for",
    "hurt",
    "opposed",
    "read_sheet",
    "single",
]

SYSTEM = System(
    id="icon",
    name="ICON",
    tagline="Starfleet officers, the Drama Die and a little Courage.",
    credit="The ICON system is from the Star Trek role-playing game by Last Unicorn Games.",
    package=__name__,
    tests=(tests.skill_test, tests.opposed, tests.wounds),
    terminal_tests=(terminal.combined, terminal.extended, terminal.attack),
    actions=(
        attempts.roll_for_result,
        *answers.ACTIONS,
        *groups.ACTIONS,
        *initiative.ACTIONS,
        *combat.ACTIONS,
        *episodes.ACTIONS,
        *officers.ACTIONS,
        *builder.ACTIONS,
    ),
    rulings=rulings.ALL,
    panels=(
        Panel("sheets", "Sheet", panels.sheets_panel),
        Panel("action", "Action", panels.action_panel),
        Panel("create", "Create", builder.context),
        Panel("decisions", "Decisions", panels.decisions_panel, pinned=True),
    ),
    sheets=replace(SHEET_FILES, context=panels.sheet_context),
    tools=(tools.build, tools.copy_pack, tools.odds_table),
    slashes=chat.SLASHES,
    summary=panels.summary,
)
