"""The sum of many like dice, by a recurrence that gives each weight from a few before it."""

from math import gcd, log2
from typing import NamedTuple

from rulewright.chance import Distribution
from rulewright.notation.odds.polynomial import Weights, plus, times
from rulewright.notation.odds.work import LOOP, Odds, Step, Work, adding, multiplying, size


class Ratio(NamedTuple):
    """One die's odds as a ratio of polynomials, which is finite even if the die can explode for ever."""

    above: Weights
    below: Weights


def plan_fair_sum(work: Work, count: int, faces: range) -> Step:
    span, bits = count * (len(faces) - 1) + 1, int(count * log2(len(faces))) + 1
    return work.later(Step(span, span, bits), span * adding(4 * bits), lambda: _fair_sum(work, count, faces))


def _fair_sum(work: Work, count: int, faces: range) -> Odds:
    """The recurrence of `_power` for (1 - x^sides) / (1 - x), run for half the way and then mirrored."""
    sides = len(faces)
    last = count * (sides - 1)
    weights = [0] * sides + [1]
    rise, fall, back = count - 1, sides * (count + 1), last + sides + 1
    weight = 1
    for i in work.pace(range(1, last // 2 + 1)):
        weight = ((i + rise) * weight + (i - fall) * weights[i] + (back - i) * weights[i - 1]) // i
        weights.append(weight)
    del weights[:sides]
    weights += reversed(weights[: (last + 1) // 2])
    return Distribution(dict(enumerate(weights, count * faces[0])), sides**count)


def plan_power(work: Work, die: Ratio, count: int, ceiling: int | None) -> Step:
    """The sum of `count` rolls of a die. Totals from `ceiling` up are lumped there; an endless die needs one."""
    lowest, common = min(die.above), gcd(*die.above.values(), *die.below.values())
    above = {outcome - lowest: weight // common for outcome, weight in die.above.items()}
    below = {outcome: weight // common for outcome, weight in die.below.items()}
    work.spend(len(above) * 5 * LOOP)
    length, depth = count * max(above) + 1, 0
    if ceiling is not None:
        room = max(ceiling - count * lowest, 1)
        ceiling = count * lowest + room
        length = room if len(below) > 1 else min(length, room)
        # Each explosion on the way to a total costs its weight one more factor of the denominator.
        depth = length // min(filter(None, below), default=length + 1)
    bits = int(size(count + depth) * log2(below[0])) + 1
    ratio = _sparsest(Ratio(above, below))
    terms = len(ratio.above) * len(ratio.below)
    work.spend(terms * 3 * LOOP)
    price = size(length) * (min(terms, size(length)) + 2) * multiplying(bits, 30 + 2 * below[0].bit_length())

    def job() -> Odds:
        listed = _power(work, ratio, count, length, below[0] ** depth)
        weights = {total: weight for total, weight in enumerate(listed, count * lowest) if weight}
        return lumped(weights, below[0] ** (count + depth), ceiling)

    return work.later(Step(length + 1, length + 1, bits), price, job)


def lumped(weights: dict[int, int], denominator: int, ceiling: int | None) -> Odds:
    """Odds in which all that `weights` leaves out is put at the ceiling."""
    if ceiling is not None and (rest := denominator - sum(weights.values())):
        weights[ceiling] = rest
    return Distribution(weights, denominator)


def _sparsest(die: Ratio) -> Ratio:
    """Most dice are flat between a few steps. Times 1 - x, only the steps are left."""
    if len(die.above) < 5:
        return die
    stepped = Ratio(*(plus({}, times({0: 1, 1: -1}, part)) for part in die))
    return min(die, stepped, key=lambda ratio: len(ratio.above) * len(ratio.below))


def _power(work: Work, die: Ratio, count: int, length: int, scale: int) -> list[int]:
    """The first terms of f = (A/B)^count, times a constant that makes them whole.

    Differentiating gives A·B·f' = count·(A'·B - A·B')·f, and each power of x in that yields the next term.
    With B constant, this is J. C. P. Miller's recurrence.
    """
    product = times(die.above, die.below)
    fixed = dict.fromkeys(product, 0)
    for a, above in die.above.items():
        for b, below in die.below.items():
            fixed[a + b] += above * below * (count * (a - b) + a + b)
    lead = product.pop(0)
    terms = sorted((back, fixed[back], product[back]) for back in product)
    weights = [die.above[0] ** count * scale]
    for i in work.pace(range(1, length)):
        total = 0
        for back, constant, slope in terms:
            if back > i:
                break
            total += (constant - slope * i) * weights[-back]
        weights.append(total // (lead * i))
    return weights
