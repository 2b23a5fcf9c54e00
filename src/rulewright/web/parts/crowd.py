"""Who, on a crowded plan, has nothing to do with the party just now.

Their rows have no buttons. Otherwise each step that a player took would aim every foe's attack afresh.
"""

from rulewright.kit import Character, Role, View, area_of, plan_of
from rulewright.web.parts.figures import status_of

CROWD = 16
"""Characters in view, besides the party."""


def is_elsewhere(view: View, who: Character) -> bool:
    """Return whether one of a crowd is further from the party than the next area, and is not awaited."""
    area = area_of(view.state, who)
    if area is None or not view.once(_is_crowded) or status_of(view, who).awaited:
        return False
    near = view.once(_near_the_party)
    return bool(near) and area not in near


def _is_crowded(view: View) -> bool:
    return sum(who.role not in (Role.PARTY, Role.HIDDEN) for who in view.characters) > CROWD


def _near_the_party(view: View) -> frozenset[str]:
    plan, theirs = plan_of(view.state), {area_of(view.state, who) for who in view.party}
    ways = (way.areas for way in (plan.ways if plan else ()) if not theirs.isdisjoint(way.areas))
    return frozenset(filter(None, theirs.union(*ways)))
