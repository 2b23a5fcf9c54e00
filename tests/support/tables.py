"""Tables with the clock, the ids and the dice pinned."""

from datetime import UTC, datetime
from itertools import count
from random import Random

from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table import Store, Venue
from rulewright.table.seating import JOIN_CODE
from rulewright.table.summary import summary
from rulewright.table.world import World


def pinned_world(seed=0):
    serial = count()
    return World(lambda: datetime(2000, 1, 1, tzinfo=UTC), lambda _: f"t{next(serial)}", Random(seed))


class Sitter:
    """One person at a table. Calling them sends a command."""

    def __init__(self, table, seat, token=None):
        self.table, self.seat, self.token = table, seat, token

    def __call__(self, do, **fields):
        self.table.do(self.seat, {"do": do, **fields})

    def odds(self, do, **fields):
        return {each.label: each.to_json() for each in self.table.odds(self.seat, {"do": do, **fields})}

    @property
    def view(self):
        return self.table.view(self.seat)

    @property
    def state(self):
        return summary(self.view)

    @property
    def events(self):
        return list(self.table.story(self.seat))

    @property
    def story(self):
        return [line["text"] for event in self.events for line in event["lines"]]

    @property
    def last(self):
        return [line["text"] for line in self.events[-1]["lines"]]


class Evening:
    def __init__(self, system, seed=0, path=None):
        self.world = pinned_world(seed)
        self.venue = Venue(Store(path), self.world)
        self.table = self.venue.create(system)
        self.referee = Sitter(self.table, REFEREE_SEAT, self.table.link(REFEREE_SEAT))

    def join(self, name):
        token = self.table.join(self.referee.view.state.get(JOIN_CODE), name)
        return Sitter(self.table, self.table.seat_for(token), token)
