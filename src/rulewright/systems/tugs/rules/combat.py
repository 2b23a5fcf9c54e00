"""A fight: whose turn it is.

Each place is a fact about its own character, and whose turn it is follows from the places that a person can
see. So a hidden character's turn passes without a trace.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rulewright.kit import Character


@dataclass(frozen=True)
class Place:
    """A place on the turn list. Gaps in its numbers would betray the hidden, so only the round is sent."""

    rank: int
    round: int = 0
    """The last one in which the character had a turn."""
    turn: int = 0
    """Which turn of the fight that was."""


class TurnList:
    """Those who fight, in order, with the round and whose turn it is `now`."""

    def __init__(self, places: Mapping[Character, Place]) -> None:
        self.places = dict(sorted(places.items(), key=lambda item: item[1].rank))
        begun = [who for who, place in self.places.items() if place.turn]
        self.now = max(begun, key=lambda who: places[who].turn, default=None)
        self.round = places[self.now].round if self.now else 0

    def next_turn(self, able: Sequence[Character]) -> tuple[Character, Place]:
        """Return who acts next, with their new place.

        It is the first of the `able` who has had no turn this round, so the list can be moved at any time.
        """
        waiting = [who for who in able if self.places[who].round < self.round]
        who, number = (waiting[0], self.round) if waiting else (able[0], self.round + 1)
        turn = self.places[self.now].turn + 1 if self.now else 1
        return who, replace(self.places[who], round=number, turn=turn)
