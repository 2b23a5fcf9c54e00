"""The turn list. Each viewer's is made from the facts that they can see, so the hidden leave no trace."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulewright.kit import Character


@dataclass(frozen=True)
class Place:
    """A place on the turn list. Gaps in its numbers would betray the hidden, so only the round is sent."""

    rank: int
    round: int = 0
    """The last one in which the character had a turn."""
    turn: int = 0
    """Which turn of the fight that was. Only a fight that was stored with no `Turn` has it."""


@dataclass(frozen=True)
class Turn:
    """The round, and the id of the character whose turn it is. It outlasts that character's leaving."""

    round: int = 0
    who: str = ""


class TurnList:
    """Those who fight, in order, with the round and whose turn it is `now`."""

    def __init__(self, places: Mapping[Character, Place], turn: Turn | None) -> None:
        self.places = dict(sorted(places.items(), key=lambda item: item[1].rank))
        turn = turn or self._latest_turn()
        self.now = next((who for who in places if who.id == turn.who), None)
        self.round = turn.round if places else 0

    def _latest_turn(self) -> Turn:
        begun = [who for who, place in self.places.items() if place.turn]
        latest = max(begun, key=lambda who: self.places[who].turn, default=None)
        return Turn(self.places[latest].round, latest.id) if latest else Turn()

    def turns_to_come(self, able: Sequence[Character]) -> Iterator[tuple[Character, int]]:
        """Yield who acts next, and in which round, up to the end of the next round.

        First come the `able` who have had no turn in this one, so the list can be moved at any time.
        """
        yield from ((who, self.round) for who in able if self.places[who].round < self.round)
        yield from ((who, self.round + 1) for who in able)
