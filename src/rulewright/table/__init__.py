"""Commands become events, events become state, and state becomes one person's view."""

from rulewright.table.store import Store
from rulewright.table.table import Table
from rulewright.table.venue import Venue

__all__ = ["Store", "Table", "Venue"]
