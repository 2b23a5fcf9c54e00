"""The Sheet panel, the printed sheet, and the list of panels."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from rulewright.kit import HitPoints, Panel, Subject, View
from rulewright.systems.tugs.pages.builder import create_panel
from rulewright.systems.tugs.pages.editor import setting_panel
from rulewright.systems.tugs.pages.fight import decisions_panel, fight_panel
from rulewright.systems.tugs.play.search import desk_of, find_skills
from rulewright.systems.tugs.play.shelves import (
    hit_points_of,
    improved_by,
    pools_of,
    profile_of,
    table_setting,
)
from rulewright.systems.tugs.rules.checks import MODIFIERS, TONES, roll_test
from rulewright.systems.tugs.rules.creation import appraise
from rulewright.systems.tugs.rules.equipment import gear_of
from rulewright.systems.tugs.rules.pools import own_modifier
from rulewright.systems.tugs.rules.profile import Profile, Rating
from rulewright.systems.tugs.rules.sheet import Sheet


class _Row(NamedTuple):
    name: str
    level: int
    modifier: int
    chance: Fraction


@cache
def _chance(rating: Rating, modifier: int) -> Fraction:
    """Return the chance of success at an average task."""
    return roll_test.odds(rating, modifier).map(lambda outcome: TONES[outcome].success).chance(True)


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    """Return what the printed sheet needs."""
    view, who = subject.view, subject.who
    assert view
    assert who
    return {
        "profile": profile_of(view.state, who),
        "hit_points": hit_points_of(view.state, who),
        "pools": pools_of(view.state, who),
    }


def _rows(profile: Profile, pools: Mapping[str, HitPoints], search: str) -> tuple[dict[str, list[_Row]], int]:
    """Return all that can be tapped, under its headings, and how many skills were left off."""
    words = search.casefold().split()

    def matching(names: Iterable[str]) -> list[str]:
        return [name for name in names if all(word in name.casefold() for word in words)]

    def row(name: str) -> _Row:
        rating, modifier = profile.rating(name), own_modifier(profile, pools, name)
        return _Row(name, rating.level, modifier, _chance(rating, modifier))

    found = find_skills(profile.setting, search, profile.familiar)
    skills = sorted((skill.name for skill in found.skills), key=str.casefold)
    groups = {
        "Skills": [name for name in skills if name in profile.familiar],
        "Hobbies": matching(profile.sheet.hobbies),
        "Attributes": matching(map(profile.label, profile.attributes)),
        "Not Familiar": [name for name in skills if name not in profile.familiar],
    }
    return {title: list(map(row, names)) for title, names in groups.items()}, found.more


def play_panel(view: View) -> dict[str, Any]:
    """Return what the Sheet panel needs, for the one character that is open."""
    desk = desk_of(view)
    who = next((each for each in view.own if each.id == desk.who), view.own[0] if view.own else None)
    if who is None:
        return {"who": None}
    profile, has_sheet = profile_of(view.state, who), view.subject(who) is not None
    pools = pools_of(view.state, who)
    rows, more = _rows(profile, pools, desk.sheet_search)
    return {
        "who": who,
        "desk": desk,
        "profile": profile,
        "appraisal": appraise(profile.sheet, profile.setting, view.rulings) if has_sheet else None,
        "hit_points": hit_points_of(view.state, who),
        "improved": improved_by(view.state, who),
        "pools": pools,
        "gear": gear_of(profile.setting),
        "rows": rows,
        "more": more,
        "modifiers": MODIFIERS,
        "can_build": table_setting(view.state) is not None,
    }


PANELS = (
    Panel("decisions", "Decisions", decisions_panel, pinned=True),
    Panel("play", "Sheet", play_panel),
    Panel("fight", "Fight", fight_panel),
    Panel("create", "Create", create_panel),
    Panel("setting", "Setting", setting_panel),
)
