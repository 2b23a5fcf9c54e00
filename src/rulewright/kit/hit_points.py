"""Hit points, for a game that counts them."""

from typing import NamedTuple


class HitPoints(NamedTuple):
    """How many are `left` of the `most` that a character has. The macro `gauge` draws them."""

    left: int
    most: int

    @classmethod
    def after_damage(cls, most: int, damage: int) -> "HitPoints":
        """Return the hit points of someone who has taken this much in all."""
        return cls(most, most).hurt(damage)

    @property
    def down(self) -> bool:
        """Whether none is left."""
        return self.left == 0

    @property
    def low(self) -> bool:
        """Whether half or fewer are left."""
        return 2 * self.left <= self.most

    def hurt(self, points: int) -> "HitPoints":
        """Return them after damage, which stops at 0."""
        return HitPoints(max(self.left - points, 0), self.most)

    def healed(self, points: int) -> "HitPoints":
        """Return them after healing, which stops at the most."""
        return HitPoints(min(self.left + points, self.most), self.most)
