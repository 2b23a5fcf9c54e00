"""The ICON system of Last Unicorn Games' Star Trek role-playing game."""

from dataclasses import replace as _replace
from importlib.resources import files as _files

from rulewright.kit import System
from rulewright.systems.icon.files.reading import read_sheet
from rulewright.systems.icon.files.tools import TOOLS
from rulewright.systems.icon.pages.panels import PANELS, sheet_context
from rulewright.systems.icon.pages.status import heading, status, turn_order
from rulewright.systems.icon.pages.summary import summary
from rulewright.systems.icon.play import (
    answers,
    attempts,
    builder,
    chat,
    checks,
    combat,
    episodes,
    equipment,
    group_checks,
    initiative,
    officers,
    terminal,
)
from rulewright.systems.icon.play.checks import hand_for
from rulewright.systems.icon.play.experience import improve
from rulewright.systems.icon.play.health import hindrance
from rulewright.systems.icon.play.leaving import leave
from rulewright.systems.icon.play.moves import moves, seat_moves
from rulewright.systems.icon.play.reference import look_up_term
from rulewright.systems.icon.play.shelves import SHEET_FILES
from rulewright.systems.icon.play.tactic import TACTIC
from rulewright.systems.icon.rules import rulings
from rulewright.systems.icon.rules.checks import Hand, Outcome, Verdict, single
from rulewright.systems.icon.rules.group_checks import Contest, combined, extended, opposed
from rulewright.systems.icon.rules.health import Injury, Level, hurt
from rulewright.systems.icon.rules.sheet import Sheet, Skill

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
    tests=checks.TESTS,
    terminal_tests=terminal.TESTS,
    actions=(
        attempts.roll_for_result,
        *answers.ACTIONS,
        *group_checks.ACTIONS,
        *initiative.ACTIONS,
        *combat.ACTIONS,
        *episodes.ACTIONS,
        improve,
        *equipment.ACTIONS,
        *officers.ACTIONS,
        *builder.ACTIONS,
        look_up_term,
    ),
    rulings=rulings.ALL,
    moves=moves,
    seat_moves=seat_moves,
    hindrance=hindrance,
    leave=leave,
    status=status,
    heading=heading,
    turn_order=turn_order,
    belongings=equipment.BELONGINGS,
    panels=PANELS,
    sheets=_replace(SHEET_FILES, context=sheet_context),
    tools=TOOLS,
    slashes=chat.SLASHES,
    summary=summary,
    tactic=TACTIC,
    scripts=_files(__name__) / "files" / "scripts",
    adventures=_files(__name__) / "files" / "adventures",
)
