"""One attack, from the test to the wound."""

from rulewright.chance import Dice, rule
from rulewright.errors import InputError
from rulewright.kit import Rulings, Tone
from rulewright.kit.names import quoted
from rulewright.notation import TABLE_BUDGET, Expression, parse
from rulewright.systems.icon.drama import TONES, Hand, single
from rulewright.systems.icon.rulings import ATTACKS
from rulewright.systems.icon.wounds import Injury, Level, hurt

RANGES = {"point blank": 3, "short": 4, "medium": 7, "long": 10, "extreme": 13}
MISS = "miss"
HIT_TONES = {"hit": Tone.GOOD, MISS: Tone.BAD}
STRIKE_TONES = {
    **{str(level): Tone.GREAT if level.down else Tone.GOOD for level in reversed(Level)},
    MISS: Tone.BAD,
}
_MOST_DAMAGE = 500


def read_damage(text: str) -> Expression:
    """A damage expression that is small enough for a table to work out its odds on every change."""
    expression = parse(text)
    totals = expression.odds(budget=TABLE_BUDGET / 20).weights
    if len(totals) > _MOST_DAMAGE or any(total != int(total) for total in totals):
        raise InputError(
            f"The damage {quoted(text)} must come to whole numbers, and at most {_MOST_DAMAGE} of them."
        )
    return expression


@rule
def to_hit(dice: Dice, rulings: Rulings, hand: Hand, difficulty: int) -> str:
    outcome = single(dice, rulings, hand, difficulty).outcome
    dice.note("The difficulty is the range, or a dodge that is higher.", secret=False, ruling=ATTACKS.id)
    return "hit" if TONES[outcome].success else MISS


@rule
def strike(
    dice: Dice,
    rulings: Rulings,
    hand: Hand,
    difficulty: int,
    damage: Expression,
    resistance: int,
    before: Injury,
) -> str:
    """`miss`, or the level that the target is left at."""
    if to_hit(dice, rulings, hand, difficulty) == MISS:
        return MISS
    return hurt(dice, rulings, before, resistance, int(dice.draw(damage))).level
