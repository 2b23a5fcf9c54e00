"""What a roll at the table is for, and the rule that decides it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rulewright.chance import Dice
from rulewright.kit import Chance, Rulings
from rulewright.systems.icon.rules.checks import TONES, Hand, Outcome, Verdict, single
from rulewright.systems.icon.rules.combat import HIT_TONES, to_hit
from rulewright.systems.icon.rules.group_checks import (
    CONTEST_TONES,
    Contest,
    combined,
    finish_in_time,
    opposed,
)


class Kind(StrEnum):
    """What sort of roll it is."""

    TEST = "test"
    RESULT = "result"
    """No difficulty was given, and the referee reads the result."""
    OPPOSED = "opposed"
    COMBINED = "combined"
    EXTENDED = "extended"
    ATTACK = "attack"
    DODGE = "dodge"
    HEALING = "healing"


@dataclass(frozen=True)
class Terms:
    """What a roll is up against. A player may not be allowed to know it."""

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
    awaits: str = ""
    """The key of the target's dodge, while an attack waits for it. The difficulty then assumes no Courage."""
    distance: int = 0
    """An attack's difficulty before any dodge."""

    @property
    def judged(self) -> bool:
        """Whether it succeeds or fails, and does not just give a result."""
        return self.kind not in (Kind.RESULT, Kind.DODGE)

    def chance(self, label: str, rulings: Rulings, hands: tuple[Hand, ...], place: int = 0) -> Chance[Any]:
        """Return the rule that decides a judged roll, as it looks to the member at `place`."""
        match self.kind:
            case Kind.OPPOSED:
                sides = (hands[0], self.rival or hands[1])
                return Chance(label, CONTEST_TONES, _resist if place else opposed, (rulings, *sides))
            case Kind.COMBINED:
                return Chance(label, TONES, _outcome, (combined, rulings, hands, self.difficulty))
            case Kind.EXTENDED:
                # At a table, Courage and circumstances are named afresh for each try.
                later = tuple(replace(hand, courage=0, circumstances=0, thrown=None) for hand in hands)
                teams = (hands, *[later] * (self.tries - self.tried - 1))
                return Chance(label, TONES, finish_in_time, (rulings, teams, self.difficulty, self.progress))
            case Kind.ATTACK:
                return Chance(label, HIT_TONES, to_hit, (rulings, hands[0], self.difficulty))
            case _:
                return Chance(label, TONES, _outcome, (single, rulings, hands[0], self.difficulty))


def _outcome(dice: Dice, check: Callable[..., Verdict], *arguments: object) -> Outcome:
    return check(dice, *arguments).outcome


def _resist(dice: Dice, rulings: Rulings, first: Hand, second: Hand) -> Contest:
    return opposed(dice, rulings, first, second).opposite
