"""Moves with their odds."""

from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from rulewright.errors import InputError
from rulewright.kit import Character, MoveKind, Odds, View, Who
from rulewright.table.offers import offered
from rulewright.table.table import Table, Viewer

_WHO = Who("Who", own=True)


class ListedMove(NamedTuple):
    """A move as one person is offered it."""

    label: str
    kind: MoveKind
    command: dict[str, Any]
    needs: tuple[str, ...]
    odds: list[Odds]

    def to_json(self) -> dict[str, Any]:
        """Return the move for a program."""
        return {
            "label": self.label,
            "kind": str(self.kind),
            "command": self.command,
            "needs": list(self.needs),
            "odds": [each.to_json() for each in self.odds],
        }


def list_moves(table: Table, viewer: Viewer, who: str | None = None) -> list[ListedMove]:
    """Return a character's moves or, with no name, the seat's own. They come from the viewer's view alone."""
    view = table.view(viewer)
    character = _WHO.read(who, view) if who else None
    work = view.recall((_listed, (table, character)), None)
    table.lately_listed.append(work)
    return [move._replace(command=dict(move.command)) for move in work.result]


def _listed(view: View, table: Table, who: Character | None) -> list[ListedMove]:
    listed = []
    for move in view.once(offered, who):
        command = move.command(view)
        has_odds = not move.needs and table.actions[move.action.name].odds
        odds = view.once(odds_of, table, to_json(command)) if has_odds else []
        listed.append(ListedMove(move.label, move.kind, command, move.needs, odds))
    return listed


def odds_of(view: View, table: Table, command: bytes) -> list[Odds]:
    """Return the odds of a move's whole command, which is given as JSON so that it can be a key."""
    fields = from_json(command)
    action = table.actions[fields.pop("do")]
    assert action.odds
    try:
        return list(action.odds(view, **action.parameters.read(fields, view)))
    except InputError:
        # The move can still be made. Its odds need a secret, or too much work.
        return []
