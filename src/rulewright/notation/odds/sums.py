"""The sum of many like dice, by a recurrence that gives each weight from a few before it."""

from math import gcd, log2
from typing import NamedTuple

from rulewright.chance import Distribution
from rulewright.notation.odds.polynomial import Weights, nonzero, times
from rulewright.notation.odds.work import LOOP, VAST, Odds, Pace, Step, Work, known, multiplying

_FEW_FACES = 100
"""A die with no more is quicker to list than to price."""
_FAIR_BIT = 3e-10
"""The price of each bit of each weight in a sum of fair dice."""


class Ratio(NamedTuple):
    """One die's odds as a ratio of polynomials, which is finite even if the die can explode for ever."""

    above: Weights
    below: Weights


def plan_fair_sum(work: Work, count: int, faces: range) -> Step:
    if count == 1 and len(faces) <= _FEW_FACES:
        return known(Distribution(dict.fromkeys(faces, 1), len(faces)), len(faces), ordered=True)
    span, bits = count * (len(faces) - 1) + 1, int(count * log2(len(faces))) + 1
    price = span * (LOOP + bits * _FAIR_BIT)

    def job() -> Odds:
        weights = fair_sum(work.pace, count, len(faces))
        return Distribution(dict(enumerate(weights, count * faces[0])), len(faces) ** count)

    return work.later(Step(span, span, bits, ordered=True), price, job)


def fair_sum(pace: Pace, count: int, sides: int) -> list[int]:
    """Half of the weights by a recurrence, and the rest by symmetry.

    The derivative of ((1 - x^sides) / (1 - x))^count gives i·w[i] = count·(S - sides·T), where S is the sum
    of the weights before i, and T of every `sides`-th one, counting back from i.
    """
    last = count * (sides - 1)
    weights, every = [1], 1
    strided = [1] + [0] * (sides - 1)
    for i in pace(range(1, last // 2 + 1)):
        place = i % sides
        earlier = strided[place]
        weight = (every - sides * earlier) * count // i
        every += weight
        strided[place] = earlier + weight
        weights.append(weight)
    weights += weights[(last - 1) // 2 :: -1] if last else ()
    return weights


def plan_successes(work: Work, count: int, hits: int, misses: int) -> Step:
    def job() -> Odds:
        weights = binomial(work.pace, count, hits, misses)
        return Distribution(dict(enumerate(weights)), (hits + misses) ** count)

    bits = count * (hits + misses).bit_length()
    return work.later(Step(count + 1, count + 1, bits, ordered=True), count * multiplying(bits, 90), job)


def binomial(pace: Pace, count: int, hits: int, misses: int) -> list[int]:
    """How many dice succeed, if each has `hits` chances to its `misses`."""
    weights = [weight := misses**count]
    for successes in pace(range(1, count + 1)):
        weight = weight * (hits * (count + 1 - successes)) // (misses * successes)
        weights.append(weight)
    return weights


def plan_power(work: Work, die: Ratio, count: int, ceiling: int | None) -> Step:
    """The sum of `count` rolls of a die, lumped from `ceiling` up. An endless die needs a ceiling."""
    lowest, common = min(die.above), gcd(*die.above.values(), *die.below.values())
    above = {outcome - lowest: weight // common for outcome, weight in die.above.items()}
    below = {outcome: weight // common for outcome, weight in die.below.items()}
    work.spend(len(above) * 5 * LOOP)
    length, depth = min(count * max(above) + 1, VAST), 0
    if ceiling is not None:
        ceiling = max(ceiling, count * lowest + 1)
        room = min(ceiling - count * lowest, VAST)
        length = room if len(below) > 1 else min(length, room)
        # Each explosion on the way to a total costs its weight one more factor of the denominator.
        depth = length // min(filter(None, below), default=length + 1)
    bits = int((count + depth) * log2(below[0])) + 1
    ratio = _sparsest(Ratio(above, below))
    terms = len(ratio.above) * len(ratio.below)
    work.spend(terms * 3 * LOOP)
    price = length * (min(terms, length) + 2) * multiplying(bits, 30 + 2 * below[0].bit_length())

    def job() -> Odds:
        listed = _power(work, ratio, count, length, below[0] ** depth)
        weights = nonzero(enumerate(listed, count * lowest))
        return lumped(weights, below[0] ** (count + depth), ceiling)

    return work.later(Step(length + 1, length + 1, bits, ordered=True), price, job)


def lumped(weights: dict[int, int], denominator: int, ceiling: int | None) -> Odds:
    """Odds in which all that `weights` leaves out is put at the ceiling."""
    if ceiling is not None and (rest := denominator - sum(weights.values())):
        weights[ceiling] = rest
    return Distribution(weights, denominator)


def _sparsest(die: Ratio) -> Ratio:
    """Most dice are flat between a few steps. Times 1 - x, only the steps are left."""
    if len(die.above) < 5:
        return die
    stepped = Ratio(*(nonzero(times({0: 1, 1: -1}, part).items()) for part in die))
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
