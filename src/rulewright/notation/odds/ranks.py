"""Keeping some dice by rank: the general method, and the choice between it and the fast ones."""

from collections import defaultdict
from collections.abc import Callable
from math import comb, log2, prod
from typing import Any

from rulewright.chance import Distribution
from rulewright.notation.odds.arithmetic import plan_map
from rulewright.notation.odds.highest import Hand, highest_fair, highest_one, highest_sum
from rulewright.notation.odds.polynomial import quickest_integers
from rulewright.notation.odds.work import LOOP, VAST, Odds, Step, Work, certain, multiplying
from rulewright.notation.operators import UNARY

Score = Callable[[Any], Any]

_TOO_QUICK_TO_MATTER = 1e-3


def plan_ranks(work: Work, hand: Hand, ranks: range, score: Score | None, ceiling: int | None) -> Step:
    """The total `score` of the dice at `ranks`, where rank 0 is the highest and no score means the value."""
    if not ranks:
        return certain(0)
    shape = _Shape(work, hand)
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
        upside_down = _Shape(work, [(die.map(UNARY["-"]), count) for die, count in hand])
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
        weights = highest_fair(work, count, len(faces), keep)
        if ranks.start:
            weights.reverse()
        return Distribution(dict(enumerate(weights, keep * faces[0])), len(faces) ** count)

    return work.later(Step(span, span, bits, ordered=True), price, job)


def kept_values(work: Work, hand: Hand, ranks: range) -> Odds:
    """The odds of each tuple of values that the dice at `ranks` can show."""
    shape = _Shape(work, hand)
    tuples = min(comb(len(shape.faces) + len(ranks), len(ranks)), VAST)
    work.spend(shape.walking(ranks, 1) + tuples * len(hand) * (ranks.start + 4) * multiplying(shape.bits))
    return _walk(work, shape, ranks, lambda value: (value,))


class _Shape:
    """What pricing needs to know of a hand."""

    def __init__(self, work: Work, hand: Hand) -> None:
        dice, entries, bits = 0, 0, 1.0
        values: set[Any] = set()
        for die, count in hand:
            dice += count
            entries += len(die.weights)
            bits += count * log2(die.denominator)
            values.update(die.weights)
        work.spend((50 + 2 * entries) * LOOP)
        self.hand, self.dice, self.entries, self.bits = hand, dice, entries, int(bits)
        self.faces = faces = sorted(values, reverse=True)
        self.spread = faces[0] - faces[-1] if {*map(type, faces)} == {int} else None
        """From the lowest face to the highest, if all are whole."""

    def mirrored(self, ranks: range) -> range:
        return range(self.dice - ranks.stop, self.dice - ranks.start)

    def walking(self, ranks: range, totals: int) -> float:
        """The price of `_walk`, if its states hold up to `totals` totals each."""
        depth = min(ranks.stop, self.dice - ranks.start)
        choices = [min(count, depth - 1) + 1 for _, count in self.hand]
        states = min(prod(choices), comb(depth - 1 + len(choices), len(choices)), VAST)
        return self.entries * states * (max(choices) / 2 + 1) * (10 + totals / 5) * multiplying(3 * self.bits)


def _always_top(shape: _Shape, keep: int) -> int:
    """How many of the kept dice are certain to show the top face, as those that exploded on it are."""
    top = shape.faces[0]
    return min(keep, sum([count for die, count in shape.hand if die.weights.get(top) == die.denominator]))


def _plan_highest(work: Work, shape: _Shape, keep: int, ceiling: int | None) -> Step:
    faces, width, like = shape.faces, shape.bits + 8, len(shape.hand) == 1
    cuts, spread = len(faces), faces[0] - faces[-1]
    span = keep * spread + 1
    ceiling = ceiling if like else None
    if ceiling is not None:
        span = max(min(span, ceiling - keep * faces[-1] + 1), 1)
        cuts, spread = min(cuts, span // keep + 1), min(spread, span)
    products = (keep - 1) * (1 if like else shape.dice)
    each = multiplying(span * width / 3, spread * width / 2 if keep > 2 else width)
    integer, price = quickest_integers(cuts * products * each / 2, spread * width / 2)
    price += len(faces) * multiplying(3 * span * width)
    if price > _TOO_QUICK_TO_MATTER and price > shape.walking(range(keep), _totals(shape, keep, span)):
        return _plan_any_ranks(work, shape, range(keep), UNARY["+"])
    step = Step(span, span, shape.bits, ordered=True)
    return work.later(step, price, lambda: highest_sum(work, shape.hand, faces, keep, ceiling, integer(0)))


def _totals(shape: _Shape, kept: int, span: int | None) -> int:
    return min(comb(len(shape.faces) + kept - 1, kept), span or VAST, VAST)


def _plan_any_ranks(work: Work, shape: _Shape, ranks: range, score: Score) -> Step:
    scores = list(map(score, shape.faces))
    whole = set(map(type, scores)) == {int}
    span = len(ranks) * (max(scores) - min(scores)) + 1 if whole else None
    totals = _totals(shape, len(ranks), span)
    price = shape.walking(ranks, totals) * (1 if whole else 15)
    return work.later(Step(totals, span, shape.bits), price, lambda: _walk(work, shape, ranks, score))


def _walk(work: Work, shape: _Shape, ranks: range, score: Score) -> Odds:
    """Deal out the dice face by face, from whichever end is nearer to `ranks`.

    A state is how many dice of each kind are still to come, with the odds of the total so far. Scores are
    only added and repeated, so they may be numbers or tuples.
    """
    faces, hand = shape.faces, shape.hand
    if shape.dice - ranks.start < ranks.stop:
        faces, ranks = faces[::-1], shape.mirrored(ranks)
    states = {tuple(count for _, count in hand): {score(faces[0]) * 0: 1}}
    unseen = [sum(die.weights.values()) for die, _ in hand]
    finished: defaultdict[Any, int] = defaultdict(int)
    for face in work.pace(faces):
        for kind, (die, _) in enumerate(hand):
            if weight := die.weights.get(face):
                unseen[kind] -= weight
                states = _deal(states, finished, kind, weight, unseen, score(face), ranks, shape.dice)
    return Distribution(dict(finished), prod(die.denominator**count for die, count in hand))


_States = dict[tuple[int, ...], dict[Any, int]]


def _deal(
    states: _States,
    finished: dict[Any, int],
    kind: int,
    weight: int,
    unseen: list[int],
    score: Any,
    ranks: range,
    dice: int,
) -> _States:
    """Let each number of the dice of one kind show a face. States that fill the ranks go to `finished`."""
    following: _States = {}
    for to_come, totals in states.items():
        dealt, left = dice - sum(to_come), to_come[kind]
        first, needed = max(dealt, ranks.start), ranks.stop - dealt
        filling = (weight + unseen[kind]) ** left
        for shown in range(min(left + 1, needed)):
            ways = comb(left, shown) * weight**shown
            filling -= ways * unseen[kind] ** (left - shown)
            if unseen[kind] or shown == left:
                state = (*to_come[:kind], left - shown, *to_come[kind + 1 :])
                _add(following.setdefault(state, {}), totals, score * max(dealt + shown - first, 0), ways)
        if filling:
            others = prod(unseen[other] ** count for other, count in enumerate(to_come) if other != kind)
            if others:
                _add(finished, totals, score * (ranks.stop - first), filling * others)
    return following


def _add(into: dict[Any, int], totals: dict[Any, int], gain: Any, ways: int) -> None:
    for total, weight in totals.items():
        total += gain
        into[total] = into.get(total, 0) + weight * ways
