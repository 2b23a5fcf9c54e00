"""The general method for keeping dice by rank: deal them out face by face."""

from collections import defaultdict
from collections.abc import Callable
from math import comb, log2, prod
from typing import Any

from rulewright.chance import Distribution
from rulewright.notation.odds.highest import Hand
from rulewright.notation.odds.work import LOOP, VAST, Odds, Work, multiplying

Score = Callable[[Any], Any]


class Shape:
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
        """The price of `walk`, if its states hold up to `totals` totals each."""
        depth = min(ranks.stop, self.dice - ranks.start)
        choices = [min(count, depth - 1) + 1 for _, count in self.hand]
        # Dice with one face are dealt all at once, so they add no states.
        open_choices = [n for n, (die, _) in zip(choices, self.hand, strict=True) if len(die.weights) > 1]
        states = min(prod(open_choices), comb(depth - 1 + len(choices), len(choices)), VAST)
        return self.entries * states * (max(choices) / 2 + 1) * (10 + totals / 5) * multiplying(3 * self.bits)


def kept_values(work: Work, hand: Hand, ranks: range) -> Odds:
    """The odds of each tuple of values that the dice at `ranks` can show."""
    shape = Shape(work, hand)
    tuples = min(comb(len(shape.faces) + len(ranks), len(ranks)), VAST)
    work.spend(shape.walking(ranks, 1) + tuples * len(hand) * (ranks.start + 4) * multiplying(shape.bits))
    return walk(work, shape, ranks, lambda value: (value,))


def walk(work: Work, shape: Shape, ranks: range, score: Score) -> Odds:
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
