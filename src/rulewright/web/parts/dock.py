"""A player's own: the strip that always shows their character, and the moves under their thumb."""

from typing import NamedTuple

from rulewright.kit import Character, Move, MoveKind, Status, View
from rulewright.table import again
from rulewright.web.parts.buttons import Button, button
from rulewright.web.parts.canvas import Canvas
from rulewright.web.parts.figures import figure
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
    figures = [figure(view, who) for who in played(view)]
    return canvas.draw(
        "parts/strip.html", figures=figures, heading=view.system.heading(view), name=canvas.table.charter.name
    )


def dock(canvas: Canvas, about: str) -> str:
    """Draw my likeliest moves or, for a newcomer, the ways to get a character."""
    view = canvas.view
    if not played(view):
        free = [figure(view, who) for who in view.party if who.id not in view.claims]
        return canvas.draw("parts/newcomer.html", free=free[:40])
    # Someone whom a panel is asking has that to decide first.
    hands = [_hand(canvas, who) for who in played(view) if not any(it.in_panel for it in canvas.moves(who))]
    own = [it for it in canvas.moves(None) if it.action.name in view.system.command_names]
    return canvas.draw(
        "parts/dock.html",
        hands=hands,
        seat_moves=[button(canvas, None, it) for it in own if it.often or it.kind is MoveKind.ANSWER],
    )


def _hand(canvas: Canvas, who: Character) -> _Hand:
    view, moves = canvas.view, canvas.moves(who)
    answers = [move for move in moves if move.kind is MoveKind.ANSWER]
    last = again.last_move(view, who, moves)
    attacks = [] if answers else _likeliest_attacks(moves, last)
    others = [it for it in moves if it.often and it not in (*answers, *attacks)]
    others = others[:_OTHERS] + (
        [last] if last and last not in (*answers, *attacks, *others[:_OTHERS]) else []
    )
    return _Hand(
        who,
        view.system.status_of(view, who),
        [button(canvas, who, move) for move in answers[:MAX_ANSWERS]],
        [button(canvas, who, move) for move in attacks],
        [] if answers else [button(canvas, who, move) for move in others],
        last.label if last else "",
        any(move.kind is MoveKind.TEST for move in moves),
    )


def _likeliest_attacks(moves: list[Move], last: Move | None) -> list[Move]:
    """Return the first attack on each of the first few foes, or in its place the one that was made last."""
    by_target: dict[str, Move] = {}
    for move in moves:
        if move.kind is MoveKind.ATTACK and (
            move == last or repr(move.fields.get("target")) not in by_target
        ):
            by_target[repr(move.fields.get("target"))] = move
    attacks = list(by_target.values())
    return [*attacks[: _ATTACKS - 1], last] if last and last in attacks[_ATTACKS:] else attacks[:_ATTACKS]
