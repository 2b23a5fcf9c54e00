"""One definition of a rule that rolls, replays, takes real dice and gives exact odds."""

from rulewright.chance.dice import Dice, Drawable, TracedDice
from rulewright.chance.distribution import Distribution
from rulewright.chance.rule import Rule, rule
from rulewright.chance.solver import solve
from rulewright.chance.sources import GivenDice, NeedsDie, RandomDice
from rulewright.chance.trace import Die, Note

__all__ = [
    "Dice",
    "Die",
    "Distribution",
    "Drawable",
    "GivenDice",
    "NeedsDie",
    "Note",
    "RandomDice",
    "Rule",
    "TracedDice",
    "rule",
    "solve",
]
