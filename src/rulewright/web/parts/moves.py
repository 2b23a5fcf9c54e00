"""All of someone's moves, and one move with all of its options."""

from dataclasses import replace

from rulewright.kit import Character, Move, MoveKind, Test
from rulewright.kit.parameters import Parameter
from rulewright.table import notes, prompts
from rulewright.web.parts.buttons import as_request, button, chips
from rulewright.web.parts.canvas import Canvas, Gone
from rulewright.web.parts.dock import played
from rulewright.web.parts.figures import figure
from rulewright.web.picture_tags import portrait_tag

_OTHER, _RARE = "Other moves", "Now and then"
_HEADINGS = {
    MoveKind.ANSWER: "Waiting",
    MoveKind.ATTACK: "Attacks",
    MoveKind.OTHER: _OTHER,
    MoveKind.TEST: "Tests",
}


def move_list(canvas: Canvas, about: str) -> str:
    """Draw a character's moves and a player's own or, with no character, the seat's."""
    who = canvas.character(about, own=True) if about else None
    owners = [who, None] if who and not canvas.view.seat.referee else [who]
    groups: dict[str, list[object]] = {heading: [] for heading in (*_HEADINGS.values(), _RARE)}
    for owner in owners:
        for move in canvas.moves(owner):
            shown = button(canvas, owner, move)
            has_options = bool(shown.command and open_fields(canvas, move))
            heading = _RARE if move.rare else _HEADINGS.get(move.kind, _OTHER)
            groups[heading].append((shown, has_options))
    return canvas.draw(
        "parts/move_list.html",
        figure=who and figure(canvas.view, who, canvas.base),
        rare=groups.pop(_RARE),
        groups={heading: group for heading, group in groups.items() if group},
    )


def close_up(canvas: Canvas, about: str) -> str:
    """Draw all that a player knows of a character, and their moves that are aimed at it."""
    view, who = canvas.view, canvas.character(about)
    if view.controls(who):
        return move_list(canvas, about)
    aimed = [(own, move) for own in played(view) for move in canvas.moves(own) if _is_aimed_at(move, who)]
    return canvas.draw(
        "parts/close_up.html",
        who=who,
        figure=figure(view, who, canvas.base),
        portrait=portrait_tag(canvas.base, view, who),
        fields=notes.fields(view).get(who.id, {}),
        moves=[(own, button(canvas, own, move)) for own, move in aimed if not move.rare],
        rare=[(own, button(canvas, own, move)) for own, move in aimed if move.rare],
    )


def _is_aimed_at(move: Move, who: Character) -> bool:
    return any(it == who or (isinstance(it, list | tuple) and who in it) for it in move.fields.values())


def move_form(canvas: Canvas, about: str) -> str:
    """Draw the move with a label. If it needs just one thing, the likely values are one tap each."""
    key, _, label = about.partition("/")
    who = canvas.character(key, own=True) if key else None
    move = next((move for move in canvas.moves(who) if move.label == label), None)
    if move is None:
        raise Gone
    fields = open_fields(canvas, move)
    request = as_request(canvas, move)
    needed = [each for each in fields if each.name in move.needs]
    chosen = _one_tap(fields, needed)
    values = chips(canvas, chosen, who) if chosen else {}
    return canvas.draw(
        "parts/move_form.html",
        who=who,
        move=move,
        command=move.command(canvas.view),
        request=request,
        needed=needed,
        chosen=chosen,
        chips=values,
        tally=move.kind in (MoveKind.HURT, MoveKind.HEAL),
        chances={it: _chance_with(canvas, who, move, chosen, it) for it in values if chosen},
        optional=[each for each in fields if each.name not in move.needs],
    )


def _one_tap(fields: list[Parameter], needed: list[Parameter]) -> Parameter | None:
    """Return the field to offer as chips: the only one that is needed or, if none is, the difficulty."""
    wanted = needed or [each for each in fields if each.input.opposing and each.input.common]
    return wanted[0] if len(wanted) == 1 else None


def _chance_with(canvas: Canvas, who: Character | None, move: Move, field: Parameter, value: object) -> str:
    """Return the chance that a difficulty gives, or nothing for any other kind of field."""
    if not field.input.opposing:
        return ""
    return button(canvas, who, replace(move, fields={**move.fields, field.name: value}, needs=())).chance


def open_fields(canvas: Canvas, move: Move) -> list[Parameter]:
    """Return the fields of a move's command that its sender may still fill in."""
    view, parameters = canvas.view, canvas.table.actions[move.action.name].parameters
    fields = list(parameters)
    if move.action is prompts.answer:
        fields = next(each.open for each in prompts.waiting(view) if each.key == move.fields["prompt"])
    elif isinstance(move.action, Test):
        own = (
            it
            for it in move.action.parameters
            if it.input.opposing or it.name in move.needs or not it.required
        )
        common = ["reason", "shown", *(["secret"] if view.seat.referee else [])]
        fields = [*own, *(parameters[name] for name in common)]
    if move.options is not None:
        fields = [each for each in fields if each.name in (*move.needs, *move.options)]
    return [each for each in fields if each.name not in move.fields and each.input.widget != "none"]
