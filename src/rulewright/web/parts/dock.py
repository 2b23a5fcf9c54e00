"""A player's own: the strip that always shows their character, and the moves under their thumb."""

from collections.abc import Hashable
from operator import itemgetter
from typing import NamedTuple

from rulewright.kit import Character, Move, MoveKind, Status, View
from rulewright.table import Table, again, notes
from rulewright.table.offers import without_steps
from rulewright.web.parts.buttons import Button, button
from rulewright.web.parts.canvas import Canvas
from rulewright.web.parts.figures import figure, status_of
from rulewright.web.parts.stage import MAX_ANSWERS

MAX_SHOWN = 4
"""Of one player's characters. The others' moves are on their sheets."""
_ATTACKS, _OTHERS = 3, 2


class _Hand(NamedTuple):
    """What one character is offered."""

    who: Character
    status: Status
    answers: list[Button]
    attacks: list[Button]
    others: list[Button]
    again: str
    """The label of the move that it made last."""
    can_test: bool


def played(view: View) -> list[Character]:
    """Return the characters whose moves a player has at hand."""
    return [] if view.seat.referee else view.own[:MAX_SHOWN]


def strip(canvas: Canvas, about: str) -> str:
    """Draw who I am and how I stand."""
    view = canvas.view
    figures = [figure(view, who, canvas.base) for who in played(view)]
    return canvas.draw(
        "parts/strip.html", figures=figures, heading=view.system.heading(view), name=canvas.table.charter.name
    )


def dock(canvas: Canvas, about: str) -> str:
    """Draw my likeliest moves or, for a newcomer, the ways to get a character."""
    view = canvas.view
    if not played(view):
        unclaimed = [who for who in view.party if who.id not in view.claims][:40]
        free = [(figure(view, who, canvas.base), notes.introduction(view, who)) for who in unclaimed]
        return canvas.draw("parts/newcomer.html", free=free)
    hands = [_hand(canvas, who, handy) for who in played(view) if (handy := view.once(_handy, who))]
    own = [it for it in canvas.moves(None) if it.action.name in view.system.command_names]
    return canvas.draw(
        "parts/dock.html",
        hands=hands,
        seat_moves=[button(canvas, None, it) for it in own if it.often or it.kind is MoveKind.ANSWER],
    )


class _Handy(NamedTuple):
    """The few of a character's moves that are on the dock. The rest can change, and it is not drawn again."""

    answers: list[Move]
    attacks: list[Move]
    others: list[Move]
    again: str
    can_test: bool


def _handy(view: View, who: Character) -> _Handy | None:
    """Return None for someone whom a panel is asking, who has that to decide first."""
    moves = view.once(without_steps, who)
    if any(move.in_panel for move in moves):
        return None
    answers = [move for move in moves if move.kind is MoveKind.ANSWER]
    last = again.last_move(view, who, moves)
    attacks = [] if answers else _likeliest_attacks(view, who, last)
    others = [it for it in moves if it.often and it not in (*answers, *attacks)][:_OTHERS]
    if last and last not in (*answers, *attacks, *others):
        others.append(last)
    can_test = any(move.kind is MoveKind.TEST for move in reversed(moves))
    return _Handy(
        answers[:MAX_ANSWERS], attacks, [] if answers else others, last.label if last else "", can_test
    )


def _hand(canvas: Canvas, who: Character, handy: _Handy) -> _Hand:
    answers, attacks, others = canvas.view.once(_buttons, canvas.table, who)
    return _Hand(who, status_of(canvas.view, who), answers, attacks, others, handy.again, handy.can_test)


def _buttons(view: View, table: Table, who: Character) -> list[list[Button]]:
    """Return those for the answers, the attacks and the others. They outlast a change of turn."""
    canvas, handy = Canvas(table, view, None), view.once(_handy, who)
    assert handy
    return [
        [button(canvas, who, it) for it in moves] for moves in (handy.answers, handy.attacks, handy.others)
    ]


def _likeliest_attacks(view: View, who: Character, last: Move | None) -> list[Move]:
    """Return an attack on each of the nearest few foes, and always the one that was made last."""
    each = view.once(_attack_on_each, who)
    lengths = again.distances_to_targets(view, who, each)
    attacks = [move for _, move in sorted(zip(lengths, each, strict=True), key=itemgetter(0))]
    return [*attacks[: _ATTACKS - 1], last] if last and last in attacks[_ATTACKS:] else attacks[:_ATTACKS]


def _attack_on_each(view: View, who: Character) -> list[Move]:
    """Return the first attack on each foe, or in its place the one that was made last."""
    moves = view.once(without_steps, who)
    last = again.last_move(view, who, moves)
    by_target: dict[Hashable, Move] = {}
    for move in moves:
        if move.kind is MoveKind.ATTACK and not move.rare:
            target = again.target_of(move)
            if move is last or target not in by_target:
                by_target[target] = move
    return list(by_target.values())
