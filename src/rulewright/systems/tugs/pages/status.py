"""How a character stands, and where the fight does."""

from collections.abc import Iterator

from rulewright.kit import Character, Status, View
from rulewright.systems.tugs.play.shelves import (
    awaited_defence,
    hit_points_of,
    is_down,
    is_struck,
    numbers_shown,
    pools_of,
    profile_of,
    turn_list,
    victory,
)
from rulewright.systems.tugs.play.turns import has_turn

_ENDS = {"party_wins": "The fight is won", "party_loses": "The fight is lost"}


def status(view: View, who: Character) -> Status:
    """Return a character at a glance. Someone who may not read its numbers can still see it fall."""
    down, struck = is_down(view.state, who), is_struck(view.state, who)
    points = hit_points_of(view.state, who) if numbers_shown(view, who) else None
    return Status(
        health=points,
        words="Down" if down else f"{points.left} of {points.most}" if points else "",
        down=down,
        pools=tuple(_pools_in_use(view, who)) if points else (),
        intent="must answer a blow" if struck else "",
        awaited=struck or (not down and has_turn(view, who) and not awaited_defence(view.state)),
    )


def _pools_in_use(view: View, who: Character) -> Iterator[str]:
    """Yield what is left of each pool, except a full one that only skills the character lacks draw on."""
    profile = profile_of(view.state, who)
    for name, points in pools_of(view.state, who).items():
        spent_by = [profile.test_name(it) for it in profile.setting.pools[name].spent_by]
        if points.left < points.most or not spent_by or any(it in profile.ratings for it in spent_by):
            yield f"{name} {points.left}"


def heading(view: View) -> str:
    """Return the round, or how the fight has ended."""
    if outcome := victory(view.state):
        return _ENDS.get(outcome, "No one is standing")
    number = turn_list(view.state).round
    return f"Round {number}" if number else ""


def turn_order(view: View) -> list[Character]:
    """Return those on the turn list."""
    return list(turn_list(view.state).places)
