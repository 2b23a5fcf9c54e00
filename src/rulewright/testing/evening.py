"""A table with the clock, the ids and the dice pinned."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from rulewright.kit import View
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Store, Table, Venue
from rulewright.table.seating import JOIN_CODE
from rulewright.table.summary import summary
from rulewright.table.world import World


class Sitter:
    """One person at a table. Calling them sends a command."""

    def __init__(self, table: Table, seat: str, token: str = "") -> None:
        self.table, self.seat, self.token = table, seat, token

    def __call__(self, do: str, /, **fields: object) -> None:
        self.table.do(self.seat, {"do": do, **fields})

    def odds(self, do: str, /, **fields: object) -> dict[str, dict[str, Any]]:
        """What a form would show before that command, by label."""
        return {each.label: each.to_json() for each in self.table.odds(self.seat, {"do": do, **fields})}

    @property
    def view(self) -> View:
        return self.table.view(self.seat)

    @property
    def state(self) -> dict[str, Any]:
        return summary(self.view)

    @property
    def events(self) -> list[dict[str, Any]]:
        return list(self.table.story(self.seat))

    @property
    def story(self) -> list[str]:
        """The text of every line that they have been shown."""
        return [line["text"] for event in self.events for line in event["lines"]]

    @property
    def last(self) -> list[str]:
        """The same for their latest event."""
        return [line["text"] for line in next(self.table.story(self.seat, backwards=True))["lines"]]


class Evening:
    """Kept in memory, unless it is given a `path`."""

    def __init__(self, system: str, seed: int = 0, path: Path | None = None) -> None:
        serial = count()
        self.world = World(
            lambda: datetime(2000, 1, 1, tzinfo=UTC), lambda _: f"t{next(serial)}", Random(seed)
        )
        self.venue = Venue(Store(path), self.world)
        self.table = self.venue.create(system)
        self.referee = Sitter(self.table, REFEREE_SEAT, self.table.link(REFEREE_SEAT))

    def join(self, name: str) -> Sitter:
        token = self.table.join(self.referee.view.state.get(JOIN_CODE), name)
        return Sitter(self.table, self.table.seat_for(token) or "", token)
