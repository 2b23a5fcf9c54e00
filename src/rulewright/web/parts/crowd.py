"""Who, on a crowded plan, has nothing to do with the party just now.

No attack is suggested for them. Otherwise each step that a player took would aim every foe's afresh.
"""

from rulewright.kit import CHARACTERS, Character, Role, State, View
from rulewright.kit.figures import FIGURES
from rulewright.kit.plans import WHOLE_PLAN
from rulewright.kit.state import Derived

CROWD = 16
"""Characters in view, besides the party."""


def is_elsewhere(view: View, who: Character) -> bool:
    """Return whether one of a crowd is further from the party than the next area."""
    return bool(view.state.derived(_FAR_OFF, who.id))


def _far_off(state: State) -> dict[str, bool]:
    plan = state.get(WHOLE_PLAN)
    if plan is None:
        return {}
    roles = {key: who.role for key, who in state.all(CHARACTERS).items()}
    areas = state.all(FIGURES)
    theirs = {area for key, area in areas.items() if roles.get(key) is Role.PARTY}
    if not theirs or sum(role not in (Role.PARTY, Role.HIDDEN) for role in roles.values()) <= CROWD:
        return {}
    near = theirs.union(*(way.areas for way in plan.ways if not theirs.isdisjoint(way.areas)))
    return {key: True for key, area in areas.items() if area not in near}


_FAR_OFF = Derived("far-off", _far_off, FIGURES, CHARACTERS, WHOLE_PLAN)
