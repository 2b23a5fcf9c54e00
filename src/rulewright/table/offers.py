"""What someone may do now: the game's moves, and those that every table has."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from operator import attrgetter

from rulewright.kit import Character, Move, MoveKind, View
from rulewright.table import conditions, exploring, friends, items, prompts, requests, reviews

MAX_MOVES = 500
"""In one list. Past it, a table of very many foes loses moves of the most numerous kind."""
_KINDS = tuple(MoveKind)
_LABEL = attrgetter("label")


def offered(view: View, who: Character | None) -> list[Move]:
    """Return a character's moves or, with none, the seat's own: in order of kind, and no two labels alike."""
    if who is None:
        return _arranged(list(_seat_moves(view)))
    moves = view.once(without_steps, who)
    # In a fight a game may have its own way of going somewhere.
    steps = list(exploring.moves(view, who, but={move.towards for move in moves}))
    return _arranged([*moves, *_unless_replaced(view, steps)]) if steps else moves


def without_steps(view: View, who: Character) -> list[Move]:
    """Return a character's moves, less the plain steps across the plan, which change with each step."""
    first, last = view.once(_common_moves, who)
    games = view.system.moves(view, who) if view.system.moves else ()
    return _arranged(list(friends.peaceably(view, who, chain(first, games, last))))


def _arranged(moves: list[Move]) -> list[Move]:
    # Two rolls may be asked for the same thing, and two foes may share a name.
    if len(set(map(_LABEL, moves))) < len(moves):
        moves = list(_numbered(moves))
    by_kind: dict[MoveKind, list[Move]] = {kind: [] for kind in _KINDS}
    for move in moves:
        by_kind[move.kind].append(move)
    if (excess := len(moves) - MAX_MOVES) > 0:
        del max(by_kind.values(), key=len)[-excess:]
    return list(chain(*by_kind.values()))


def _numbered(moves: Iterable[Move]) -> Iterator[Move]:
    labels = Counter[str]()
    for move in moves:
        labels[move.label] += 1
        yield replace(move, label=f"{move.label} ({count})") if (count := labels[move.label]) > 1 else move


def _common_moves(view: View, who: Character) -> tuple[list[Move], list[Move]]:
    """Return those that go before the game's own, and those that go after."""
    able = not view.system.hindrance(view.state, who)
    answers = [_answer(view, each) for each in prompts.waiting(view, who) if able or each.test.reflex]
    first = _unless_replaced(view, [*answers, *requests.moves(view, who)])
    last = [*items.moves(view, who), *conditions.moves(view, who), *friends.moves(view, who)]
    return list(first), list(_unless_replaced(view, last))


def _seat_moves(view: View) -> Iterator[Move]:
    yield from view.system.seat_moves(view)
    yield from _unless_replaced(view, reviews.moves(view))


def _unless_replaced(view: View, moves: Iterable[Move]) -> Iterator[Move]:
    """Yield common moves, less any whose action's name this game uses for one of its own."""
    return (move for move in moves if move.action.name not in view.system.command_names)


def _answer(view: View, waiting: prompts.Waiting) -> Move:
    label = f"Roll: {waiting.attempt(view.state, {}).purpose}"
    needs = tuple(each.name for each in waiting.open if each.required)
    return Move(label, prompts.answer, {"prompt": waiting.key}, kind=MoveKind.ANSWER, needs=needs)
