"""What someone may do now: the game's moves and the rolls that are asked for, each with its odds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple
from weakref import ref

from rulewright.errors import InputError
from rulewright.kit import Character, Move, MoveKind, Odds, View, Who
from rulewright.kit.state import Reads
from rulewright.table import conditions, items, prompts, requests, reviews
from rulewright.table.table import Table, Viewer

MAX_MOVES = 500
"""In one list. Past it, a table of very many foes loses moves of the most numerous kind."""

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
    moves = _moves_of(table, view, _WHO.read(who, view)) if who else _seat_moves(table, view)
    by_kind: dict[MoveKind, list[Move]] = {kind: [] for kind in MoveKind}
    labels: Counter[str] = Counter()
    for move in moves:
        # Two rolls may be asked for the same thing, and two foes may share a name.
        labels[move.label] += 1
        label = f"{move.label} ({labels[move.label]})" if labels[move.label] > 1 else move.label
        by_kind[move.kind].append(move if label == move.label else replace(move, label=label))
    if (excess := sum(map(len, by_kind.values())) - MAX_MOVES) > 0:
        del max(by_kind.values(), key=len)[-excess:]

    remembered = _last_listed(ref(table), viewer, who)
    earlier, listed = remembered.copy(), []
    remembered.clear()
    for move in chain(*by_kind.values()):
        command, odds = move.command(view), []
        if not move.needs and table.actions[command["do"]].odds:
            found = earlier.get(key := repr(command))
            if found is None or not found[0].agrees_with(view.state):
                found = _odds(table, view, command)
            remembered[key], odds = found, found[1]
        listed.append(ListedMove(move.label, move.kind, command, move.needs, odds))
    return listed


def _moves_of(table: Table, view: View, who: Character) -> Iterator[Move]:
    system = table.system
    able = not system.hindrance(view.state, who)
    answers = [_answer(view, each) for each in prompts.waiting(view, who) if able or each.test.reflex]
    yield from _unless_replaced(table, [*answers, *requests.moves(view, who)])
    if system.moves:
        yield from system.moves(view, who)
    yield from _unless_replaced(table, [*items.moves(view, who), *conditions.moves(view, who)])


def _seat_moves(table: Table, view: View) -> Iterator[Move]:
    yield from table.system.seat_moves(view)
    yield from _unless_replaced(table, reviews.moves(view))


def _unless_replaced(table: Table, moves: Iterable[Move]) -> Iterator[Move]:
    """Yield common moves, less any whose action's name this game uses for one of its own."""
    return (move for move in moves if table.actions.get(move.action.name) is move.action)


def _answer(view: View, waiting: prompts.Waiting) -> Move:
    label = f"Roll: {waiting.attempt(view.state, {}).purpose}"
    needs = tuple(each.name for each in waiting.open if each.required)
    return Move(label, prompts.answer, {"prompt": waiting.key}, kind=MoveKind.ANSWER, needs=needs)


@lru_cache(maxsize=64)
def _last_listed(table: "ref[Table]", viewer: Viewer, who: str | None) -> dict[str, tuple[Reads, list[Odds]]]:
    """Return the odds in the last such list, by command. Most outlast the next change of state."""
    return {}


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
