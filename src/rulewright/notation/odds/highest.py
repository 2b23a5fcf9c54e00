"""The sum of the highest few dice, found by conditioning on the lowest that is kept.

If that die shows t, the total is keep·t, plus the excess over t of the fewer than `keep` dice that beat it.
Each polynomial of excesses is packed in one integer, with a slot for each total.
"""

from collections.abc import Sequence
from itertools import accumulate, repeat
from math import comb, prod
from operator import add, mul, sub
from typing import Any

from rulewright.chance import Distribution
from rulewright.notation.odds.polynomial import Weights, nonzero, unpack
from rulewright.notation.odds.sums import lumped
from rulewright.notation.odds.work import Odds, Work

Hand = Sequence[tuple[Odds, int]]
"""Independent dice: each kind, with how many there are of it."""


def highest_one(hand: Hand, lowest: bool = False) -> Odds:
    """The highest die is at most a value when all of them are."""
    faces = sorted(set().union(*[die.weights for die, _ in hand]), reverse=lowest)
    ways, denominator = [1] * len(faces), 1
    for die, count in hand:
        at_most = accumulate(map(die.weights.get, faces, repeat(0)))
        ways = [*map(mul, ways, map(pow, at_most, repeat(count)))]
        denominator *= die.denominator**count
    return Distribution(nonzero(zip(faces, map(sub, ways, [0, *ways]), strict=True)), denominator)


def highest_sum(
    work: Work, hand: Hand, faces: Sequence[int], keep: int, ceiling: int | None, zero: int
) -> Odds:
    """The sum of the `keep` highest dice, whose `faces` are whole and given highest first.

    A `ceiling` is for like dice only: totals from there up are lumped. Polynomials take the type of `zero`.
    """
    denominator = 1
    for die, count in hand:
        denominator *= die.denominator**count
    slot = denominator.bit_length() // 8 + 1
    if len(hand) > 1:
        totals = _unlike_dice(work, hand, faces, keep, 8 * slot, zero)
    else:
        totals = _like_dice(work, die.weights, count, faces, keep, 8 * slot, ceiling, zero)
    return lumped(unpack(totals, keep * faces[-1], slot), denominator, ceiling)


def _like_dice(
    work: Work,
    weights: Weights,
    count: int,
    faces: Sequence[int],
    keep: int,
    width: int,
    ceiling: int | None,
    zero: int,
) -> int:
    """Horner's rule over how many dice beat the face. Of the rest, only those dropped may be below it."""
    dropped = count - keep
    steps = [(comb(count, rest), comb(rest - 1, dropped)) for rest in range(dropped + 1, count + 1)]
    totals = above = equal = zero
    below, last = sum(weights.values()), faces[0]
    for face in work.pace(faces):
        gap, last = (last - face) * width, face
        above, equal = (above + equal) << gap, weights[face]
        not_above, below = below, below - equal
        if ceiling is not None and keep * face >= ceiling:
            continue
        ways, too_many, excess = not_above**dropped, below ** (dropped + 1), 0
        # Each die above the face adds at least 1, so the earlier products need fewer slots than the last.
        room = 0 if ceiling is None else min(ceiling - keep * face, keep * (faces[0] - face + 1)) - keep
        for choices, orders in steps:
            ways = ways * not_above - orders * too_many
            too_many *= equal
            if ceiling is None:
                excess = excess * above + choices * ways
            elif (room := room + 1) > 0:
                mask = (zero + 1 << room * width) - 1
                excess = (excess * (above & mask) + choices * ways) & mask
        totals = (totals << keep * gap) + excess
    return totals


def highest_fair(work: Work, count: int, sides: int, keep: int) -> list[int]:
    """The weights of `highest_sum` for fair dice, where j above a face are x^j·(1 - x^m)^j / (1 - x)^j.

    Every face shares the divisor, and dividing by 1 - x is a running total. So Horner's rule can go over all
    the faces at once, and adds only the j + 1 terms of each numerator.
    """
    dropped = count - keep
    if keep == 1:
        at_most = [*map(pow, range(sides + 1), repeat(count))]
        return [*map(sub, at_most[1:], at_most)]
    span = keep * (sides - 1) + 1
    totals = [0] * (span + keep)
    # Each of these has an entry for each face, lowest first, as the lowest that is kept.
    not_above = range(1, sides + 1)
    ways = [*map(pow, not_above, repeat(dropped))]
    too_many = [*map(pow, range(sides), repeat(dropped + 1))]
    for above in work.pace(range(keep - 1, -1, -1)):
        totals = [*accumulate(totals)]
        orders = comb(count - above - 1, dropped)
        ways = [*map(sub, map(mul, ways, not_above), map(mul, too_many, repeat(orders)))]
        factor = comb(count, above)
        for i in range(above + 1):
            terms = slice(above + i * (sides - 1), above + keep * (sides - 1) + 1, keep - i)
            totals[terms] = map(add, totals[terms], map(mul, ways, repeat(factor)))
            factor = factor * (i - above) // (i + 1)
    return totals[:span]


def _unlike_dice(work: Work, hand: Hand, faces: Sequence[int], keep: int, width: int, zero: int) -> int:
    """The rolls in which too few dice beat the face to fill the ranks, less those in which too few reach it.

    The dice that reach one face are those that beat the next, so each face needs only one new product.
    """
    dice: list[list[Any]] = [
        [die.weights.get, zero, sum(die.weights.values())] for die, count in hand for _ in range(count)
    ]
    highs = range(keep - 1, 0, -1)
    reach = [prod([below for _, _, below in dice])]
    totals, last = 0, faces[0]
    for face in work.pace(faces):
        gap, last = (last - face) * width, face
        excess = 0
        for ways in reversed(reach):
            excess = (excess << gap) + ways
        reach = [1] + [0] * len(highs)
        for die in dice:
            weight_of, high, low = die
            equal = weight_of(face, 0)
            die[1] = high = (high << gap) + equal
            die[2] = low = low - equal
            for number in highs:
                reach[number] = reach[number] * low + reach[number - 1] * high
            reach[0] *= low
        totals = (totals << keep * gap) + excess - sum(reach)
    return totals
