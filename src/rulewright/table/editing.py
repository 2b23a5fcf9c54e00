"""Saving a whole text that someone else may have changed since its editor was drawn."""

from dataclasses import replace

from rulewright.errors import InputError
from rulewright.kit import Action, Clash
from rulewright.table.command import Command, DetailedRefusal
from rulewright.table.context import CommandContext, understand


def play_merged(turn: CommandContext, command: Command) -> Action:
    """Play a command. If it says what text it was edited from, keep what has changed in that since."""
    if command.edited_from is None and command.edited_from_crc is None:
        return turn.play(command)
    chosen, arguments = understand(turn.actions, turn.view, command)
    edits = chosen.edits
    if edits is None:
        return turn.play(command)
    mine, theirs = arguments.get(edits.field, ""), edits.current(turn.view, **arguments)
    if command.edited_from is None:
        if theirs != mine and not command.began_from(theirs, str.rstrip):
            message = "It has been changed since you began to edit, and is too long to merge."
            raise DetailedRefusal(f"{message} Nothing was saved.", theirs=theirs)
        return turn.play(command)
    try:
        merged = edits.merge(command.edited_from, theirs, mine, keep_both=edits.keep_both)
    except Clash as clash:
        raise DetailedRefusal(str(clash), theirs=theirs) from None
    if merged == mine:
        return turn.play(command)
    try:
        return turn.play(replace(command, fields={**command.fields, edits.field: merged}))
    except DetailedRefusal:
        raise
    except InputError as error:
        # The fault may lie in lines that the sender has not seen.
        message = f"It has been changed since you began to edit, and with both changes it is refused: {error}"
        raise DetailedRefusal(message, theirs=theirs) from None
