"""TUGS's part of a viewer's state, as JSON for programs."""

from typing import Any

from rulewright.kit import Character, View
from rulewright.systems.tugs.play import builder
from rulewright.systems.tugs.play.shelves import (
    BLOWS,
    SHEETS,
    hit_points_of,
    improved_by,
    is_down,
    numbers_shown,
    pools_of,
    profile_of,
    table_setting,
    turn_list,
    victory,
)
from rulewright.systems.tugs.rules.combat import Blow


def summary(view: View) -> dict[str, Any]:
    """Return the setting's name, the turn list, everyone's numbers and the viewer's build."""
    setting, seat = table_setting(view.state), view.seat.id
    turns = turn_list(view.state)
    order = [who.name for who in turns.places]
    building = setting and builder.open_build(view, seat).begun
    return {
        "setting": setting and setting.name,
        "turns": {"round": turns.round, "now": turns.now and turns.now.name, "order": order},
        "victory": victory(view.state),
        "blows": [_blow(who, blow) for who in view.characters if (blow := view.state.get(BLOWS, who.id))],
        "numbers": {who.name: _numbers(view, who) for who in view.characters},
        "build": _build(view) if building else None,
    }


def _blow(who: Character, blow: Blow) -> dict[str, Any]:
    return {"target": who.name, "points": blow.points}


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
        "improved": list(improved_by(view.state, who)),
        "pools": {name: points._asdict() for name, points in pools_of(view.state, who).items()},
        "weapons": list(profile.weapons),
        "armour": profile.armour,
    }
