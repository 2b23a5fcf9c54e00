"""The builder's panel."""

from collections import defaultdict
from functools import partial
from typing import Any

from rulewright.kit import View
from rulewright.systems.tugs.play import builder
from rulewright.systems.tugs.play.search import desk_of, find_skills
from rulewright.systems.tugs.play.shelves import GRANTS, table_setting
from rulewright.systems.tugs.rules.choices import without_strays
from rulewright.systems.tugs.rules.sheet import Rule


def create_panel(view: View) -> dict[str, Any]:
    """Return the viewer's build and, for the referee, everyone else's."""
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
        "find": partial(find_skills, setting, desk.build_search, mine, only_first=desk.only_mine),
        "strays": without_strays(profile) != profile.sheet,
        "others": {each: builder.appraised(view, each.id) for each in others if each != seat},
        "grants": view.state.all(GRANTS),
    }
