"""What TUCS's templates and its JSON state are given."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from rulewright.kit import CHARACTERS, REFEREE, Character, Subject, View
from rulewright.systems.tucs import effects, offers, phrases, timeline
from rulewright.systems.tucs.card import CARDS, Card, Condition
from rulewright.systems.tucs.counting import names
from rulewright.systems.tucs.declare import actors
from rulewright.systems.tucs.health import hit_points
from rulewright.systems.tucs.spells import copies_left
from rulewright.systems.tucs.timeline import EFFECTS, INTENTS, LOST_SPELLS, SKIPPED


def _lost(view: View) -> list[dict[str, str]]:
    losses = [(who, loss) for who in view.characters for loss in view.state.get(LOST_SPELLS, who.id) or ()]
    return [{"who": who.name, "action": loss.spell} for who, loss in sorted(losses, key=lambda it: it[1].at)]


def _conditions(view: View) -> dict[str, list[Condition]]:
    borne: dict[str, set[Condition]] = {}
    for effect in view.state.all(EFFECTS).values():
        if effect.condition:
            borne.setdefault(effect.bearer, set()).add(effect.condition)
    return {key: sorted(kinds) for key, kinds in borne.items()}


def summary(view: View) -> dict[str, Any]:
    state, queue, borne = view.state, timeline.queue(view.state), _conditions(view)
    return {
        "now": timeline.now(state),
        "queue": [{"who": who.name, "action": it.action, "due": it.due} for who, it in queue],
        "casting_windows": [
            {"who": who.name, "first": it.window[0], "last": it.window[-1]} for who, it in queue if it.window
        ],
        "effects": [
            {"name": effect.name, "ends": effect.ends} | ({"who": bearer.name} if bearer else {})
            for _, effect in timeline.effects(state)
            for bearer in [state.get(CHARACTERS, effect.bearer)]
        ],
        "lost_spells": _lost(view),
        "waiting": [who.name for who in timeline.awaited(state)],
        "combatants": [_combatant(view, who, borne.get(who.id, [])) for who in view.characters],
    }


def _combatant(view: View, who: Character, conditions: list[Condition]) -> dict[str, Any]:
    shown = {"who": who.name, "dead": not timeline.standing(view.state, who)}
    card = view.state.get(CARDS, who.id)
    numbers = card and {
        "hit_points": hit_points(view.state, who, card),
        "spells": {it.name: copies_left(view.state, who, it) for it in card.deeds if it.spell},
    }
    return {**shown, "conditions": list(map(str, conditions)), **(numbers or {})}


def timeline_panel(view: View) -> dict[str, Any]:
    state, now = view.state, timeline.now(view.state)
    queue = timeline.queue(state)
    entries: list[dict[str, Any]] = [
        {
            "tu": it.ends,
            "key": key,
            "effect": it,
            "title": effects.title(state, it),
            "secret": _secret(view, key),
        }
        for key, it in timeline.effects(state)
    ]
    entries += [{"tu": it.due, "who": who, "declared": it, "aim": _aimed_at(view, who)} for who, it in queue]
    entries.sort(key=itemgetter("tu"))
    awaited, skipped = timeline.awaited(state), [who for who in view.characters if state.get(SKIPPED, who.id)]
    return {
        "now": now,
        "public_now": timeline.public_now(state),
        "span": max([20, *(it.due - now for _, it in queue if it.due - now <= 40)]),
        "moments": [(tu, list(tied)) for tu, tied in groupby(entries, itemgetter("tu"))],
        "awaited": awaited,
        "skipped": skipped,
        "names": names,
        "declaring": offers.declaring(view),
        "changing": offers.changing(view),
        "casters": [(who, it) for who, it in queue if now in it.window and view.controls(who)],
        "unarmed": not all((card := state.get(CARDS, who.id)) and card.deeds for who in view.own),
        "lost_spells": _lost(view),
    }


def _secret(view: View, key: str) -> bool:
    return effects.audience_of(view.state, key) == REFEREE


def _aimed_at(view: View, who: Character) -> list[str]:
    intent = view.state.get(INTENTS, who.id)
    targets = (view.state.get(CHARACTERS, key) for key in (intent.targets if intent else ()))
    return [it.name for it in targets if it and timeline.standing(view.state, it)]


def turn_panel(view: View) -> dict[str, Any]:
    """What stays in sight during a fight: whatever is due and, on a phone, when its player acts."""
    state, now = view.state, timeline.now(view.state)
    own = view.own if not view.seat.referee and (now or timeline.queue(state)) else []
    return {
        "now": now,
        "rows": [(who, timeline.pending(state, who), timeline.hindrance(state, who)) for who in own],
        "mine_due": len(actors(view)),
        "acting": offers.acting(view),
    }


def card_context(subject: Subject[Card]) -> dict[str, Any]:
    card, view, who = subject.sheet, subject.view, subject.who
    assert view
    assert who
    return {
        "left": hit_points(view.state, who, card),
        "dead": not timeline.standing(view.state, who),
        "copies": {it.name: copies_left(view.state, who, it) for it in card.deeds if it.spell},
    }


def cards_panel(view: View) -> dict[str, Any]:
    borne = _conditions(view)
    return {
        "rows": [
            (who, view.state.get(CARDS, who.id), _combatant(view, who, borne.get(who.id, [])))
            for who in view.characters
        ],
        "subjects": [] if view.seat.referee else list(filter(None, map(view.subject, view.own))),
        "example": phrases.EXAMPLE,
    }
