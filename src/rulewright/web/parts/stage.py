"""Everyone in the scene as a row and, for the referee, the deeds on each row and below them."""

from functools import lru_cache

from rulewright.kit import Character, Move, MoveKind, Role, View
from rulewright.table import again, requests
from rulewright.table.badges import kind_and_number
from rulewright.table.offers import offered
from rulewright.web.parts.buttons import Button, button
from rulewright.web.parts.canvas import Canvas
from rulewright.web.parts.crowd import is_elsewhere
from rulewright.web.parts.figures import Figure, figure, status_of
from rulewright.web.rendering import render

ROWS = 40
"""On the stage at once. The rest are in folds of as many."""
MAX_ANSWERS = 5
"""On a row. The rest are among all of the character's moves."""
_MAX_ENTRANCES = 12


def stage(canvas: Canvas, about: str) -> str:
    """Draw the game's clock, and a place for each row."""
    view = canvas.view
    ordered = dict.fromkeys([*view.system.turn_order(view), *view.characters])
    hidden = [who for who in ordered if who.role is Role.HIDDEN]
    groups: dict[str, list[Character]] = {}
    for who in hidden if view.seat.referee else ():
        groups.setdefault(kind_and_number(who.name)[0], []).append(who)
    return canvas.draw(
        "parts/stage.html",
        heading=view.system.heading(view),
        in_view=[who for who in ordered if who.role is not Role.HIDDEN],
        hidden=hidden,
        entrances=list(groups.items())[:_MAX_ENTRANCES],
        rows=ROWS,
        panels=[it for it in view.system.panels if it.place == "stage" and not it.pinned],
    )


def row(canvas: Canvas, about: str) -> str:
    """Draw how one character stands."""
    return _row(figure(canvas.view, canvas.character(about), canvas.base), referee=canvas.view.seat.referee)


@lru_cache(maxsize=2000)
def _row(shown: Figure, *, referee: bool) -> str:
    return render("parts/row.html", figure=shown, referee=referee)


def deeds(canvas: Canvas, about: str) -> str:
    """Draw the referee's buttons on one character's row."""
    canvas.require_referee()
    view, who = canvas.view, canvas.character(about)
    if view.once(is_elsewhere, who):
        return ""
    (answers, hurt, heal), suggested = view.once(_on_the_row, who), view.once(_suggested, who)
    return canvas.draw(
        "parts/deeds.html",
        who=who,
        theirs=_has_a_player(view, who),
        answers=[button(canvas, who, move) for move in answers],
        suggested=suggested and button(canvas, who, suggested),
        hurt=hurt and button(canvas, who, hurt),
        heal=heal and button(canvas, who, heal),
    )


def _on_the_row(view: View, who: Character) -> tuple[list[Move], Move | None, Move | None]:
    """Return the answers, the minus and the plus. The rest can change, and the row is not drawn again."""
    moves = view.once(offered, who)
    first = {move.kind: move for move in reversed(moves)}
    answers = [move for move in _answers(moves)[:MAX_ANSWERS] if not move.in_panel]
    return answers, first.get(MoveKind.HURT), first.get(MoveKind.HEAL)


def _has_a_player(view: View, who: Character) -> bool:
    return bool((player := view.player(who)) and not player.referee)


def _answers(moves: list[Move]) -> list[Move]:
    """Return the answers that belong on a row. A request has its own place, with its chips."""
    return [it for it in moves if it.kind is MoveKind.ANSWER and it.action is not requests.set_difficulty]


def _suggested(view: View, who: Character) -> Move | None:
    """Return a move for one of the referee's characters that has yet to choose."""
    if _has_a_player(view, who) or status_of(view, who).intent or view.once(is_elsewhere, who):
        return None
    moves = view.once(offered, who)
    return None if _answers(moves) else again.suggestion(view, who, moves)


def controls(canvas: Canvas, about: str) -> str:
    """Draw the referee's moves that are no one character's."""
    canvas.require_referee()
    moves = canvas.moves(None)
    handy = [it for it in moves if it.action.name in canvas.view.system.command_names and not it.in_panel]
    return canvas.draw(
        "parts/controls.html",
        for_all=_for_all(canvas),
        answers=[button(canvas, None, move) for move in handy if move.kind is MoveKind.ANSWER],
        others=[button(canvas, None, it) for it in handy if it.often and it.kind is not MoveKind.ANSWER],
    )


def _for_all(canvas: Canvas) -> Button | None:
    """Return one button for every suggestion that is on the stage, if there are several."""
    view = canvas.view
    in_view = [who for who in view.characters if who.role is not Role.HIDDEN][:ROWS]
    suggested = {who: move for who in in_view if (move := view.once(_suggested, who))}
    if not 1 < len(suggested) <= again.MAX_AT_ONCE or again.make_moves.name in view.system.command_names:
        return None
    same = all(again.last_move(view, who, [move]) for who, move in suggested.items())
    labels = {who.id: move.label for who, move in suggested.items()}
    return Button("Same again" if same else "All as suggested", {"do": "make-moves", "moves": labels}, "")
