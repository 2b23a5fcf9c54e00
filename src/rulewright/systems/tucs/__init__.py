"""The Time Unit Combat System: AD&D fights with no rounds."""

from rulewright.kit import Panel, System
from rulewright.systems.tucs import actions, rulings, timeline
from rulewright.systems.tucs.attack import attack

SYSTEM = System(
    id="tucs",
    name="TUCS",
    tagline="AD&D fights with no rounds, on one running clock.",
    credit="The Time Unit Combat System for AD&D 2nd edition is by Nils-Børge Malkenes, with Nils Petter "
    "Skjervheim and André Simonsen (1997).",
    package=__name__,
    tests=(attack,),
    actions=(actions.declare, actions.advance, actions.effect, actions.interrupt),
    rulings=rulings.ALL,
    panels=(Panel("timeline", "Time line", timeline.panel),),
    summary=timeline.summary,
)
