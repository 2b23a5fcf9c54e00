"""An attack: a test to hit, its damage, the defender's test to block, and armour. All are house rulings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rulewright import InputError, parse
from rulewright.chance import Dice
from rulewright.kit import Chance, HitPoints, Tone, draw_amount
from rulewright.systems.tugs.rules.checks import TONES, Outcome, adjusted, roll_test
from rulewright.systems.tugs.rules.pools import own_modifier
from rulewright.systems.tugs.rules.profile import Profile, Rating


class Ending(StrEnum):
    """How an attack ends."""

    DOWN = "down"
    HURT = "hurt"
    UNHURT = "unhurt"
    """It lands, and does no damage."""
    BLOCKED = "blocked"
    MISS = "miss"


ENDING_TONES = dict(zip(Ending, (Tone.GREAT, Tone.GOOD, Tone.PLAIN, Tone.BAD, Tone.AWFUL), strict=True))
BLOCKED, NOT_BLOCKED = "blocked", "not_blocked"
BLOCK_TONES = {BLOCKED: Tone.GOOD, NOT_BLOCKED: Tone.BAD}
TO_BLOCK = "To block"


class Check(NamedTuple):
    """A test with all its modifiers: the arguments of `roll_test`."""

    rating: Rating
    modifier: int | str


class Target(NamedTuple):
    """What an attack is up against."""

    defence: Check | None
    armour: int
    hit_points: HitPoints


@dataclass(frozen=True)
class Blow:
    """A hit that waits for its target's defence."""

    points: int
    defences: tuple[str, ...]
    ends_turn: bool = False


def best_weapons(profile: Profile) -> list[str]:
    """Return a character's weapons, with the greatest product of level and mean damage first."""

    def threat(name: str) -> float:
        weapon = profile.weapons[name]
        return profile.rating(profile.test_name(weapon.skill)).level * _mean_damage(weapon.damage)

    return sorted(profile.weapons, key=threat, reverse=True)


@lru_cache(maxsize=1024)
def _mean_damage(damage: str) -> float:
    """Return the mean, or 0 if it is too much work to find merely for an order."""
    try:
        return float(parse(damage).odds(budget=0.01).mean or 0)
    except InputError:
        return 0


def check_for(
    profile: Profile, pools: Mapping[str, HitPoints], tested: str, modifier: int | str = 0
) -> Check:
    """Return a character's test, with its own modifier added to the task's."""
    return Check(profile.rating(tested), adjusted(modifier, own_modifier(profile, pools, tested)))


def best_defences(
    profile: Profile, pools: Mapping[str, HitPoints], defences: Sequence[str]
) -> dict[str, Check]:
    """Return those of a weapon's defences that a character may try, the likeliest to block first."""
    checks = {name: check_for(profile, pools, name) for name in defences_open_to(profile, defences)}
    return dict(sorted(checks.items(), key=lambda item: -block_chance(item[1]).odds().success))


def defences_open_to(profile: Profile, defences: Sequence[str]) -> list[str]:
    """Return the first of a weapon's defences, and any other that the character is Familiar with."""
    setting = profile.setting
    names = [profile.test_name(it) for it in defences if it in setting.skills or it in setting.attributes]
    return [*names[:1], *(name for name in names[1:] if name in profile.ratings)]


def roll_block(dice: Dice, defence: Check) -> str:
    """Roll a defence. Any success blocks."""
    return BLOCKED if TONES[roll_test(dice, *defence)].success else NOT_BLOCKED


def block_chance(defence: Check) -> Chance[str]:
    """Return the roll to block a blow."""
    return Chance(TO_BLOCK, BLOCK_TONES, roll_block, (defence,))


def blow_points(hit: Outcome, rolled: int) -> int:
    """Return a blow's damage before armour. A critical success doubles it."""
    return 2 * rolled if hit is Outcome.CRITICAL_SUCCESS else rolled


def through_armour(points: int, armour: int) -> int:
    """Return the damage that gets through."""
    return max(0, points - armour) if points else 0


def harm(before: HitPoints, after: HitPoints) -> Ending:
    """Return how an attack that landed has ended."""
    if after.down:
        return Ending.DOWN
    return Ending.UNHURT if after == before else Ending.HURT


def roll_blow(dice: Dice, to_hit: Check, damage: str) -> int | None:
    """Roll to hit and for damage. Return the blow's points before armour, or None for a miss."""
    hit = roll_test(dice, *to_hit)
    return blow_points(hit, draw_amount(dice, damage)) if TONES[hit].success else None


def roll_defence(dice: Dice, points: int, defence: Check | None, armour: int) -> int | None:
    """Answer a blow. Return the points that get through, or None if it is blocked."""
    return None if defence and roll_block(dice, defence) == BLOCKED else through_armour(points, armour)


def roll_attack(dice: Dice, to_hit: Check, damage: str, target: Target) -> Ending:
    """Roll a whole attack, by the steps that a table takes one at a time."""
    points = roll_blow(dice, to_hit, damage)
    if points is None:
        return Ending.MISS
    lost = roll_defence(dice, points, target.defence, target.armour)
    return Ending.BLOCKED if lost is None else harm(target.hit_points, target.hit_points.hurt(lost))
