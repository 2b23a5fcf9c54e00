"""What TUCS's templates are given."""

from dataclasses import dataclass, field
from typing import Any

from rulewright.kit import REFEREE, Panel, Role, Subject, View
from rulewright.systems.tucs.pages.summary import combatant, lost_spells
from rulewright.systems.tucs.play import effects, timeline
from rulewright.systems.tucs.play.shelves import audience_of
from rulewright.systems.tucs.rules.sheet import AVERAGE_SCORE, Card

SQUARES = 21
"""On the time line: this TU, and the two rounds that follow."""
MAX_EFFECTS = 12
"""Shown under it, the first to end first."""


@dataclass
class _Square:
    """One TU of the time line."""

    tu: int
    party: list[str] = field(default_factory=list)
    """The initials of those who are due."""
    foes: list[str] = field(default_factory=list)
    window: bool = False
    """Whether someone is casting."""
    ends: bool = False
    """Whether an effect ends."""


def _initial(name: str) -> str:
    """Return Bo for Bolog, and o2 for Orc 2, since a capital O would pass for a zero."""
    number = name.rpartition(" ")[2]
    if number.isdigit() and number != name:
        return name[0].upper().replace("O", "o") + number[-2:]
    return name[:2].strip().capitalize()


def _squares(view: View) -> list[_Square]:
    now = timeline.now(view.state)
    squares = {tu: _Square(tu) for tu in range(now, now + SQUARES)}
    for who, declared in timeline.queue(view.state):
        if square := squares.get(declared.due):
            (square.party if who.role is Role.PARTY else square.foes).append(_initial(who.name))
        for square in squares.values() if declared.window else ():
            square.window |= square.tu in declared.window
    for _, effect in timeline.effects(view.state, until=now + SQUARES - 1):
        if square := squares.get(effect.ends):
            square.ends = True
    return list(squares.values())


def _timeline(view: View) -> dict[str, Any]:
    state, running = view.state, timeline.effects(view.state)
    return {
        "now": timeline.now(state),
        "public_now": timeline.public_now(state),
        "squares": _squares(view) if timeline.under_way(state) else [],
        "effects": [
            (key, effect, effects.title(state, effect), audience_of(state, key) == REFEREE)
            for key, effect in running[:MAX_EFFECTS]
        ],
        "later_effects": len(running[MAX_EFFECTS:]),
    }


def _count(view: View) -> dict[str, Any]:
    if not view.seat.referee:
        return {}
    return {"now": timeline.now(view.state), "awaited": len(timeline.awaited(view.state))}


def _by_hand(view: View) -> dict[str, Any]:
    return {
        "now": timeline.now(view.state),
        "spells_due": timeline.spells_due(view.state, timeline.due_now(view.state)),
        "lost_spells": lost_spells(view),
    }


def card_context(subject: Subject[Card]) -> dict[str, Any]:
    """Return what a card shows of its owner's state."""
    assert subject.view
    assert subject.who
    return {"facts": combatant(subject.view.state, subject.who)}


PANELS = (
    Panel("timeline", "Time line", _timeline, place="stage"),
    Panel("count", "The count", _count, pinned=True),
    Panel("by_hand", "By hand", _by_hand),
    Panel("new_card", "Make a card", lambda view: {"average": AVERAGE_SCORE}, place="builder"),
)
