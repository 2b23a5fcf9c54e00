"""A roll that is under way. It is all in the table's state, so it outlives a reload and a restart.

The terms are kept apart from each character's part in it. Someone who may not know the terms, or the others'
numbers, is then left with their own dice and nothing from which to work out a chance.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce
from operator import or_

from rulewright.kit import (
    CHARACTERS,
    REFEREE,
    Audience,
    Character,
    Role,
    Scene,
    Shelf,
    State,
    Witnesses,
    in_order,
)
from rulewright.systems.icon.play.shelves import PLEDGES
from rulewright.systems.icon.rules.checks import Hand
from rulewright.systems.icon.rules.terms import Kind, Terms


class Stage(StrEnum):
    """What a member's part in a roll is waiting for."""

    ROLL = "roll"
    WAIT = "wait"
    """Rolled, and waiting for the other side's dice."""
    COURAGE = "courage"
    DONE = "done"
    DAMAGE = "damage"
    """It was a hit with real dice, so the damage is left for them too."""


@dataclass(frozen=True)
class Part:
    """One character's part in a roll."""

    kind: Kind
    purpose: str
    using: str = ""
    secret: bool = False
    private: bool = False
    stage: Stage = Stage.ROLL
    hand: Hand | None = None
    """It is stored only once the dice have fallen, with its throw."""
    faces: tuple[int, ...] = ()
    typed: bool = False
    order: int = 0
    resisting: bool = False
    """The other side began this opposed test, so it costs none of the round's actions."""

    def seen(self, who: Character) -> Audience:
        """Return who sees its dice."""
        return who.played if self.private else who.seen

    def known(self, who: Character) -> Audience:
        """Return who sees its numbers."""
        return who.played if self.private else who.known


TERMS = Shelf("terms", Terms)
PARTS = Shelf("parts", Part)


@dataclass(frozen=True)
class OpenRoll:
    """A roll that is under way, as far as a state shows it."""

    key: str
    terms: Terms | None
    parts: dict[Character, Part] = field(default_factory=dict)
    pledges: dict[Character, int] = field(default_factory=dict)

    @property
    def first(self) -> Part:
        """The part of the member who began it."""
        return next(iter(self.parts.values()))

    @property
    def whole(self) -> bool:
        """Whether the terms and every member are here."""
        return self.terms is not None and len(self.parts) == len(self.terms.members)

    @property
    def contested(self) -> bool:
        """Whether two characters oppose each other in it, and so choose their Courage in secret."""
        return self.first.kind is Kind.OPPOSED and len(self.parts) > 1

    def place(self, who: Character) -> int:
        """Return where a member comes in the order of the roll."""
        return list(self.parts).index(who)

    def at(self, *stages: Stage) -> list[Character]:
        """Return the members who are at any of these stages."""
        return [who for who, part in self.parts.items() if part.stage in stages]

    def witnesses(self, scene: Scene) -> Witnesses:
        """Return who sees what of the whole roll."""
        seen = reduce(or_, (part.seen(who) for who, part in self.parts.items()))
        known = scene.among(*(part.known(who) for who, part in self.parts.items()))
        return Witnesses(seen, known, REFEREE if self.first.secret else known)

    def having(self, who: Character, part: Part) -> "OpenRoll":
        """Return the roll with a member's part replaced."""
        return replace(self, parts={**self.parts, who: part})

    def staged(self, who: Character, stage: Stage) -> "OpenRoll":
        """Return the roll with a member at another stage."""
        return self.having(who, replace(self.parts[who], stage=stage))

    def pledging(self, who: Character, points: int) -> "OpenRoll":
        """Return the roll with a member's Courage chosen."""
        return replace(self.staged(who, Stage.DONE), pledges={**self.pledges, who: points})

    def store(self, scene: Scene) -> None:
        """Store the terms and each part for those who may know them."""
        assert self.terms
        target = scene.state.get(CHARACTERS, self.terms.target)
        audience = scene.among(self.witnesses(scene).secret, *([target.seen] if target else []))
        scene.put(TERMS, self.key, self.terms, audience)
        for who, part in self.parts.items():
            key = f"{who.id}/{self.key}"
            scene.put(PARTS, key, part, part.known(who))
            if who in self.pledges:
                sealed = part.kind is Kind.OPPOSED
                scene.put(PLEDGES, key, self.pledges[who], who.played if sealed else part.known(who))

    def drop(self, scene: Scene) -> None:
        """Remove the roll from the table."""
        scene.drop(TERMS, self.key)
        for who in self.parts:
            scene.drop(PARTS, f"{who.id}/{self.key}")
            scene.drop(PLEDGES, f"{who.id}/{self.key}")


def open_rolls(state: State) -> list[OpenRoll]:
    """Return the rolls that a state shows, each character's oldest first."""
    members: dict[str, dict[Character, Part]] = {}
    for at, part in state.all(PARTS).items():
        owner, _, key = at.partition("/")
        if who := state.get(CHARACTERS, owner):
            members.setdefault(key, {})[who] = part
    rolls = (_gather(state, key, parts) for key, parts in members.items())
    return sorted(rolls, key=lambda roll: roll.first.order)


def rolls_of(state: State, who: Character) -> list[OpenRoll]:
    """Return the rolls that a character has a part in. For one who has none, it reads no one else's."""
    return [roll for roll in open_rolls(state) if who in roll.parts] if state.about(PARTS, who.id) else []


def _gather(state: State, key: str, parts: dict[Character, Part]) -> OpenRoll:
    terms = state.get(TERMS, key)
    places = {member: place for place, member in enumerate(terms.members if terms else ())}
    members = sorted(parts, key=lambda who: (places.get(who.id, 0), in_order(who.name)))
    pledges = {who: it for who in members if (it := state.get(PLEDGES, f"{who.id}/{key}")) is not None}
    return OpenRoll(key, terms, {who: parts[who] for who in members}, pledges)


def called(scene: Scene, who: Character, audience: Audience) -> str:
    """Return a character's name, unless some of this audience do not know that they are there."""
    in_sight = who.role is not Role.HIDDEN or scene.among(audience, who.seen) == scene.settle(audience)
    return who.name if in_sight else "someone unseen"
