"""Pools, such as Power or Sanity: secondary attributes whose points are spent and recovered."""

from collections.abc import Mapping

from rulewright.chance import Dice
from rulewright.kit import HitPoints, Tone, draw_amount
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.skills import HIGHEST

POOL_TONES = {"some_left": Tone.GOOD, "empty": Tone.BAD}


def pool_state(points: HitPoints) -> str:
    """Return whether a pool has some left or is empty."""
    return "some_left" if points.left else "empty"


def pool_state_after(dice: Dice, points: HitPoints, cost: str) -> str:
    """Roll a cost, and return whether it leaves anything in a pool."""
    return pool_state(points.hurt(draw_amount(dice, cost)))


def pool_points(profile: Profile, spent: Mapping[str, int]) -> dict[str, HitPoints]:
    """Return what is left in each pool. Its points count down and up as Hit Points do."""
    return {
        name: HitPoints.after_damage(max(0, profile.secondary[name]), spent.get(name, 0))
        for name in profile.setting.pools
    }


def pools_spent_by(profile: Profile, tested: str) -> list[str]:
    """Return the pools of which a test costs a point."""
    pools = profile.setting.pools.items()
    return [name for name, pool in pools if tested in map(profile.test_name, pool.spent_by)]


def pools_paying(profile: Profile, pools: Mapping[str, HitPoints], tested: str) -> dict[str, HitPoints]:
    """Return the pools that a test draws on, as it leaves them."""
    return {name: pools[name].hurt(1) for name in pools_spent_by(profile, tested)}


def own_modifier(profile: Profile, pools: Mapping[str, HitPoints], tested: str) -> int:
    """Return what a character's gifts, drawbacks, armour and empty pools add to a test."""
    total = profile.modifiers[tested]
    for name, points in pools.items():
        pool = profile.setting.pools[name]
        if not points.left and (not pool.spent_by or name in pools_spent_by(profile, tested)):
            total += pool.when_empty
    return max(-HIGHEST, min(total, HIGHEST))
