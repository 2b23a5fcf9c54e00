"""What TUGS's templates and its JSON state are given."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from rulewright.kit import Character, Role, Subject, View
from rulewright.systems.tugs import builder
from rulewright.systems.tugs.awards import IMPROVED
from rulewright.systems.tugs.choices import without_strays
from rulewright.systems.tugs.creation import appraise
from rulewright.systems.tugs.health import DOWN, HitPoints
from rulewright.systems.tugs.library import profile_at_table, table_setting
from rulewright.systems.tugs.profile import Profile, Rating
from rulewright.systems.tugs.search import desk_of, find_skills
from rulewright.systems.tugs.sheet import SHEETS, Rule, Sheet
from rulewright.systems.tugs.tests import MODIFIERS, TONES, roll_test
from rulewright.systems.tugs.turns import TurnList
from rulewright.systems.tugs.waivers import GRANTS


class _Row(NamedTuple):
    name: str
    level: int
    chance: Fraction


@cache
def _chance(rating: Rating) -> Fraction:
    """Of success at an average task."""
    return roll_test.odds(rating, 0).map(lambda outcome: TONES[outcome].success).chance(True)


def _hit_points(view: View, who: Character) -> HitPoints | None:
    known = who.role in (Role.PARTY, Role.OPEN) or view.controls(who)
    return HitPoints.of(view.state, who) if known else None


def sheet_context(subject: Subject[Sheet]) -> dict[str, Any]:
    view, who = subject.view, subject.who
    assert view
    assert who
    return {"profile": profile_at_table(view.state, who), "hit_points": HitPoints.of(view.state, who)}


def _rows(profile: Profile, search: str) -> tuple[dict[str, list[_Row]], int]:
    """All that can be tapped, under its headings, and how many skills were left off."""
    words = search.casefold().split()

    def matching(names: Iterable[str]) -> list[str]:
        return [name for name in names if all(word in name.casefold() for word in words)]

    found = find_skills(profile.setting, search, profile.familiar)
    skills = sorted((skill.name for skill in found.skills), key=str.casefold)
    groups = {
        "Skills": [name for name in skills if name in profile.familiar],
        "Hobbies": matching(profile.sheet.hobbies),
        "Attributes": matching(map(profile.label, profile.attributes)),
        "Not Familiar": [name for name in skills if name not in profile.familiar],
    }
    rows = {
        title: [_Row(name, it.level, _chance(it)) for name in names for it in [profile.rating(name)]]
        for title, names in groups.items()
    }
    return rows, found.more


def play_panel(view: View) -> dict[str, Any]:
    desk = desk_of(view)
    who = next((each for each in view.own if each.id == desk.who), view.own[0] if view.own else None)
    if who is None:
        return {"who": None}
    profile, has_sheet = profile_at_table(view.state, who), view.subject(who) is not None
    rows, more = _rows(profile, desk.sheet_search)
    return {
        "who": who,
        "desk": desk,
        "profile": profile,
        "appraisal": appraise(profile.sheet, profile.setting, view.rulings) if has_sheet else None,
        "hit_points": HitPoints.of(view.state, who),
        "improved": view.state.get(IMPROVED, who.id) or (),
        "rows": rows,
        "more": more,
        "modifiers": MODIFIERS,
        "can_build": table_setting(view.state) is not None,
    }


def fight_panel(view: View) -> dict[str, Any]:
    turns = TurnList(view)
    cast = [*turns.places, *(who for who in view.characters if who not in turns.places)]
    return {
        "turns": turns,
        "hit_points": {who: _hit_points(view, who) for who in cast},
        "down": view.state.all(DOWN),
    }


def create_panel(view: View) -> dict[str, Any]:
    setting = table_setting(view.state)
    if setting is None:
        return {"setting": None}
    seat, desk = view.seat, desk_of(view)
    appraisal = builder.appraised(view, seat.id)
    profile, by_place = appraisal.profile, defaultdict(list)
    for problem in appraisal.problems:
        by_place[problem.place].append(problem.message)
    needed = (need for name in appraisal.receipt.skills for need in setting.skills[name].requires)
    mine = {*profile.sheet.skills, *appraisal.receipt.least, *needed}
    others = [each for each in view.seats if seat.referee and builder.open_build(view, each.id).begun]
    return {
        "setting": setting,
        "desk": desk,
        "build": builder.open_build(view, seat.id),
        "appraisal": appraisal,
        "by_place": dict(by_place),
        # What an archetype still wants is the least urgent, since it is unmet from the first step.
        "urgent": min(appraisal.problems, key=lambda it: it.rule == Rule.ARCHETYPE, default=None),
        "found": find_skills(setting, desk.build_search, mine, only_first=desk.only_mine),
        "strays": without_strays(profile) != profile.sheet,
        "others": {each: builder.appraised(view, each.id) for each in others if each != seat},
        "grants": view.state.all(GRANTS),
    }


def summary(view: View) -> dict[str, Any]:
    setting, seat = table_setting(view.state), view.seat.id
    building = setting and builder.open_build(view, seat).begun
    return {
        "setting": setting and setting.name,
        "turns": TurnList(view).to_json(),
        "numbers": {who.name: _numbers(view, who) for who in view.characters},
        "build": _build(view) if building else None,
    }


def _build(view: View) -> dict[str, Any]:
    appraisal = builder.appraised(view, view.seat.id)
    return {"sheet": SHEETS.dump(appraisal.profile.sheet), **appraisal.findings.to_json()}


def _numbers(view: View, who: Character) -> dict[str, Any]:
    down, hit_points = bool(view.state.get(DOWN, who.id)), _hit_points(view, who)
    if hit_points is None:
        return {"down": down}
    profile = profile_at_table(view.state, who)
    return {
        "down": down,
        "hit_points": hit_points._asdict(),
        "secondary": profile.secondary,
        "familiar": profile.familiar,
        "improved": list(view.state.get(IMPROVED, who.id) or ()),
    }
