"""How much a seat may add to a table. It is measured in facts and lines, so it holds for every game.

Only what the sender can see is counted, or a refusal would betray the rest.
"""

from collections.abc import Iterable

from pydantic_core import to_json

from rulewright.errors import InputError
from rulewright.kit import View
from rulewright.kit.characters import CHARACTERS, CLAIMS
from rulewright.kit.state import Change, Fact, State
from rulewright.table.cast import RELEASED_BY
from rulewright.table.context import CommandContext

MAX_TABLE = 7_000_000
"""Bytes, of all the facts that one seat can see. It is less than an import takes."""
MAX_PLAYER = 1_000_000
"""Bytes, of one player's notes, drafts and characters."""
MAX_PLAYED = 30
"""Characters that one player may add or claim. The referee may hand them more."""
MAX_TOLD = 2_000_000
"""Bytes, of the lines that one command adds to the log."""
LEAST_WEIGHT = 500
"""Bytes that even the shortest fact counts for, since it takes a row in the store and a place on a page."""

_WHO_PLAYS_WHOM = {CHARACTERS.name, CLAIMS.name, RELEASED_BY.name}


def weight(facts: Iterable[Fact | None]) -> int:
    """Return the bytes that these facts count for."""
    return sum(max(LEAST_WEIGHT, len(to_json(fact.value))) for fact in facts if fact)


def total_weight(state: State) -> int:
    """Return the bytes that a whole state counts for."""
    return weight(fact for _, _, fact in state)


def growth(changes: Iterable[Change]) -> int:
    """Return the bytes that these changes add, which is negative if they take more away."""
    return sum(weight([change.after]) - weight([change.before]) for change in changes)


def check(turn: CommandContext, table_weight: int) -> None:
    """Refuse a turn that says too much, or that adds to something that is then past its limit.

    Undoing and shrinking are always allowed, so that a table that is past a limit can be brought back.
    `table_weight` is that of the whole state after the turn. Most tables are light enough to look no further.
    """
    before = turn.view
    if len(to_json(before.lines(turn.lines))) > MAX_TOLD:
        raise InputError(f"That would add over {_megabytes(MAX_TOLD)} to the log. Do it in smaller parts.")
    if turn.undoes or turn.redoes or not any(growth([change]) > 0 for change in turn.changes):
        return
    if before.seat.referee and table_weight <= MAX_TABLE:
        return
    is_light = table_weight <= min(MAX_PLAYER, MAX_TABLE)
    if is_light and _WHO_PLAYS_WHOM.isdisjoint(change.shelf for change in turn.changes):
        return
    after = View(before.system, turn.state, before.seat)
    if table_weight > MAX_TABLE and total_weight(after.state) > max(MAX_TABLE, total_weight(before.state)):
        raise InputError(
            f"This table is full, at {_megabytes(MAX_TABLE)}. The referee can remove characters to make room."
        )
    if not before.seat.referee:
        _check_player(before, after, table_weight)


def _check_player(before: View, after: View, table_weight: int) -> None:
    if len(_characters(after)) > max(MAX_PLAYED, len(_characters(before))):
        raise InputError(
            f"A player has at most {MAX_PLAYED} characters, counting those that they have released. "
            "Ask the referee to remove some."
        )
    if table_weight > MAX_PLAYER and _own_weight(after) > max(MAX_PLAYER, _own_weight(before)):
        raise InputError(
            f"Your notes and characters are full, at {_megabytes(MAX_PLAYER)}. "
            "Shorten or rub out something, or ask the referee to remove a character."
        )


def _characters(view: View) -> set[str]:
    """Return the ids of those that a player plays, or was the last to play."""
    players = view.state.all(RELEASED_BY) | view.claims
    return {who.id for who in view.characters if players.get(who.id) == view.seat.id}


def _own_weight(view: View) -> int:
    owners = {view.seat.id, *_characters(view)}
    return weight(fact for _, key, fact in view.state if key.partition("/")[0] in owners)


def _megabytes(size: int) -> str:
    return f"{size / 1e6:g} MB"
