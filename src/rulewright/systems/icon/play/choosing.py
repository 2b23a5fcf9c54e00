"""What each fighter chooses in a forecast, and all that it could."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.chance import Dice
from rulewright.kit import Positions, Rulings
from rulewright.systems.icon.rules.checks import Hand
from rulewright.systems.icon.rules.combat import RANGES, USUAL_RANGE, band
from rulewright.systems.icon.rules.health import Injury

GANG_UP, SPEND_COURAGE, ATTACK_TWICE, DODGE_WHEN_HURT = (
    "gang-up",
    "spend-courage",
    "attack-twice",
    "dodge-when-hurt",
)


class Arm(NamedTuple):
    """A weapon in one fighter's hands."""

    name: str
    hand: Hand
    damage: str
    ranged: bool


class Member(NamedTuple):
    """What stays the same about a fighter. Its hands are as for one action, with no wounds."""

    name: str
    habit: str
    resistance: int
    arms: tuple[Arm, ...]
    """The deadliest first."""
    initiative: Hand | None
    """None if it has dice for no weapon."""
    dodge: Hand | None
    can_take: int
    """The damage that it could take without falling, when the forecast began."""

    def actions(self, injury: Injury) -> int:
        """Return how many actions it declares by habit."""
        twice = self.habit == ATTACK_TWICE or (self.habit == DODGE_WHEN_HURT and injury.lost)
        return 2 if twice else 1


class Attack(NamedTuple):
    """One action's attack."""

    arm: Arm
    target: str
    closes: bool = False
    """Whether the attacker first goes to the target's area."""

    def from_where(self, key: str, positions: Positions[str] | None) -> tuple[Positions[str] | None, int]:
        """Return where everyone stands as it is made, and the difficulty of its range."""
        if not (positions and key in positions.areas and self.target in positions.areas):
            return positions, RANGES[USUAL_RANGE]
        ways = positions.distance(key, self.target, on_foot=self.closes) or 0
        if self.closes:
            positions, ways = positions.after_walk(key, positions.areas[self.target], ways), 0
        return positions, RANGES[band(ways)]


DODGE, WAIT = "dodge", "wait"
Deed = Attack | str
"""An attack, `DODGE` or `WAIT`."""


@dataclass(frozen=True, eq=False)
class Cast:
    """What stays the same for a whole fight."""

    rulings: Rulings
    members: Mapping[str, Member]
    """In the order that settles ties of initiative."""

    def by_habit(self, dice: Dice, key: str, foes: Sequence[str], positions: Positions[str] | None) -> Deed:
        """Return someone's attack with the deadliest weapon that can get at a foe, if any can."""
        member = self.members[key]
        for arm in member.arms:
            ways, near = positions.nearest(key, foes, on_foot=not arm.ranged) if positions else (0, foes)
            if not near:
                continue
            if member.habit == GANG_UP:
                target = min(near, key=lambda foe: self.members[foe].can_take)
            else:
                target = near[dice.roll(len(near)) - 1]
            return Attack(arm, target, closes=bool(ways and not arm.ranged))
        return WAIT

    def attacks(
        self, key: str, foes: Sequence[str], positions: Positions[str] | None
    ) -> Iterator[tuple[str, Attack]]:
        """Yield each weapon at each foe, from where someone stands or after closing, each with its label."""
        for arm in self.members[key].arms:
            for foe in foes:
                label = f"{arm.name} at {self.members[foe].name}"
                walk = positions.distance(key, foe, on_foot=True) if positions else 0
                if walk == 0 or (arm.ranged and positions and positions.distance(key, foe)):
                    yield label, Attack(arm, foe)
                if walk:
                    yield f"close, then {label}", Attack(arm, foe, closes=True)
