"""Keeping some dice by rank: the choice between the fast methods and the general one."""

from functools import partial
from math import comb, inf, log2

from rulewright.chance import Distribution
from rulewright.notation.odds.arithmetic import plan_map
from rulewright.notation.odds.highest import (
    Hand,
    highest_by_products,
    highest_by_shifts,
    highest_fair,
    highest_one,
)
from rulewright.notation.odds.polynomial import quickest_integers
from rulewright.notation.odds.walk import Score, Shape, walk
from rulewright.notation.odds.work import LOOP, VAST, Odds, Step, Work, certain, multiplying
from rulewright.notation.operators import UNARY

_TOO_QUICK_TO_MATTER = 1e-3


def plan_ranks(work: Work, hand: Hand, ranks: range, score: Score | None, ceiling: int | None) -> Step:
    """The total `score` of the dice at `ranks`, where rank 0 is the highest and no score means the value."""
    if not ranks:
        return certain(0)
    shape = Shape(work, hand)
    if score:
        scores = list(map(score, shape.faces))
        if scores not in (sorted(scores), sorted(scores, reverse=True)):
            return _plan_any_ranks(work, shape, ranks, score)
        # Scores that keep the order of the dice, or reverse it, can be ranked in their place.
        ranks = ranks if scores[0] >= scores[-1] else shape.mirrored(ranks)
        return plan_ranks(work, [(die.map(score), count) for die, count in hand], ranks, None, ceiling)
    if len(ranks) == 1 and ranks.start in (0, shape.dice - 1):
        price = len(shape.faces) * len(hand) * (LOOP + multiplying(shape.bits, shape.bits))
        step = Step(len(shape.faces), None if shape.spread is None else shape.spread + 1, shape.bits)
        return work.later(step, price, lambda: highest_one(hand, lowest=ranks.start > 0))
    if shape.spread is None or shape.spread > VAST:
        return _plan_any_ranks(work, shape, ranks, UNARY["+"])
    if ranks.start == 0 and len(hand) > 1 and (tops := _always_top(shape, len(ranks))):
        others = [(die, count) for die, count in hand if die.weights.get(shape.faces[0]) != die.denominator]
        gain = tops * shape.faces[0]
        rest = plan_ranks(work, others, ranks[:-tops], None, None if ceiling is None else ceiling - gain)
        return plan_map(work, rest, lambda total: total + gain, rest.span)
    if ranks.start == 0:
        return _plan_highest(work, shape, len(ranks), ceiling)
    if ranks.stop == shape.dice:
        upside_down = Shape(work, [(die.map(UNARY["-"]), count) for die, count in hand])
        negated = _plan_highest(work, upside_down, len(ranks), None)
        return plan_map(work, negated, UNARY["-"], negated.span)
    return _plan_any_ranks(work, shape, ranks, UNARY["+"])


def plan_fair_keep(work: Work, count: int, faces: range, ranks: range) -> Step:
    """The sum of the highest or the lowest few of some fair dice, which is the commonest keep of all."""
    keep = len(ranks)
    span, bits = keep * (len(faces) - 1) + 1, int(count * log2(len(faces))) + 1
    price = keep * (span * multiplying(bits, bits / 25) + 4 * keep * LOOP)
    price += len(faces) * multiplying(bits, bits)

    def job() -> Odds:
        weights = highest_fair(work.pace, count, len(faces), keep)
        if ranks.start:
            weights.reverse()
        return Distribution(dict(enumerate(weights, keep * faces[0])), len(faces) ** count)

    return work.later(Step(span, span, bits, ordered=True), price, job)


def _always_top(shape: Shape, keep: int) -> int:
    """How many of the kept dice are certain to show the top face, as those that exploded on it are."""
    top = shape.faces[0]
    return min(keep, sum([count for die, count in shape.hand if die.weights.get(top) == die.denominator]))


def _plan_highest(work: Work, shape: Shape, keep: int, ceiling: int | None) -> Step:
    """Price each method for the highest few dice, and choose the cheapest."""
    hand, faces, width = shape.hand, shape.faces, shape.bits + 8
    spread = faces[0] - faces[-1]
    span = keep * spread + 1
    shifts = inf
    if len(hand) == 1:
        [(die, count)] = hand
        listed = span if ceiling is None else max(min(span, ceiling - keep * faces[-1] + 1), 1)
        # Under a ceiling, the higher the face, the fewer dice can still be waiting.
        turns = min(len(faces) * keep / 2, listed) * (keep + 3)
        shifts = turns * multiplying(listed * width / 2, shape.bits / count)
        by_shifts = Step(listed, listed, shape.bits, ordered=True)
        job = partial(highest_by_shifts, work, die, count, keep, ceiling)
        if shifts < _TOO_QUICK_TO_MATTER:
            return work.later(by_shifts, shifts, job)
    each = multiplying(span * width / 3, spread * width / 2 if keep > 2 else width)
    turns = len(faces) * (keep - 1) * (1 if len(hand) == 1 else shape.dice)
    integer, products = quickest_integers(turns * each / 2, spread * width / 2)
    products += len(faces) * multiplying(3 * span * width)
    least = min(shifts, products)
    if least > _TOO_QUICK_TO_MATTER and least > shape.walking(range(keep), _totals(shape, keep, span)):
        return _plan_any_ranks(work, shape, range(keep), UNARY["+"])
    if shifts < products:
        return work.later(by_shifts, shifts, job)
    step = Step(span, span, shape.bits, ordered=True)
    return work.later(step, products, lambda: highest_by_products(work, hand, faces, keep, integer(0)))


def _totals(shape: Shape, kept: int, span: int | None) -> int:
    return min(comb(len(shape.faces) + kept - 1, kept), span or VAST, VAST)


def _plan_any_ranks(work: Work, shape: Shape, ranks: range, score: Score) -> Step:
    scores = list(map(score, shape.faces))
    whole = set(map(type, scores)) == {int}
    span = len(ranks) * (max(scores) - min(scores)) + 1 if whole else None
    totals = _totals(shape, len(ranks), span)
    price = shape.walking(ranks, totals) * (1 if whole else 15)
    return work.later(Step(totals, span, shape.bits), price, lambda: walk(work, shape, ranks, score))
