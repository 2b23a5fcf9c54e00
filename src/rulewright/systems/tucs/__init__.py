"""The Time Unit Combat System: AD&D fights with no rounds."""

from importlib.resources import files

from rulewright.kit import Panel, Sheets, System
from rulewright.systems.tucs import counting, declare, effects, equipment, health, panels, reading, rulings
from rulewright.systems.tucs.attack import attack, save
from rulewright.systems.tucs.card import CARDS
from rulewright.systems.tucs.tactics import TACTIC
from rulewright.systems.tucs.writing import write

__all__ = ["SYSTEM"]

SYSTEM = System(
    id="tucs",
    name="TUCS",
    tagline="AD&D fights with no rounds, on one running clock.",
    credit="The Time Unit Combat System for AD&D 2nd edition is by Nils-Børge Malkenes, with Nils Petter "
    "Skjervheim and André Simonsen (1997).",
    package=__name__,
    tests=(attack, save),
    actions=(*declare.ACTIONS, *counting.ACTIONS, *effects.ACTIONS, *health.ACTIONS, *equipment.ACTIONS),
    rulings=rulings.ALL,
    panels=(
        Panel("timeline", "Time line", panels.timeline_panel),
        Panel("cards", "Cards", panels.cards_panel),
        Panel("turn", "Your turn", panels.turn_panel, pinned=True),
    ),
    sheets=Sheets(
        shelf=CARDS,
        read=reading.read,
        write=write,
        examples=files(__name__) / "cards",
        context=panels.card_context,
        recognises=reading.is_line,
    ),
    summary=panels.summary,
    tactic=TACTIC,
)
