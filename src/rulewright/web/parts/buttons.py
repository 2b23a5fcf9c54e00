"""Moves as buttons, and the values that can be chosen with one tap."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from rulewright.chance.distribution import percent
from rulewright.kit import (
    Amount,
    Character,
    Choice,
    Move,
    MoveKind,
    Number,
    Several,
    Test,
    Text,
    Tone,
    View,
    Who,
)
from rulewright.kit.moves import by_ids
from rulewright.kit.parameters import Parameter
from rulewright.table import Table, requests
from rulewright.table.moves import odds_of
from rulewright.web.parts.canvas import Canvas

MAX_CHIPS = 40


class Button(NamedTuple):
    """A tap sends its `command` or, if it has none, opens its `form`."""

    label: str
    command: Mapping[str, Any] | None
    form: str
    """The name of the part with all of the move's options."""
    chance: str = ""
    meaning: str = ""
    """What the chance is of."""
    caption: str = ""
    confirm: str = ""

    def __hash__(self) -> int:
        return hash((self.form, self.chance))


def button(canvas: Canvas, who: Character | None, move: Move, *, odds: bool = True) -> Button:
    """Return the button for a move."""
    form = f"move/{who.id if who else ''}/{move.label}"
    if request := as_request(canvas, move):
        return Button(move.label, request, form)
    if move.needs:
        return Button(move.label, None, form)
    command = move.command(canvas.view)
    if not (odds and canvas.table.actions[move.action.name].odds):
        return Button(move.label, command, form, confirm=move.confirm)
    chance, meaning, caption = canvas.view.once(_headline, canvas.table, to_json(by_ids(move)))
    return Button(move.label, command, form, chance, meaning, caption, move.confirm)


def _headline(view: View, table: Table, command: bytes) -> tuple[str, str, str]:
    """Return a command's first chance, what it is of, and its caption."""
    odds = odds_of(view, table, command)
    if not odds or all(bar.tone is Tone.PLAIN for bar in odds[0].bars):
        return "", "", ""
    return percent(odds[0].success, 0), odds[0].label, odds[0].caption


def as_request(canvas: Canvas, move: Move) -> dict[str, Any] | None:
    """Return a player's test as a request, if it needs only what the referee knows."""
    test, view = move.action, canvas.view
    if view.seat.referee or not (isinstance(test, Test) and move.needs and "using" in move.fields):
        return None
    opposing = {each.name for each in test.parameters if each.input.opposing}
    if not opposing.issuperset(move.needs) or requests.request.name in view.system.command_names:
        return None
    command = move.command(view)
    return {"do": requests.request.name, "who": command["who"], "using": command["using"], "roll": True}


def abilities(moves: Iterable[Move]) -> dict[str, Move]:
    """Return the tests among some moves, by the name of what they test."""
    tests = (move for move in moves if move.kind is MoveKind.TEST and "using" in move.fields)
    return {str(move.fields["using"]): move for move in tests}


def chips(canvas: Canvas, parameter: Parameter, who: Character | None = None) -> dict[object, str]:
    """Return the likely values of a field, each with its wording."""
    return dict(list(_likely(canvas, parameter, who).items())[:MAX_CHIPS])


def _likely(canvas: Canvas, parameter: Parameter, who: Character | None) -> dict[object, str]:
    view, kind = canvas.view, parameter.input
    values: Iterable[object] = ()
    match kind:
        case _ if kind.common:
            values = kind.common
        case Who() | Several():
            others = view.in_sight(who) if who else view.characters
            return {it.id: it.name for it in others if it != who and not view.system.status_of(view, it).dead}
        case Choice():
            return {str(option): words for option, words in kind.options.items()}
        case Number():
            least = max(kind.least, 1)
            values = kind.names or range(least, min(least + 9, kind.most) + 1)
        case Amount():
            values = range(1, 11)
        case Text() if who and parameter.name == "using":
            values = abilities(canvas.moves(who))
        case Text() if kind.suggestions:
            values = kind.suggestions(view)
    return {value: str(value)[:1].upper() + str(value)[1:] for value in values}
