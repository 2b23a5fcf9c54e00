"""Exact odds for an expression. The work is planned and priced first, and done only if it is in budget."""

from rulewright.notation.odds.planner import Planner
from rulewright.notation.odds.query import find_odds
from rulewright.notation.odds.work import DEFAULT_BUDGET, TABLE_BUDGET, Progress, Work

__all__ = ["DEFAULT_BUDGET", "TABLE_BUDGET", "Planner", "Progress", "Work", "find_odds"]
