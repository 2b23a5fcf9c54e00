"""TUGS's part of a viewer's state, as JSON for programs."""

from typing import Any

from rulewright.kit import Character, View
from rulewright.systems.tugs.play import builder
from rulewright.systems.tugs.play.shelves import (
    IMPROVED,
    SHEETS,
    hit_points_of,
    is_down,
    numbers_shown,
    profile_of,
    table_setting,
    turn_list,
)


def summary(view: View) -> dict[str, Any]:
    """Return the setting's name, the turn list, everyone's numbers and the viewer's build."""
    setting, seat = table_setting(view.state), view.seat.id
    turns = turn_list(view)
    order = [who.name for who in turns.places]
    building = setting and builder.open_build(view, seat).begun
    return {
        "setting": setting and setting.name,
        "turns": {"round": turns.round, "now": turns.now and turns.now.name, "order": order},
        "numbers": {who.name: _numbers(view, who) for who in view.characters},
        "build": _build(view) if building else None,
    }


def _build(view: View) -> dict[str, Any]:
    appraisal = builder.appraised(view, view.seat.id)
    return {"sheet": SHEETS.dump(appraisal.profile.sheet), **appraisal.findings.to_json()}


def _numbers(view: View, who: Character) -> dict[str, Any]:
    down = is_down(view.state, who)
    if not numbers_shown(view, who):
        return {"down": down}
    profile = profile_of(view.state, who)
    return {
        "down": down,
        "hit_points": hit_points_of(view.state, who)._asdict(),
        "secondary": profile.secondary,
        "familiar": profile.familiar,
        "improved": list(view.state.get(IMPROVED, who.id) or ()),
    }
