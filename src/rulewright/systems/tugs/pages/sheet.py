"""A character's sheet, at the table and on paper."""

from functools import partial
from typing import Any

from rulewright.kit import Subject, View
from rulewright.systems.tugs.play.builder import before_opening
from rulewright.systems.tugs.play.search import Found, desk_of, find_skills
from rulewright.systems.tugs.play.shelves import (
    hit_points_of,
    improved_by,
    pools_of,
    profile_of,
    table_setting,
)
from rulewright.systems.tugs.rules.creation import appraise
from rulewright.systems.tugs.rules.equipment import gear_of
from rulewright.systems.tugs.rules.pools import own_modifier
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.sheet import Sheet


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    """Return what a sheet shows. What only a fold needs is a function, to be called if it is open."""
    view, who = subject.view, subject.who
    assert view
    assert who
    profile, pools = profile_of(view.state, who), pools_of(view.state, who)
    return {
        "profile": profile,
        "hit_points": hit_points_of(view.state, who),
        "pools": pools,
        "improved": improved_by(view.state, who),
        "can_build": table_setting(view.state) is not None,
        "own_modifier": partial(own_modifier, profile, pools),
        "appraise": partial(appraise, profile.sheet, profile.setting, view.rulings),
        "before_opening": partial(before_opening, view, who),
        "gear": partial(gear_of, profile.setting),
        "search": partial(_search, view, profile),
    }


def _search(view: View, profile: Profile) -> tuple[str, Found]:
    """Return what this person has searched for, and the skills not on the sheet that match it."""
    words = desk_of(view).sheet_search
    skills, more = find_skills(profile.setting, words, ())
    return words, Found([skill for skill in skills if skill.name not in profile.familiar], more)
