"""TUGS, a frame for designing one's own game."""

from importlib.resources import files

from rulewright.kit import Panel, Sheets, System
from rulewright.systems.tugs import awards, builder, editor, health, panels, rulings, search, turns, waivers
from rulewright.systems.tugs.creation import appraise
from rulewright.systems.tugs.library import read_setting, template
from rulewright.systems.tugs.quick import quick_build
from rulewright.systems.tugs.reading import read, read_sheet
from rulewright.systems.tugs.sheet import SHEETS, Hobby, Sheet
from rulewright.systems.tugs.tests import resisted, skill_test
from rulewright.systems.tugs.tools import TOOLS
from rulewright.systems.tugs.using import use
from rulewright.systems.tugs.writing import write

__all__ = [
    "SYSTEM",
    "Hobby",
    "Sheet",
    "appraise",
    "quick_build",
    "read_setting",
    "read_sheet",
    "template",
    "write",
]

SYSTEM = System(
    id="tugs",
    name="TUGS",
    tagline="Any world that you can invent, on one d20.",
    credit="TUGS belongs to its author. The settings that ship with it, and their lists, are our own.",
    package=__name__,
    tests=(skill_test, resisted),
    actions=(
        use,
        *health.ACTIONS,
        *turns.ACTIONS,
        *awards.ACTIONS,
        *waivers.ACTIONS,
        *builder.ACTIONS,
        *search.ACTIONS,
        *editor.ACTIONS,
    ),
    rulings=rulings.ALL,
    panels=(
        Panel("play", "Sheet", panels.play_panel),
        Panel("fight", "Fight", panels.fight_panel),
        Panel("create", "Create", panels.create_panel),
        Panel("setting", "Setting", editor.context),
    ),
    sheets=Sheets(
        shelf=SHEETS,
        read=read,
        write=write,
        examples=files(__name__) / "sheets",
        context=panels.sheet_context,
    ),
    tools=TOOLS,
    summary=panels.summary,
)
