"""A viewer's state, as JSON for programs."""

from typing import Any

from rulewright.kit import Setting, View
from rulewright.table import notes, prompts
from rulewright.table.seating import JOIN_CODE


def summary(view: View) -> dict[str, Any]:
    system, fields, join_code = view.system, notes.fields(view), view.state.get(JOIN_CODE)
    return {
        **({"join_code": join_code} if join_code else {}),
        "system": system.id,
        "you": {"name": view.seat.name, "referee": view.seat.referee},
        "notes": view.state.get(notes.NOTES, view.seat.id) or "",
        "seats": [seat.name for seat in view.seats],
        "characters": [
            {"id": who.id, "name": who.name, "role": str(who.role), "player": seat and seat.name}
            | {"fields": {each.name: each.value for each in fields.get(who.id, {}).values()}}
            | ({"sheet": system.sheets.shelf.dump(subject.sheet)} if system.sheets and subject else {})
            for who in view.characters
            for seat, subject in [(view.player(who), view.subject(who))]
        ],
        "prompts": [_prompt(view, waiting) for waiting in prompts.waiting(view)],
        "rulings": {each.id: view.rulings[each] for each in system.rulings if isinstance(each, Setting)},
        **system.summary(view),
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
