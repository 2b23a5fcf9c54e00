"""The odds of an operator applied to independent rolls, and of a choice among rolls."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import compress, repeat
from math import lcm
from operator import add

from rulewright.chance import Distribution
from rulewright.notation.odds.highest import highest_one
from rulewright.notation.odds.polynomial import nonzero, pack, quickest_integers, unpack
from rulewright.notation.odds.work import LOOP, Odds, Step, Work, multiplying
from rulewright.notation.operators import BINARY, RELATIONS, Number

_FRACTION = 15 * LOOP
"""What it costs to make and hash an outcome that is not whole."""
_FEW_PAIRS = 40
"""No more are quicker to add one by one than to pack."""


def plan_map(work: Work, operand: Step, function: Callable[[Number], Number], span: int | None) -> Step:
    price = operand.outcomes * (multiplying(operand.bits) if operand.span else _FRACTION)
    return work.later(Step(operand.outcomes, span, operand.bits), price, lambda: operand.odds.map(function))


def plan_binary(work: Work, operator: str, left: Step, right: Step, span: int | None) -> Step:
    if operator in ("+", "-"):
        return plan_sum(work, left, right, operator)
    if operator in ("and", "or"):
        left, right = (plan_map(work, side, bool, 2) for side in (left, right))
    bits = left.bits + right.bits
    each = multiplying(left.bits, right.bits) + (LOOP if left.span and right.span and span else _FRACTION)
    in_order = (left.outcomes + right.outcomes) * 3 * each
    if operator in RELATIONS:
        step = Step(2, 2, bits, ordered=True)
        return work.later(step, in_order, lambda: _compare(operator, left.odds, right.odds))
    if operator in ("min", "max"):
        step = Step(left.outcomes + right.outcomes, span, bits)
        return work.later(
            step, in_order, lambda: highest_one([(left.odds, 1), (right.odds, 1)], operator == "min")
        )
    pairs = left.outcomes * right.outcomes
    return work.later(
        Step(pairs, span, bits), pairs * each, lambda: _pairwise(work, operator, left.odds, right.odds)
    )


def plan_sum(work: Work, left: Step, right: Step, operator: str = "+") -> Step:
    """A sum or difference, by one big multiplication unless the outcomes are few or far apart."""
    pairs, bits = left.outcomes * right.outcomes, left.bits + right.bits
    price = pairs * multiplying(left.bits, right.bits)
    span = left.span + right.span - 1 if left.span and right.span else None
    step = Step(pairs, span, bits)
    if not left.span or not right.span:
        price += pairs * _FRACTION
    elif pairs > _FEW_PAIRS:
        sizes = left.span * (bits + 8), right.span * (bits + 8)
        integer, packed = quickest_integers(multiplying(*sizes), min(sizes))
        packed += (left.span + right.span) * multiplying(40 * bits)
        if packed < price:
            step.ordered = True
            return work.later(step, packed, lambda: _packed_sum(operator, left.odds, right.odds, integer))
    return work.later(step, price, lambda: _pairwise(work, operator, left.odds, right.odds))


def plan_shift(work: Work, operand: Step, shift: int) -> Step:
    """A roll plus a whole number, which only renames its outcomes."""

    def job() -> Odds:
        weights = operand.odds.weights
        shifted = zip(map(add, weights, repeat(shift)), weights.values(), strict=True)
        return Distribution(dict(shifted), operand.odds.denominator)

    step = Step(operand.outcomes, operand.span, operand.bits, operand.ordered)
    return work.later(step, 0 if operand.span else operand.outcomes * _FRACTION, job)


def plan_mixture(work: Work, cases: Sequence[tuple[Number, Step]], span: int | None) -> Step:
    """The odds of a roll that is one of several, each with its own probability."""
    if len(cases) == 1 and cases[0][0] == 1:
        return cases[0][1]
    bits = max(step.bits + chance.denominator.bit_length() for chance, step in cases)
    outcomes = sum(step.outcomes for _, step in cases)
    price = sum(step.outcomes * multiplying(step.bits, bits - step.bits) for _, step in cases)

    def job() -> Odds:
        shares = [Fraction(chance, step.odds.denominator) for chance, step in cases]
        denominator = lcm(*{share.denominator for share in shares})
        weights: dict[Number, int] = {}
        for share, (_, step) in zip(shares, work.pace(cases), strict=True):
            scale = share.numerator * (denominator // share.denominator)
            for outcome, weight in step.odds.weights.items():
                weights[outcome] = weights.get(outcome, 0) + weight * scale
        return Distribution(weights, denominator)

    return work.later(Step(outcomes, span, bits), price + len(cases) * multiplying(bits, bits), job)


def _packed_sum(operator: str, a: Odds, b: Odds, integer: Callable[[int], int]) -> Odds:
    denominator = a.denominator * b.denominator
    slot = denominator.bit_length() // 8 + 1
    left, right = range(min(a.weights), max(a.weights) + 1), range(min(b.weights), max(b.weights) + 1)
    lowest = left[0] + right[0]
    if operator == "-":
        lowest, right = left[0] - right[-1], right[::-1]
    product = integer(pack(a.weights, left, slot)) * pack(b.weights, right, slot)
    return Distribution(unpack(product, lowest, slot), denominator)


def _pairwise(work: Work, operator: str, a: Odds, b: Odds) -> Odds:
    function = BINARY[operator]
    weights: dict[Number, int] = {}
    for left, left_weight in work.pace(a.weights.items()):
        for right, right_weight in b.weights.items():
            outcome = function(left, right)
            weights[outcome] = weights.get(outcome, 0) + left_weight * right_weight
    return Distribution(weights, a.denominator * b.denominator)


def _compare(operator: str, a: Odds, b: Odds) -> Odds:
    """One pass up the outcomes counts the pairs in which `a` is greater, and those that are equal."""
    if b.denominator == 1:
        [target] = b.weights
        true = sum(compress(a.weights.values(), map(RELATIONS[operator], a.weights, repeat(target))))
        return Distribution(nonzero(enumerate((sum(a.weights.values()) - true, true))), a.denominator)
    greater = equal = passed = 0
    for outcome in sorted({*a.weights, *b.weights}):
        mine, theirs = a.weights.get(outcome, 0), b.weights.get(outcome, 0)
        greater += mine * passed
        equal += mine * theirs
        passed += theirs
    less = sum(a.weights.values()) * passed - greater - equal
    weights = [0, 0]
    for sign, weight in ((-1, less), (0, equal), (1, greater)):
        weights[RELATIONS[operator](sign, 0)] += weight
    return Distribution(nonzero(enumerate(weights)), a.denominator * b.denominator)
