"""Moves with their odds."""

from functools import lru_cache
from typing import Any, NamedTuple
from weakref import ref

from rulewright.errors import InputError
from rulewright.kit import Move, MoveKind, Odds, View, Who
from rulewright.kit.state import Reads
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


class MoveLister:
    """Gives moves their odds. It keeps those of its last list, since most outlast a change of state."""

    def __init__(self) -> None:
        self._earlier: dict[str, tuple[Reads, list[Odds]]] = {}
        self._latest: dict[str, tuple[Reads, list[Odds]]] = {}

    def start_list(self) -> None:
        """Begin a new list, and forget the odds that the last one did not use."""
        self._earlier, self._latest = self._latest, {}

    def listed(self, table: Table, view: View, move: Move) -> ListedMove:
        """Return a move as a command, with its odds."""
        command, odds = move.command(view), list[Odds]()
        if not move.needs and table.actions[command["do"]].odds:
            found = self._earlier.get(key := repr(command))
            if found is None or not found[0].agrees_with(view.state):
                found = _odds(table, view, command)
            self._latest[key] = reads, odds = found
            view.rely_on(reads)
        return ListedMove(move.label, move.kind, command, move.needs, odds)


def list_moves(table: Table, viewer: Viewer, who: str | None = None) -> list[ListedMove]:
    """Return a character's moves or, with no name, the seat's own. They come from the viewer's view alone."""
    view = table.view(viewer)
    moves = offered(view, _WHO.read(who, view) if who else None)
    lister = _lister(ref(table), viewer, who)
    lister.start_list()
    return [lister.listed(table, view, move) for move in moves]


@lru_cache(maxsize=64)
def _lister(table: "ref[Table]", viewer: Viewer, who: str | None) -> MoveLister:
    return MoveLister()


def _odds(table: Table, view: View, command: dict[str, Any]) -> tuple[Reads, list[Odds]]:
    """Return a command's odds, with the facts that they rest on."""
    action, fields = table.actions[command["do"]], {name: it for name, it in command.items() if name != "do"}
    assert action.odds
    watched, reads = view.watched()
    try:
        return reads, list(action.odds(watched, **action.parameters.read(fields, view)))
    except InputError:
        # The move can still be made. Its odds need a secret, or too much work.
        return reads, []
