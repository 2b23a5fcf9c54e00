"""The tables that a server is measured with: a referee, five players and eleven characters with sheets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import cycle, islice
from typing import NamedTuple

from bench.battle import GAMES
from rulewright.kit import MoveKind
from rulewright.table import Store, Table, Venue
from rulewright.table.folder import DataFolder
from rulewright.table.moves import list_moves
from rulewright.table.seating import JOIN_CODE

HEROES = [f"Hero {number}" for number in range(1, 6)]
_BRUTES = [f"Brute {number}" for number in range(1, 4)]
"""Their sheets are open, so the players are shown odds against them. The three guards' are not."""


class Tap(NamedTuple):
    sender: int
    """A place among the seats."""
    command: Mapping[str, object]


class Seats(NamedTuple):
    table: str
    tokens: Sequence[str]
    """The referee's comes first."""
    taps: Mapping[str, Sequence[Tap]]
    """Changes of state, by kind. Each can be made from the state that the table starts in."""


def roll(word: str) -> dict[str, object]:
    return {"do": "say", "text": f"/r 2d6+1 # {word}"}


def field(word: str) -> dict[str, object]:
    return {"do": "field", "who": "Hero 1", "name": "Mood", "value": word, "shown": "everyone"}


def set_table(venue: Venue, game: str) -> Seats:
    table, (hero, foe) = venue.create(game), GAMES[game]
    for name, role, example, count in (
        ("Hero", "party", hero, len(HEROES)),
        ("Brute", "open", foe, len(_BRUTES)),
        ("Guard", "seen", foe, 3),
    ):
        table.do("referee", {"do": "add", "name": name, "role": role, "example": example, "count": count})
    tokens, code = [table.link("referee")], table.view("referee").state.get(JOIN_CODE)
    for number, name in enumerate(HEROES, 1):
        tokens.append(table.join(code, f"Player {number}"))
        table.do("referee", {"do": "claim", "who": name, "player": f"Player {number}"})
    arrival = {"do": "add", "name": "Stranger", "example": foe}
    taps = {
        "field": [Tap(0, field(word)) for word in ("Calm", "Cross", "Afraid")],
        "damage": [Tap(0, _one_point(table, name)) for name in (*HEROES[:3], *_BRUTES)],
        "attack": list(_attacks(table, tokens)),
        "arrival": [Tap(0, arrival | {"role": role}) for role in ("seen", "open")],
    }
    return Seats(table.charter.id, tokens, taps)


def _one_point(table: Table, who: str) -> dict[str, object]:
    move = next(it for it in list_moves(table, "referee", who) if it.kind is MoveKind.HURT)
    return move.command | {move.needs[0]: 1}


def _attacks(table: Table, tokens: Sequence[str]) -> Iterator[Tap]:
    """Yield an attack for each player, or its declaration in a game that has those."""
    for place, name in enumerate(HEROES, 1):
        moves = list_moves(table, table.seat_for(tokens[place]) or "", name)
        attacks = [it for it in moves if it.kind is MoveKind.ATTACK and not it.needs]
        yield Tap(place, attacks[place % len(attacks)].command)


def set_tables(folder: str, count: int) -> list[Seats]:
    """Store so many tables, of each game in turn."""
    with closing(Store(DataFolder(folder).store)) as store:
        return [set_table(Venue(store), game) for game in islice(cycle(GAMES), count)]
