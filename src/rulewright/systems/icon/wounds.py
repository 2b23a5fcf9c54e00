"""Resistance and the seven wound levels."""

from dataclasses import dataclass
from enum import StrEnum

from rulewright.chance import Dice
from rulewright.kit import Rulings, Tone
from rulewright.kit.names import counted
from rulewright.systems.icon.rulings import RESISTANCE


class Level(StrEnum):
    HEALTHY = "healthy"
    STUNNED = "stunned"
    INJURED = "injured"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    NEAR_DEATH = "near_death"
    KILLED = "killed"

    @classmethod
    def after(cls, lost: int) -> "Level":
        return list(cls)[lost]

    @property
    def lost(self) -> int:
        return list(Level).index(self)

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()

    @property
    def down(self) -> bool:
        return self in (Level.INCAPACITATED, Level.NEAR_DEATH, Level.KILLED)


LEVEL_TONES = dict(zip(Level, (Tone.GOOD, Tone.PLAIN, Tone.BAD, Tone.BAD, *[Tone.AWFUL] * 3), strict=True))


@dataclass(frozen=True)
class Injury:
    lost: int = 0
    """Whole levels."""
    points: int = 0
    """The damage that the present level holds."""

    @property
    def level(self) -> Level:
        return Level.after(self.lost)

    def healed(self, levels: int) -> "Injury":
        return Injury(max(self.lost - levels, 0))


def hurt(dice: Dice, rulings: Rulings, before: Injury, resistance: int, damage: int) -> Injury:
    """Each level holds `resistance` points, and only more than that drops to the next."""
    dice.note(f"Each level holds {counted(resistance, 'point')}.", secret=False)
    if rulings[RESISTANCE] == "soak":
        damage -= resistance
        dice.note(f"Resistance leaves {max(damage, 0)} of the damage.", secret=True, ruling=RESISTANCE.id)
    if damage <= 0:
        return before
    points = min(before.points, resistance) + damage
    dropped = (points - 1) // resistance
    carried = f", on top of {points - damage}," if before.points else ""
    dice.note(f"{damage} damage{carried} costs {counted(dropped, 'level')}.", secret=True)
    if before.lost + dropped >= len(Level) - 1:
        return Injury(len(Level) - 1)
    return Injury(before.lost + dropped, points - dropped * resistance)
