"""TIME LORD, the Doctor Who role-playing game."""

from rulewright.kit import System
from rulewright.systems.timelord.difference import ability_test

SYSTEM = System(
    id="timelord",
    name="TIME LORD",
    tagline="Companions in time and space, on the gap between two dice.",
    credit="TIME LORD is by Ian Marsh and Peter Darvill-Evans (1991).",
    package=__name__,
    tests=(ability_test,),
)
