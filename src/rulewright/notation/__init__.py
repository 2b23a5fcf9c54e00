"""The dice and formula language: whatever can be rolled has exact odds."""

from rulewright.notation.errors import NotationError
from rulewright.notation.expression import Expression, parse
from rulewright.notation.odds import DEFAULT_BUDGET, TABLE_BUDGET
from rulewright.notation.roll import Roll

__all__ = ["DEFAULT_BUDGET", "TABLE_BUDGET", "Expression", "NotationError", "Roll", "parse"]
