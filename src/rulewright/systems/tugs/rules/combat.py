"""An attack: a test to hit, its damage, the defender's test to block, and armour. All are house rulings."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rulewright import InputError, parse
from rulewright.chance import Dice
from rulewright.kit import HitPoints, Tone, draw_amount
from rulewright.systems.tugs.rules.checks import TONES, Outcome, roll_test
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


def defences_open_to(profile: Profile, defences: Sequence[str]) -> list[str]:
    """Return the first of a weapon's defences, and any other that the character is Familiar with."""
    setting = profile.setting
    names = [profile.test_name(it) for it in defences if it in setting.skills or it in setting.attributes]
    return [*names[:1], *(name for name in names[1:] if name in profile.ratings)]


def roll_block(dice: Dice, defence: Check) -> str:
    """Roll a defence. Any success blocks."""
    return BLOCKED if TONES[roll_test(dice, *defence)].success else NOT_BLOCKED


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


def roll_attack(dice: Dice, to_hit: Check, damage: str, target: Target) -> Ending:
    """Roll a whole attack, by the steps that a table takes one at a time."""
    hit = roll_test(dice, *to_hit)
    if not TONES[hit].success:
        return Ending.MISS
    points = blow_points(hit, draw_amount(dice, damage))
    if target.defence and roll_block(dice, target.defence) == BLOCKED:
        return Ending.BLOCKED
    return harm(target.hit_points, target.hit_points.hurt(through_armour(points, target.armour)))
