"""A table with the clock, the ids and the dice pinned."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from rulewright.kit import REFEREE_SEAT, View, pick
from rulewright.table import Store, Table, Venue
from rulewright.table.moves import list_moves
from rulewright.table.seating import JOIN_CODE
from rulewright.table.summary import summary
from rulewright.table.world import World
from rulewright.testing.enumeration import Enumeration


class Sitter:
    """One person at a table. Calling them sends a command."""

    def __init__(self, table: Table, seat: str, token: str = "") -> None:
        self.table, self.seat, self.token = table, seat, token

    def __call__(self, do: str, /, **fields: object) -> None:
        self.table.do(self.seat, {"do": do, **fields})

    def odds(self, do: str, /, **fields: object) -> dict[str, dict[str, Any]]:
        """Return what a form would show before that command, by label."""
        return {each.label: each.to_json() for each in self.table.odds(self.seat, {"do": do, **fields})}

    def check_odds(self, do: str, /, **fields: object) -> None:
        """Assert that a command has odds, and that they are what playing it with all dice would give."""
        command = {"do": do, **fields}
        shown, enumeration = self.table.odds(self.seat, command), Enumeration(self.table, self.seat, command)
        assert shown, f"{do} shows no odds"
        for odds in shown:
            enumeration.check(odds)

    def moves(self, who: str | None = None) -> list[dict[str, Any]]:
        """Return a character's moves, or with no name the seat's own, as the HTTP API gives them."""
        return [move.to_json() for move in list_moves(self.table, self.seat, who)]

    def move(self, label: str, who: str | None = None, /, **fields: object) -> None:
        """Make the move with this label. `fields` gives what it needs, or real `dice`."""
        commands = {move["label"]: move["command"] for move in self.moves(who)}
        self.table.do(self.seat, commands[pick(label, commands, "move")] | fields)

    @property
    def view(self) -> View:
        """What they may see now."""
        return self.table.view(self.seat)

    @property
    def state(self) -> dict[str, Any]:
        """Their state, as the HTTP API gives it."""
        return summary(self.view)

    @property
    def events(self) -> list[dict[str, Any]]:
        """Every event that they have been shown."""
        return list(self.table.story(self.seat))

    @property
    def story(self) -> list[str]:
        """The text of every line that they have been shown."""
        return [line["text"] for event in self.events for line in event["lines"]]

    @property
    def last(self) -> list[str]:
        """The text of each line of their latest event."""
        return [line["text"] for line in next(self.table.story(self.seat, backwards=True))["lines"]]


class Evening:
    """A table for tests, with its `referee`. It is kept in memory, unless it is given a `path`."""

    def __init__(self, system: str, seed: int = 0, path: Path | None = None) -> None:
        serial = count()
        self.world = World(
            lambda: datetime(2000, 1, 1, tzinfo=UTC), lambda _: f"t{next(serial)}", Random(seed)
        )
        self.venue = Venue(Store(path), self.world)
        self.table = self.venue.create(system)
        self.referee = Sitter(self.table, REFEREE_SEAT, self.table.link(REFEREE_SEAT))

    def join(self, name: str) -> Sitter:
        """Seat a player."""
        token = self.table.join(self.referee.view.state.get(JOIN_CODE), name)
        return Sitter(self.table, self.table.seat_for(token) or "", token)
