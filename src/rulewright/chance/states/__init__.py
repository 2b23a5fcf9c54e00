"""Exact odds where play can go round and round, and a player makes choices: a Markov decision process."""

from rulewright.chance.states.bundles import Lanes
from rulewright.chance.states.effort import Effort
from rulewright.chance.states.graph import Graph, Weights, components, explore
from rulewright.chance.states.loops import Chance
from rulewright.chance.states.solving import Solution, Survey, estimate, play_at_random, play_best

__all__ = [
    "Chance",
    "Effort",
    "Graph",
    "Lanes",
    "Solution",
    "Survey",
    "Weights",
    "components",
    "estimate",
    "explore",
    "play_at_random",
    "play_best",
]
