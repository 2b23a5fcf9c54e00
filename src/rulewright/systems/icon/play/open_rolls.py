"""A roll that is under way. It is all in the table's state, so it outlives a reload and a restart.

The terms are kept apart from each character's part in it. Someone who may not know the terms, or the others'
numbers, is then left with their own dice and nothing from which to work out a chance.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce
from operator import or_

from rulewright.kit import CHARACTERS, REFEREE, Audience, Character, Scene, Shelf, State, Witnesses
from rulewright.kit.names import in_order
from rulewright.systems.icon.drama import Hand
from rulewright.systems.icon.play.courage import PLEDGES


class Kind(StrEnum):
    TEST = "test"
    RESULT = "result"
    """No difficulty was given, and the referee reads the result."""
    OPPOSED = "opposed"
    COMBINED = "combined"
    EXTENDED = "extended"
    ATTACK = "attack"
    DODGE = "dodge"
    HEALING = "healing"


class Stage(StrEnum):
    ROLL = "roll"
    WAIT = "wait"
    """Rolled, and waiting for the other side's dice."""
    COURAGE = "courage"
    DONE = "done"
    DAMAGE = "damage"
    """It was a hit with real dice, so the damage is left for them too."""


@dataclass(frozen=True)
class Terms:
    kind: Kind
    members: tuple[str, ...] = ()
    difficulty: int = 0
    """For an extended test, the total."""
    target: str = ""
    damage: str = ""
    rival: Hand | None = None
    """The other side of an opposed test, when it is no character."""
    tries: int = 1
    tried: int = 0
    minutes: int = 0
    progress: int = 0


@dataclass(frozen=True)
class Part:
    kind: Kind
    purpose: str
    using: str = ""
    secret: bool = False
    private: bool = False
    stage: Stage = Stage.ROLL
    hand: Hand | None = None
    """With its throw, once the dice have fallen."""
    faces: tuple[int, ...] = ()
    typed: bool = False
    order: int = 0
    resisting: bool = False
    """The other side began this opposed test, so it costs none of the round's actions."""

    def seen(self, who: Character) -> Audience:
        return who.played if self.private else who.seen

    def known(self, who: Character) -> Audience:
        return who.played if self.private else who.known


TERMS = Shelf("terms", Terms)
PARTS = Shelf("parts", Part)


@dataclass(frozen=True)
class OpenRoll:
    """As much of one as a state shows."""

    key: str
    terms: Terms | None
    parts: dict[Character, Part] = field(default_factory=dict)
    pledges: dict[Character, int] = field(default_factory=dict)

    @property
    def first(self) -> Part:
        return next(iter(self.parts.values()))

    @property
    def whole(self) -> bool:
        """Whether the terms and every member are here."""
        return self.terms is not None and len(self.parts) == len(self.terms.members)

    def at(self, *stages: Stage) -> list[Character]:
        return [who for who, part in self.parts.items() if part.stage in stages]

    def witnesses(self, scene: Scene) -> Witnesses:
        seen = reduce(or_, (part.seen(who) for who, part in self.parts.items()))
        known = scene.among(*(part.known(who) for who, part in self.parts.items()))
        return Witnesses(seen, known, REFEREE if self.first.secret else known)

    def having(self, who: Character, part: Part) -> "OpenRoll":
        return replace(self, parts={**self.parts, who: part})

    def staged(self, who: Character, stage: Stage) -> "OpenRoll":
        return self.having(who, replace(self.parts[who], stage=stage))

    def pledging(self, who: Character, points: int) -> "OpenRoll":
        return replace(self.staged(who, Stage.DONE), pledges={**self.pledges, who: points})

    def store(self, scene: Scene) -> None:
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
        scene.drop(TERMS, self.key)
        for who in self.parts:
            scene.drop(PARTS, f"{who.id}/{self.key}")
            scene.drop(PLEDGES, f"{who.id}/{self.key}")


def open_rolls(state: State) -> list[OpenRoll]:
    members: dict[str, dict[Character, Part]] = {}
    for at, part in state.all(PARTS).items():
        owner, _, key = at.partition("/")
        if who := state.get(CHARACTERS, owner):
            members.setdefault(key, {})[who] = part
    rolls = (_gather(state, key, parts) for key, parts in members.items())
    return sorted(rolls, key=lambda roll: roll.first.order)


def _gather(state: State, key: str, parts: dict[Character, Part]) -> OpenRoll:
    terms = state.get(TERMS, key)
    places = {member: place for place, member in enumerate(terms.members if terms else ())}
    members = sorted(parts, key=lambda who: (places.get(who.id, 0), in_order(who.name)))
    pledges = {who: it for who in members if (it := state.get(PLEDGES, f"{who.id}/{key}")) is not None}
    return OpenRoll(key, terms, {who: parts[who] for who in members}, pledges)


def called(scene: Scene, who: Character, audience: Audience) -> str:
    """A character's name, unless some of this audience do not know that they are there."""
    return who.name if scene.among(audience, who.seen) == scene.settle(audience) else "someone unseen"
