"""The ICON system of Last Unicorn Games' Star Trek role-playing game."""

from rulewright.kit import System
from rulewright.systems.icon import rulings
from rulewright.systems.icon.tests import skill_test

SYSTEM = System(
    id="icon",
    name="ICON",
    tagline="Starfleet officers, the Drama Die and a little Courage.",
    credit="The ICON system is from the Star Trek role-playing game by Last Unicorn Games.",
    package=__name__,
    tests=(skill_test,),
    rulings=rulings.ALL,
)
