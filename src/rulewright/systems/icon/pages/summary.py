"""ICON's part of a viewer's state, as JSON for programs."""

from typing import Any

from rulewright.kit import View
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.play import courage, health, odds, rounds
from rulewright.systems.icon.play.open_rolls import OpenRoll, Stage, open_rolls
from rulewright.systems.icon.play.shelves import COMPLICATIONS, EPISODES, PLANS, ROUND, SHEETS, WON
from rulewright.systems.icon.rules.experience import unspent


def summary(view: View) -> dict[str, Any]:
    """Return the round, everyone's wounds and Courage, and the open rolls."""
    state, flagged = view.state, view.state.all(COMPLICATIONS)
    return {
        "episode": (state.get(EPISODES) or 0) + 1,
        "round": state.get(ROUND),
        "victory": state.get(WON),
        "order": [{"who": who.name, **PLANS.dump(plan)} for who, plan in rounds.order(state)],
        "wounds": {who.name: health.injury_of(state, who).level.value for who in view.characters},
        "courage": {
            who.name: courage.left(state, view.rulings, who)
            for who in view.characters
            if view.admits(who.known)
        },
        "unspent": {
            who.name: unspent(sheet, pack_of(state, who), view.rulings)
            for who in view.characters
            if (sheet := state.get(SHEETS, who.id))
        },
        "spent": [
            {"id": key, "who": who.name, "points": spend.points, "purpose": spend.purpose}
            for key, who, spend in courage.spends(state, view.characters)
        ],
        "open_rolls": [_roll_json(view, roll) for roll in open_rolls(state)],
        "complications": {who.name: flagged[who.id] for who in view.characters if who.id in flagged},
    }


def _roll_json(view: View, roll: OpenRoll) -> dict[str, Any]:
    members = []
    for who, part in roll.parts.items():
        choosing = view.controls(who) and part.stage is Stage.COURAGE
        options = odds.options(view, roll, who) if choosing else []
        choices = [
            {"points": it.points, "result": it.result, "odds": it.odds and it.odds.to_json()}
            for it in options
        ]
        members.append(
            {"who": who.name, "stage": part.stage.value, "dice": list(part.faces)}
            | ({"options": choices, "least": odds.least(options)} if options else {})
        )
    return {"id": roll.key, "kind": roll.first.kind.value, "purpose": roll.first.purpose, "members": members}
