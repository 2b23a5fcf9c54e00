"""A viewer's state, as JSON for programs."""

from dataclasses import asdict
from typing import Any

from rulewright.kit import Character, Setting, View
from rulewright.table import (
    clocks,
    conditions,
    exploring,
    handouts,
    notes,
    prompts,
    requests,
    reviews,
    scenes,
)
from rulewright.table.portraits import portrait_of
from rulewright.table.seating import JOIN_CODE


def summary(view: View) -> dict[str, Any]:
    """Return all that a viewer may know of the table as it stands."""
    system, fields, join_code = view.system, notes.fields(view), view.state.get(JOIN_CODE)
    return {
        **({"join_code": join_code} if join_code else {}),
        "system": system.id,
        "you": {"name": view.seat.name, "referee": view.seat.referee},
        "notes": view.state.get(notes.NOTES, view.seat.id) or "",
        "seats": [seat.name for seat in view.seats],
        "characters": [_character(view, who, fields.get(who.id, {})) for who in view.characters],
        "requests": [_request(each) for each in requests.pending(view)],
        "changes": [reviews.to_json(key, review) for key, review in reviews.reviews(view).items()],
        "hold_changes": bool(view.state.get(reviews.HOLDING)),
        "prompts": [_prompt(view, waiting) for waiting in prompts.waiting(view)],
        "rulings": {each.id: view.rulings[each] for each in system.rulings if isinstance(each, Setting)},
        **adventure_summary(view),
        **system.summary(view),
    }


def adventure_summary(view: View) -> dict[str, Any]:
    """Return what a viewer has been shown of the adventure."""
    return {
        "scene": scenes.current(view),
        "handouts": [{"name": each.name, "text": each.text} for each in handouts.shown(view)],
        "clocks": [asdict(each) for each in clocks.clocks(view)],
        "plan": exploring.summary(view),
    }


def _character(view: View, who: Character, fields: dict[str, notes.Field]) -> dict[str, Any]:
    player, subject, portrait = view.player(who), view.subject(who), portrait_of(view, who)
    return {
        "id": who.id,
        "name": who.name,
        "role": str(who.role),
        "player": player and player.name,
        "fields": {each.name: each.value for each in fields.values()},
        "conditions": [each.name for each in conditions.conditions_of(view, who)],
        **({"portrait": portrait.id} if portrait else {}),
        **({"sheet": view.system.sheets.shelf.dump(subject.sheet)} if subject else {}),
    }


def _request(pending: requests.Pending) -> dict[str, Any]:
    request = pending.request
    return {
        "id": pending.key,
        "who": pending.who.name,
        "test": request.test,
        "using": request.using,
        "reason": request.reason,
    }


def _prompt(view: View, waiting: prompts.Waiting) -> dict[str, Any]:
    odds = prompts.odds_of(view, waiting)
    return {
        "id": waiting.key,
        "who": waiting.who.name,
        "test": waiting.test.name,
        "reason": waiting.prompt.reason,
        "secret": waiting.prompt.secret,
        "given": waiting.attempt(view.state, {}).arguments,
        "odds": odds and odds.to_json(),
    }
