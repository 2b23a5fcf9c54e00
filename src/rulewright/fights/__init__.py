"""Who wins a fight, how long it takes and who falls: exactly or by simulation, from the game's own rules."""

from rulewright.fights.fight import Fight
from rulewright.fights.results import Interval, Result

__all__ = ["Fight", "Interval", "Result"]
