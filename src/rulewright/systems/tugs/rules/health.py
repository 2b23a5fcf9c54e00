"""Hit Points, and what damage does to them."""

from dataclasses import dataclass

from rulewright.chance import Dice
from rulewright.kit import HitPoints, Tone, draw_amount
from rulewright.systems.tugs.rules.profile import Profile


@dataclass(frozen=True)
class Health:
    """What a table stores of a character's Hit Points."""

    left: int | None = None
    """None while unhurt, so that it follows the setting's formula."""
    most: int | None = None
    """The referee's figure, in place of the formula."""

    def hit_points(self, profile: Profile) -> HitPoints:
        """Return the Hit Points of the character with these numbers."""
        most = self.most or max(1, profile.hit_points)
        return HitPoints(most if self.left is None else min(self.left, most), most)

    def at(self, hit_points: HitPoints) -> "Health":
        """Return what to store for these Hit Points."""
        return Health(None if hit_points.left == hit_points.most else hit_points.left, self.most)


STANDING_TONES = {"up": Tone.GOOD, "down": Tone.BAD}


def standing(hit_points: HitPoints) -> str:
    """Return whether a character is up or down."""
    return "down" if hit_points.down else "up"


def standing_after(dice: Dice, hit_points: HitPoints, damage: str) -> str:
    """Roll damage, and return whether it leaves a character up or down."""
    return standing(hit_points.hurt(draw_amount(dice, damage)))
