"""Resistance and the seven wound levels."""

from dataclasses import dataclass
from enum import StrEnum

from rulewright.chance import Dice
from rulewright.kit import Rulings, Tone, counted
from rulewright.systems.icon.rules.rulings import RESISTANCE


class Level(StrEnum):
    """The wound levels, from best to worst."""

    HEALTHY = "healthy"
    STUNNED = "stunned"
    INJURED = "injured"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    NEAR_DEATH = "near_death"
    KILLED = "killed"

    @classmethod
    def after(cls, lost: int) -> "Level":
        """Return the level of someone who has lost this many."""
        return _LEVELS[lost]

    @property
    def lost(self) -> int:
        """How many levels below Healthy it is."""
        return _LEVELS.index(self)

    @property
    def label(self) -> str:
        """Its name as it is shown."""
        return self.replace("_", " ").title()

    @property
    def down(self) -> bool:
        """Whether someone at this level cannot act."""
        return self in (Level.INCAPACITATED, Level.NEAR_DEATH, Level.KILLED)

    @property
    def treatable(self) -> bool:
        """Whether a medical test has a level to restore."""
        return self not in (Level.HEALTHY, Level.KILLED)


_LEVELS = tuple(Level)
LEVEL_TONES = dict(zip(Level, (Tone.GOOD, Tone.PLAIN, Tone.BAD, Tone.BAD, *[Tone.AWFUL] * 3), strict=True))


@dataclass(frozen=True)
class Injury:
    """How badly a character is hurt."""

    lost: int = 0
    """Whole levels."""
    points: int = 0
    """The damage that the present level holds."""

    @property
    def level(self) -> Level:
        """The wound level that it leaves them at."""
        return Level.after(self.lost)

    def healed(self, levels: int) -> "Injury":
        """Return the injury with some levels restored, and no damage in the new one."""
        return Injury(max(self.lost - levels, 0))


def hurt(dice: Dice, rulings: Rulings, before: Injury, resistance: int, damage: int) -> Injury:
    """Return the injury after damage. A level holds `resistance` points, and more drops to the next."""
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
