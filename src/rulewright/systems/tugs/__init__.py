"""TUGS, a frame for designing one's own game."""

from rulewright.kit import System
from rulewright.systems.tugs import rulings
from rulewright.systems.tugs.tests import skill_test

SYSTEM = System(
    id="tugs",
    name="TUGS",
    tagline="Any world that you can invent, on one d20.",
    credit="TUGS belongs to its author.",
    package=__name__,
    tests=(skill_test,),
    rulings=rulings.ALL,
)
