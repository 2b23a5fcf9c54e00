"""Which foes a character can get at on the plan, as an answer that most steps leave alone.

A list of moves that read each foe's area would be made again whenever anyone took a step.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rulewright.kit.characters import CHARACTERS, Character, Role
from rulewright.kit.figures import FIGURES
from rulewright.kit.plans import KNOWN_PLAN, WHOLE_PLAN, Plan, plan_of
from rulewright.kit.state import Derived, State


class Reach(NamedTuple):
    """The ids of those on a character's other side whose figures are not in its area."""

    apart: frozenset[str] = frozenset()
    """All of them."""
    barred: frozenset[str] = frozenset()
    """Those to whom there is no walk."""
    cut_off: frozenset[str] = frozenset()
    """Those to whom there is no range either."""

    def can_close_with(self, foe: Character) -> bool:
        """Return whether a foe is in another area, and there is a walk to it."""
        return foe.id in self.apart and foe.id not in self.barred


def reach_of(state: State, who: Character) -> Reach:
    """Return how the plan limits a character's attacks. What rests on this outlasts a mere step."""
    return state.derived(_REACH, who.id) or Reach()


def _reaches(state: State) -> dict[str, Reach]:
    plan, areas = plan_of(state), state.all(FIGURES)
    if plan is None:
        return {}
    sides: dict[bool, dict[str, str]] = {True: {}, False: {}}
    for key, area in areas.items():
        if who := state.get(CHARACTERS, key):
            sides[who.role is Role.PARTY][key] = area
    return _against(plan, sides[True], sides[False]) | _against(plan, sides[False], sides[True])


def _against(plan: Plan, side: Mapping[str, str], foes: Mapping[str, str]) -> dict[str, Reach]:
    """Return the reach of each of a side. Both sides are given as each figure's area."""
    held, walks, ranges = set(foes.values()), plan.regions[True], plan.regions[False]

    @cache
    def reach(melee: str | None, walk: str | None, range_: str | None) -> Reach:
        return Reach(
            frozenset(key for key, at in foes.items() if at != melee),
            frozenset(key for key, at in foes.items() if walks.get(at) != walk),
            frozenset(key for key, at in foes.items() if ranges.get(at) != range_),
        )

    return {key: reach(at if at in held else None, walks.get(at), ranges.get(at)) for key, at in side.items()}


_REACH = Derived("reach", _reaches, FIGURES, CHARACTERS, WHOLE_PLAN, KNOWN_PLAN)
