"""Where a turn's moves take those who are on a plan."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulewright.kit import Positions
from rulewright.systems.timelord.rules.turn import Fighter


class Walk(NamedTuple):
    """One fighter's move, and everyone's positions after it."""

    fighter: Fighter
    positions: Positions[str]

    @property
    def area(self) -> str:
        """Where it ends."""
        return self.positions.areas[self.fighter.who.id]


def walks(start: Positions[str], arrived: Iterable[Fighter]) -> Iterator[Walk]:
    """Yield the moves of those who passed the test. Each heads for its area, or for where its target was."""
    now = start
    for fighter in sorted(arrived, key=lambda each: not each.closing):
        who, declared = fighter.who.id, fighter.declared
        goal = declared.to or start.areas.get(declared.target)
        # Two who charge each other meet, and do not change places.
        met = not declared.to and now.areas.get(declared.target) == now.areas.get(who)
        if goal and who in now.areas and not met:
            now = now.after_walk(who, goal, declared.move)
            yield Walk(fighter, now)
