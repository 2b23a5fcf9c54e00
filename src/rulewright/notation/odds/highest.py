"""The sum of the highest few dice, found by conditioning on the lowest that is kept."""

from collections.abc import Sequence
from math import comb

from rulewright.chance import Distribution
from rulewright.notation.odds.polynomial import slot_bytes, unpack
from rulewright.notation.odds.sums import lumped
from rulewright.notation.odds.work import Odds, Work

Hand = Sequence[tuple[Odds, int]]
"""Independent dice: each kind, with how many there are of it."""


def faces_of(hand: Hand) -> list[int]:
    """Every value that any of the dice can have, highest first."""
    return sorted(set().union(*[die.weights for die, _ in hand]), reverse=True)


def denominator_of(hand: Hand) -> int:
    denominator = 1
    for die, count in hand:
        denominator *= die.denominator**count
    return denominator


def highest_one(hand: Hand, lowest: bool = False) -> Odds:
    """The highest die is at most a value when all of them are."""
    faces = faces_of(hand)
    if not lowest:
        faces.reverse()
    ways = [1] * len(faces)
    for die, count in hand:
        passed = 0
        for index, face in enumerate(faces):
            passed += die.weights.get(face, 0)
            ways[index] *= passed**count
    weights, before = {}, 0
    for face, so_far in zip(faces, ways, strict=True):
        if so_far > before:
            weights[face], before = so_far - before, so_far
    return Distribution(weights, denominator_of(hand))


def highest_sum(work: Work, hand: Hand, keep: int, ceiling: int | None) -> Odds:
    """The sum of the `keep` highest dice, whose values are whole. Totals from `ceiling` up are lumped there.

    If the lowest kept die shows t, the total is keep·t, plus the excess over t of the fewer than `keep` dice
    that beat it. Each polynomial of excesses is packed in one integer, a slot for each total.
    """
    faces = faces_of(hand)
    denominator = denominator_of(hand)
    slot = slot_bytes(denominator)
    width = 8 * slot
    stop = keep * faces[0] + 1 if ceiling is None else min(keep * faces[0] + 1, ceiling)
    kinds = [_Kind(die, count) for die, count in hand]
    totals, last = 0, faces[0]
    for face in work.pace(faces):
        gap, last = (last - face) * width, face
        for kind in kinds:
            kind.descend(face, gap)
        if keep * face < stop:
            mask = -1 if ceiling is None else (1 << (stop - keep * face) * width) - 1
            excess = _like_dice(kinds[0], keep, mask) if len(kinds) == 1 else _unlike_dice(kinds, keep, mask)
            totals = (totals << keep * gap) + excess
    return lumped(unpack(totals, keep * last, slot), denominator, ceiling)


class _Kind:
    """Like dice, seen from one face: the weight `below` it and `equal` to it, and the excesses `above` it."""

    __slots__ = ("_weights", "above", "below", "count", "equal")

    def __init__(self, die: Odds, count: int) -> None:
        self._weights = die.weights
        self.count = count
        self.above = self.equal = 0
        self.below: int = sum(die.weights.values())

    def descend(self, face: int, gap: int) -> None:
        self.above = (self.above + self.equal) << gap
        self.equal = self._weights.get(face, 0)
        self.below -= self.equal


def _like_dice(kind: _Kind, keep: int, mask: int) -> int:
    """Horner's rule over how many dice are above the face. Of the rest, at most the dropped may be below it."""
    count, below, equal, above = kind.count, kind.below, kind.equal, kind.above & mask
    dropped = count - keep
    ways: int = (below + equal) ** dropped
    one_too_many: int = below ** (dropped + 1)
    choices = comb(count, keep)
    excess = 0
    for rest in range(dropped + 1, count + 1):
        ways = ways * (below + equal) - one_too_many
        one_too_many = one_too_many * equal * rest // (rest - dropped)
        choices = choices * (count - rest + 1) // rest
        excess = (excess * above + choices * ways) & mask
    return excess


def _unlike_dice(kinds: Sequence[_Kind], keep: int, mask: int) -> int:
    """The rolls in which fewer than `keep` dice beat the face, less those in which fewer than `keep` reach it."""
    beat, reach = [1] + [0] * (keep - 1), [1] + [0] * (keep - 1)
    for kind in kinds:
        above, equal, below = kind.above & mask, kind.equal, kind.below
        for _ in range(kind.count):
            for high in range(keep - 1, 0, -1):
                beat[high] = (beat[high] * (below + equal) + beat[high - 1] * above) & mask
                reach[high] = (reach[high] * below + reach[high - 1] * (above + equal)) & mask
            beat[0] *= below + equal
            reach[0] *= below
    return sum(beat) - sum(reach)
