"""The people at a table, the characters in its story, and who may see what of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rulewright.kit.audience import EVERYONE, NO_ONE, REFEREE, REFEREE_SEAT, Audience
from rulewright.kit.state import Change, Shelf, State


@dataclass(frozen=True)
class Seat:
    """One person's place at a table."""

    id: str
    name: str

    @property
    def referee(self) -> bool:
        """Whether it is the referee's."""
        return self.id == REFEREE_SEAT


NO_SEAT = Seat("", "Everyone")
"""The seat of a view that holds only what every player may see. No audience names it."""


class Role(StrEnum):
    """Whose a character is, and how much of it the players see."""

    PARTY = "party"
    """For a player to claim. The whole table may read its sheet."""
    OPEN = "open"
    """The referee's, with its sheet on the table, so that players can see their odds against it."""
    SEEN = "seen"
    """The referee's. Players see it and what it does, but not its numbers."""
    HIDDEN = "hidden"
    """The referee's. Players do not know that it exists."""


@dataclass(frozen=True)
class Character:
    """Someone in the story. Its sheet and its health are facts of their own."""

    id: str
    name: str
    role: Role

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def seen(self) -> Audience:
        """Those who know that it is there."""
        return Audience.of(f"sees:{self.id}")

    @cached_property
    def known(self) -> Audience:
        """Those who may read its numbers."""
        return Audience.of(f"knows:{self.id}")

    @cached_property
    def played(self) -> Audience:
        """Its player and the referee."""
        return Audience.of(f"plays:{self.id}")


SEATS = Shelf("seats", Seat)
CHARACTERS = Shelf("characters", Character)
CLAIMS = Shelf("claims", str)
"""The seat that plays each character."""

_OPEN_TO_ALL = {"sees": {Role.PARTY, Role.OPEN, Role.SEEN}, "knows": {Role.PARTY, Role.OPEN}, "plays": set()}


def settle(audience: Audience, state: State) -> Audience:
    """Return the seats that an audience means just now."""
    if audience.public:
        return EVERYONE
    settled = NO_ONE
    for group in audience.groups:
        relation, _, key = group.partition(":")
        if relation not in _OPEN_TO_ALL:
            settled |= Audience.of(group)
        elif (character := state.get(CHARACTERS, key)) and character.role in _OPEN_TO_ALL[relation]:
            return EVERYONE
        else:
            settled |= REFEREE | Audience.seat(state.get(CLAIMS, key) or REFEREE_SEAT)
    return EVERYONE if settled.public else settled


def with_audiences(changes: Sequence[Change], after: State) -> list[tuple[Change, Audience]]:
    """Return each change with those who may see it, and as changes too the facts that have new readers."""
    recast = (change.key for change in changes if change.shelf in (CHARACTERS.name, CLAIMS.name))
    groups = frozenset(f"{relation}:{key}" for key in recast for relation in _OPEN_TO_ALL)
    moved = [Change(shelf, key, it, it) for shelf, key, it in after.shown_to(groups)] if groups else []
    return [(it, settle(it.after.audience, after) if it.after else NO_ONE) for it in (*changes, *moved)]
