"""What TUCS's templates are given."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from rulewright.kit import CHARACTERS, REFEREE, Character, Panel, Subject, View
from rulewright.systems.tucs.files import phrases
from rulewright.systems.tucs.pages import offers
from rulewright.systems.tucs.pages.summary import combatant, lost_spells
from rulewright.systems.tucs.play import effects, timeline
from rulewright.systems.tucs.play.counting import names
from rulewright.systems.tucs.play.declare import actors
from rulewright.systems.tucs.play.shelves import (
    CARDS,
    INTENTS,
    RESULT,
    SKIPPED,
    audience_of,
    hit_points,
    standing,
)
from rulewright.systems.tucs.rules.sheet import Card


def _timeline(view: View) -> dict[str, Any]:
    state, now = view.state, timeline.now(view.state)
    queue = timeline.queue(state)
    entries: list[dict[str, Any]] = [
        {
            "tu": it.ends,
            "key": key,
            "effect": it,
            "title": effects.title(state, it),
            "secret": audience_of(state, key) == REFEREE,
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
        "spells_due": timeline.spells_due(state, timeline.due_now(state)),
        "names": names,
        "declaring": offers.declaring(view),
        "changing": offers.changing(view),
        "casters": [(who, it) for who, it in queue if now in it.window and view.controls(who)],
        "unarmed": not all((card := state.get(CARDS, who.id)) and card.deeds for who in view.own),
        "lost_spells": lost_spells(view),
    }


def _aimed_at(view: View, who: Character) -> list[str]:
    intent = view.state.get(INTENTS, who.id)
    targets = (view.state.get(CHARACTERS, key) for key in (intent.targets if intent else ()))
    return [it.name for it in targets if it and standing(view.state, it)]


def _turn(view: View) -> dict[str, Any]:
    """Return what stays in sight during a fight: whatever is due and, on a phone, when its player acts."""
    state, now = view.state, timeline.now(view.state)
    own = view.own if not view.seat.referee and (now or timeline.queue(state)) else []
    return {
        "now": now,
        "rows": [(who, timeline.pending(state, who), timeline.hindrance(state, who)) for who in own],
        "result": state.get(RESULT),
        "mine_due": len(actors(view)),
        "acting": offers.acting(view),
    }


def card_context(subject: Subject[Card]) -> dict[str, Any]:
    """Return what a card shows of its owner's state."""
    assert subject.view
    assert subject.who
    return {"facts": combatant(subject.view.state, subject.who)}


def _cards(view: View) -> dict[str, Any]:
    state = view.state
    cards = ((who, state.get(CARDS, who.id)) for who in view.characters)
    return {
        "rows": [(who, card, combatant(state, who), card and hit_points(state, who)) for who, card in cards],
        "subjects": [] if view.seat.referee else list(filter(None, map(view.subject, view.own))),
        "foe": next((it for who in view.own[:1] for it in view.foes(who) if standing(state, it)), None),
        "example": phrases.EXAMPLE,
    }


PANELS = (
    Panel("timeline", "Time line", _timeline),
    Panel("cards", "Cards", _cards),
    Panel("turn", "Your turn", _turn, pinned=True),
)
