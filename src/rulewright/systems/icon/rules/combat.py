"""One attack, from the test to the wound."""

from dataclasses import replace
from functools import lru_cache

from rulewright import InputError, parse
from rulewright.chance import Dice, rule, solve
from rulewright.kit import TABLE_BUDGET, Rulings, Tone, draw_amount, quoted
from rulewright.systems.icon.rules.checks import TONES, Hand, cast, single
from rulewright.systems.icon.rules.health import Injury, Level, hurt
from rulewright.systems.icon.rules.rulings import ATTACKS

RANGES = {"point blank": 3, "short": 4, "medium": 7, "long": 10, "extreme": 13}
USUAL_RANGE = "short"
"""When no one gives a range, and there is no plan to measure it on."""


def band(distance: int) -> str:
    """Return the name of the range between figures that are so many ways apart."""
    return list(RANGES)[min(distance, len(RANGES) - 1)]


MISS = "miss"
HIT_TONES = {"hit": Tone.GOOD, MISS: Tone.BAD}
STRIKE_TONES = {
    **{str(level): Tone.GREAT if level.down else Tone.GOOD for level in reversed(Level)},
    MISS: Tone.BAD,
}
_MOST_DAMAGE = 500


@lru_cache(maxsize=256)
def read_damage(text: str) -> str:
    """Return damage in its proper form, or refuse any that is too large to work out on every change."""
    expression = parse(text)
    totals = expression.odds(budget=TABLE_BUDGET / 20).weights
    if len(totals) > _MOST_DAMAGE or any(total != int(total) for total in totals):
        raise InputError(
            f"The damage {quoted(text)} must come to whole numbers, and at most {_MOST_DAMAGE} of them."
        )
    # An amount knows less than the whole dice language, and must not fail after the hit.
    solve(lambda dice: draw_amount(dice, text))
    return str(expression)


def difficulty_to_hit(distance: int, dodge: int | None) -> int:
    """Return the range's difficulty, or the target's dodge if that is higher."""
    return max(distance, dodge or 0)


@rule
def to_hit(dice: Dice, rulings: Rulings, hand: Hand, difficulty: int) -> str:
    """Roll an attack's test, and return `hit` or `miss`."""
    outcome = single(dice, rulings, hand, difficulty).outcome
    dice.note("The difficulty is the range, or a dodge that is higher.", secret=False, ruling=ATTACKS.id)
    return "hit" if TONES[outcome].success else MISS


def courage_to_hit(dice: Dice, rulings: Rulings, hand: Hand, difficulty: int, most: int) -> int | None:
    """Roll an attack's test. Return the least Courage with which it hits, or None if `most` is too little."""
    thrown = cast(dice, rulings, hand)
    hands = (replace(hand, thrown=thrown, courage=points) for points in range(most + 1))
    return next((it.courage for it in hands if to_hit(dice, rulings, it, difficulty) != MISS), None)


def wound(dice: Dice, rulings: Rulings, damage: str, resistance: int, before: Injury) -> tuple[int, Injury]:
    """Roll damage, and return its points with the injury that they leave."""
    points = draw_amount(dice, damage)
    return points, hurt(dice, rulings, before, resistance, points)


def strike(
    dice: Dice, rulings: Rulings, hand: Hand, difficulty: int, damage: str, resistance: int, before: Injury
) -> str:
    """Return `miss`, or the level that the target is left at. A table pauses between the two steps."""
    if to_hit(dice, rulings, hand, difficulty) == MISS:
        return MISS
    _, after = wound(dice, rulings, damage, resistance, before)
    return after.level
