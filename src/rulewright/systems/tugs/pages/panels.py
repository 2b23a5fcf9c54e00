"""The Sheet and Fight panels, and the printed sheet."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from rulewright.kit import Panel, Subject, View
from rulewright.systems.tugs.pages.builder import create_panel
from rulewright.systems.tugs.pages.editor import setting_panel
from rulewright.systems.tugs.play.search import desk_of, find_skills
from rulewright.systems.tugs.play.shelves import (
    DOWN,
    IMPROVED,
    hit_points_of,
    numbers_shown,
    profile_of,
    table_setting,
    turn_list,
)
from rulewright.systems.tugs.rules.checks import MODIFIERS, TONES, roll_test
from rulewright.systems.tugs.rules.creation import appraise
from rulewright.systems.tugs.rules.profile import Profile, Rating
from rulewright.systems.tugs.rules.sheet import Sheet


class _Row(NamedTuple):
    name: str
    level: int
    chance: Fraction


@cache
def _chance(rating: Rating) -> Fraction:
    """Return the chance of success at an average task."""
    return roll_test.odds(rating, 0).map(lambda outcome: TONES[outcome].success).chance(True)


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    """Return what the printed sheet needs."""
    view, who = subject.view, subject.who
    assert view
    assert who
    return {"profile": profile_of(view.state, who), "hit_points": hit_points_of(view.state, who)}


def _rows(profile: Profile, search: str) -> tuple[dict[str, list[_Row]], int]:
    """Return all that can be tapped, under its headings, and how many skills were left off."""
    words = search.casefold().split()

    def matching(names: Iterable[str]) -> list[str]:
        return [name for name in names if all(word in name.casefold() for word in words)]

    def row(name: str) -> _Row:
        rating = profile.rating(name)
        return _Row(name, rating.level, _chance(rating))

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
    rows, more = _rows(profile, desk.sheet_search)
    return {
        "who": who,
        "desk": desk,
        "profile": profile,
        "appraisal": appraise(profile.sheet, profile.setting, view.rulings) if has_sheet else None,
        "hit_points": hit_points_of(view.state, who),
        "improved": view.state.get(IMPROVED, who.id) or (),
        "rows": rows,
        "more": more,
        "modifiers": MODIFIERS,
        "can_build": table_setting(view.state) is not None,
    }


def fight_panel(view: View) -> dict[str, Any]:
    """Return what the Fight panel needs."""
    turns = turn_list(view)
    cast = [*turns.places, *(who for who in view.characters if who not in turns.places)]
    return {
        "turns": turns,
        "hit_points": {
            who: hit_points_of(view.state, who) if numbers_shown(view, who) else None for who in cast
        },
        "down": view.state.all(DOWN),
    }


PANELS = (
    Panel("play", "Sheet", play_panel),
    Panel("fight", "Fight", fight_panel),
    Panel("create", "Create", create_panel),
    Panel("setting", "Setting", setting_panel),
)
