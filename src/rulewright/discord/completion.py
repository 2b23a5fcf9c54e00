"""Completing a command as it is typed, from what its sender may see.

The game's own reading of the line tells what is wanted: a mark is put where the last words are, and the
field in which it lands says whether to offer foes, weapons or abilities.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from discord import app_commands

from rulewright.discord import limits
from rulewright.discord.replies import Interaction, Reply, begun, result_in_time
from rulewright.discord.tie import Sender
from rulewright.errors import InputError
from rulewright.kit import Character, Text, View, Who, fold
from rulewright.table import chat
from rulewright.table.command import Command
from rulewright.web.parts.buttons import abilities, chips
from rulewright.web.parts.canvas import Canvas

_MARK = "Qqq"
_ENDINGS = ("", " 1", " to Zzz", " vs Zzz")
"""Some lines can be read only once they have a number, or someone else in them."""
_LONGEST_NAME = 4
"""Words."""
_CHARACTERS = 5
"""Of the referee's, whose sheets are searched when the line names none."""

Completer = Callable[[Sender, str], Iterable[str]]


def completing(completer: Completer) -> Any:
    """Return discord.py's callback for a function that completes a sender's text."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        async def found() -> list[str]:
            return await Reply(interaction).sender().in_turn(_fitting, completer, typed)

        texts = result_in_time(await begun(found())) if len(typed) <= limits.CHOICE else None
        return [app_commands.Choice(name=text, value=text) for text in texts or ()]

    return complete


def _fitting(sender: Sender, completer: Completer, typed: str) -> list[str]:
    texts = (text for text in dict.fromkeys(completer(sender, typed)) if 0 < len(text) <= limits.CHOICE)
    return list(texts)[: limits.CHOICES]


def matching(names: Iterable[str], typed: str) -> list[str]:
    """Return the names that begin with what is typed, and then those that have it further in."""
    wanted = fold(typed)
    return sorted((it for it in names if wanted in fold(it)), key=lambda it: not fold(it).startswith(wanted))


def players(sender: Sender, typed: str) -> list[str]:
    """Complete the name of someone else at the table."""
    view = sender.view()
    return matching((seat.name for seat in view.seats if seat != view.seat), typed)


def own_characters(sender: Sender, typed: str) -> list[str]:
    """Complete the name of a character that the sender may act for."""
    return matching((who.name for who in sender.view().own), typed)


def chat_line(slash: str, sender: Sender, typed: str) -> list[str]:
    """Complete what follows a chat command."""
    canvas = Canvas(sender.table, sender.view(), None)
    starts = [0, *(place + 1 for place, letter in enumerate(typed) if letter == " ")]
    found = [
        typed[:start] + word
        for start in starts[-_LONGEST_NAME:]
        for word in matching(_words_after(canvas, slash, typed[:start]), typed[start:])
    ]
    # Enter takes the first choice, so that must be just what was typed.
    return [typed.strip(), *found] if found else []


def _words_after(canvas: Canvas, slash: str, head: str) -> list[str]:
    """Return what could follow the head of a line."""
    view = canvas.view
    named = [who for who in view.own if fold(head).startswith(f"{fold(who.name)}:")]
    actors = named or view.own[:_CHARACTERS]
    for ending in _ENDINGS:
        if command := _understood(view, f"{slash} {head}{_MARK}{ending}"):
            marked = [name for name, value in command.fields.items() if value in (_MARK, [_MARK])]
            return [word for name in marked for word in _values(canvas, command.do, name, actors)]
    # A command that looks its words up on the sheet refuses the mark.
    names = [name for who in actors for name in abilities(canvas.moves(who))]
    lines = (f"{slash} {head}{name}{ending}" for name in names[:1] for ending in _ENDINGS)
    is_first = not head.strip() or head.rstrip().endswith(":")
    return names if is_first and any(_understood(view, line) for line in lines) else []


def _understood(view: View, line: str) -> Command | None:
    """Return the command that a line stands for, if the table's game can read it."""
    sent = Command(chat.say.name, None, None, {"text": line})
    try:
        command = chat.expand(view, sent)
    except InputError:
        return None
    return None if command is sent else command


def _values(canvas: Canvas, do: str, field: str, actors: list[Character]) -> Iterator[str]:
    """Yield what a field has in the actors' moves, and then what a form would suggest for it."""
    moves = (move for who in actors for move in canvas.moves(who) if move.action.name == do)
    for given in (move.command(canvas.view).get(field) for move in moves):
        yield from (it for it in (given if isinstance(given, list) else [given]) if isinstance(it, str))
    parameters = canvas.table.actions[do].parameters
    if field not in parameters:
        return
    kind = parameters[field].input
    if isinstance(kind, Who) and kind.own:
        yield from (who.name for who in canvas.view.own)
    elif isinstance(kind, Text) and kind.suggestions:
        yield from kind.suggestions(canvas.view)
    else:
        yield from chips(canvas, parameters[field], next(iter(actors), None)).values()
