"""The sum of the highest few dice, found by conditioning on the lowest that is kept.

If that die shows t, the total is keep·t, plus the excess over t of the fewer than `keep` dice that beat it.
Each polynomial of excesses is packed in one integer, with a slot for each total.
"""

from collections.abc import Sequence
from itertools import accumulate, repeat
from math import comb, prod
from operator import mul, sub
from typing import Any

from rulewright.chance import Distribution
from rulewright.notation.odds.polynomial import Weights, nonzero, unpack
from rulewright.notation.odds.sums import lumped
from rulewright.notation.odds.work import Odds, Pace, Work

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


def highest_by_shifts(work: Work, die: Odds, count: int, keep: int, ceiling: int | None) -> Odds:
    """The `keep` highest of like dice, lumped from `ceiling` up. It is quickest for dice with many faces.

    Going up the faces, `waiting[j]` is the rolls with j dice still to come, as if those showed this face.
    Letting any number of them stay on it is a Taylor shift, which multiplies only by the face's weight.
    """
    denominator = die.denominator**count
    slot = denominator.bit_length() // 8 + 1
    faces = sorted(die.weights)
    waiting, below = [0] * keep, 0
    last = lowest = faces[0]
    mask = None if ceiling is None else (1 << max(ceiling - keep * lowest, 0) * 8 * slot) - 1
    for face in work.pace(faces):
        gap, last, equal = (face - last) * 8 * slot, face, die.weights[face]
        top = len(waiting) - 1
        for j in range(1, top + 1):
            waiting[j] = waiting[j] << j * gap if mask is None else waiting[j] << j * gap & mask
        for stop in range(top):
            carry = waiting[top]
            for j in range(top - 1, stop - 1, -1):
                carry = waiting[j] = waiting[j] + carry * equal
        if ceiling is None or keep * face < ceiling:
            place = keep * (face - lowest) * 8 * slot
            for j, ways in enumerate(_ways_to_cut(count, keep, below, equal), 1):
                waiting[-j] += ways << place
        else:
            while len(waiting) > 1 and not waiting[-1]:
                waiting.pop()
        below += equal
    return lumped(unpack(waiting[0], keep * lowest, slot), denominator, ceiling)


def highest_by_products(work: Work, hand: Hand, faces: Sequence[int], keep: int, zero: int) -> Odds:
    """The `keep` highest dice, whose `faces` are given highest first. Polynomials take the type of `zero`."""
    denominator = 1
    for die, count in hand:
        denominator *= die.denominator**count
    slot = denominator.bit_length() // 8 + 1
    if len(hand) > 1:
        totals = _unlike_dice(work, hand, faces, keep, 8 * slot, zero)
    else:
        totals = _like_dice(work, die.weights, count, faces, keep, 8 * slot, zero)
    return Distribution(unpack(totals, keep * faces[-1], slot), denominator)


def _ways_to_cut(count: int, keep: int, below: int, equal: int) -> list[int]:
    """The ways for a face to be the lowest kept, with `keep - 1` dice above it, then one fewer, and so on.

    Of the rest, only those that are dropped may be below it. The faces of the dice above are left open.
    """
    dropped = count - keep
    ways, too_many = (below + equal) ** dropped, below ** (dropped + 1)
    found = []
    for rest in range(dropped + 1, count + 1):
        ways = ways * (below + equal) - comb(rest - 1, dropped) * too_many
        too_many *= equal
        found.append(comb(count, rest) * ways)
    return found


def _like_dice(
    work: Work, weights: Weights, count: int, faces: Sequence[int], keep: int, width: int, zero: int
) -> int:
    """Horner's rule over how many dice beat the face."""
    totals = above = equal = zero
    below, last = sum(weights.values()), faces[0]
    for face in work.pace(faces):
        gap, last = (last - face) * width, face
        above, equal = (above + equal) << gap, weights[face]
        below -= equal
        excess = 0
        for ways in _ways_to_cut(count, keep, below, equal):
            excess = excess * above + ways
        totals = (totals << keep * gap) + excess
    return totals


def highest_fair(pace: Pace, count: int, sides: int, keep: int) -> list[int]:
    """The weights of the highest few fair dice, where j above a face are x^j·(1 - x^m)^j / (1 - x)^j.

    Every face shares the divisor, and dividing by 1 - x is a running total. So Horner's rule can go over all
    the faces at once, and adds only the j + 1 terms of each numerator.
    """
    dropped = count - keep
    if keep == 1:
        at_most = [*map(pow, range(sides + 1), repeat(count))]
        return [*map(sub, at_most[1:], at_most)]
    totals = [0] * (keep * sides + 1)
    # For each face, from 0, as the lowest that is kept: the same terms as in `_ways_to_cut`.
    ways = [(face + 1) ** dropped for face in range(sides)]
    too_many = [0, *map(mul, ways, range(1, sides))]
    for above in pace(range(keep - 1, -1, -1)):
        totals = [*accumulate(totals)]
        choices, orders = comb(count, above), comb(count - above - 1, dropped)
        binomials = [1] * (above + 1)
        for i in range(above):
            binomials[i + 1] = binomials[i] * (i - above) // (i + 1)
        for face in range(sides):
            ways[face] = ways[face] * (face + 1) - too_many[face] * orders
            scale, place, gap = choices * ways[face], keep * face + above, sides - 1 - face
            for binomial in binomials if gap or not above else ():  # No die beats the top face.
                totals[place] += scale * binomial
                place += gap
    return totals[: keep * (sides - 1) + 1]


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
