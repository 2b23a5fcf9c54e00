"""Forecasts: a fight played many times by a game's own rules. Nothing here knows any game."""

from rulewright.kit.tactic import Sides, Tactic

__all__ = ["Sides", "Tactic"]
