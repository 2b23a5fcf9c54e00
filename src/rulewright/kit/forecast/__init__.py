"""Forecasts: a fight played many times by a game's own actions. Nothing here knows any game."""

from rulewright.kit.forecast.tactic import Sides, Tactic

__all__ = ["Sides", "Tactic"]
