"""Rerolls and explosions that follow a keep, without listing every hand that could be kept.

What a kept value goes on to add is the least that it can add, plus a roll that many values share: nothing,
or one fresh die, say. So it is enough to know the sum of those leasts, and how many dice owe each roll.
Both are digits of one score, whose total the methods for ranks can find.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from rulewright.chance import Distribution
from rulewright.notation.odds.arithmetic import plan_mixture, plan_sum
from rulewright.notation.odds.highest import Hand
from rulewright.notation.odds.ranks import plan_ranks
from rulewright.notation.odds.sums import Ratio, plan_power
from rulewright.notation.odds.work import LOOP, Step, Work, known


def plan_after_keeping(
    work: Work, hand: Hand, ranks: range, adds: Callable[[int], Ratio], ceiling: int | None
) -> Step:
    """The total of the dice at `ranks`, where `adds` gives the odds of what each value becomes."""
    owed: list[Ratio] = []
    parts: dict[int, tuple[int, int | None]] = {}
    for value in {value for die, _ in hand for value in die.weights}:
        above, below = adds(value)
        least = min(above)
        rest = Ratio({total - least: weight for total, weight in above.items()}, below)
        if rest.above != below and rest not in owed:
            owed.append(rest)
        parts[value] = least, owed.index(rest) if rest in owed else None
    leasts = [least for least, _ in parts.values()]
    lowest, base = min(leasts), len(ranks) + 1
    radix = len(ranks) * (max(leasts) - lowest) + 1
    scores = {
        value: least - lowest + (0 if roll is None else radix * base**roll)
        for value, (least, roll) in parts.items()
    }
    scored = work.now(lambda: plan_ranks(work, hand, ranks, scores.__getitem__, None))
    work.spend(len(scored.weights) * 3 * LOOP)
    sums: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for score, weight in scored.weights.items():
        counts, total = divmod(score, radix)
        sums[counts][total + len(ranks) * lowest] = weight

    def plan_case(counts: int, weights: dict[int, int]) -> Step:
        room = None if ceiling is None else ceiling - min(weights)
        dice = [counts // base**index % base for index in range(len(owed))]
        rolls = [plan_power(work, roll, count, room) for roll, count in zip(owed, dice, strict=True) if count]
        return reduce(partial(plan_sum, work), rolls, known(Distribution(weights), radix))

    cases = [
        (Fraction(sum(weights.values()), scored.denominator), plan_case(counts, weights))
        for counts, weights in sums.items()
    ]
    spans = [step.span for _, step in cases if step.span]
    return plan_mixture(work, cases, radix + max(spans) if len(spans) == len(cases) else None)
