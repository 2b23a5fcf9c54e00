"""The odds of like dice and their modifiers, by the quickest method that fits them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce

from rulewright.chance import Distribution
from rulewright.notation.bounds import Bounds
from rulewright.notation.effects import Effect, kept_ranks
from rulewright.notation.limits import MAX_THROWN
from rulewright.notation.odds.arithmetic import plan_mixture, plan_sum
from rulewright.notation.odds.hands import Hands
from rulewright.notation.odds.highest import Hand
from rulewright.notation.odds.one_die import ONE_FOR_ONE, DieModel, mean, scorer
from rulewright.notation.odds.ranks import Score, plan_ranks
from rulewright.notation.odds.sums import plan_power
from rulewright.notation.odds.work import Step, Work, known
from rulewright.notation.operators import Number
from rulewright.notation.tree import CLAMPS, COUNTS, KEEPS


class TermPlanner:
    """Plans one kind of die with one list of modifiers, for any number of dice.

    `ceiling` is as in `Planner.plan`, and must be given if the term's `bounds` are open at the top.
    """

    def __init__(
        self,
        work: Work,
        faces: range,
        effects: Sequence[Effect],
        bounds: Callable[[], Bounds],
        ceiling: int | None,
        risk: float,
    ) -> None:
        self._work = work
        self._risk = risk
        self._bounds = bounds
        self._effects, self._counts = _parted(effects)
        # One die can pass the ceiling while others, below zero, bring the total back under it.
        self._ceiling = None if ceiling is None else max(ceiling, 0) - int(min(bounds().low, 0))
        cap = None
        if "!!" in [effect.kind for effect in self._effects]:
            cap = _cap(faces, effects, self._ceiling)
            self._ceiling = None if cap is None else self._ceiling
        self._model = DieModel(work, faces, cap, risk / MAX_THROWN)
        self._die = self._model.fresh
        while self._effects and self._effects[0].kind in ONE_FOR_ONE:
            self._die = self._model.changed(self._die, self._effects.pop(0))

    def plan(self, count: int) -> Step:
        effects = self._effects
        # From `apart` on, each die goes its own way. From `ranked` to there, dice are only kept or dropped.
        apart = len(effects)
        while apart and effects[apart - 1].kind not in KEEPS and effects[apart - 1].kind != "!!":
            apart -= 1
        ranked = apart
        while ranked and effects[ranked - 1].kind in KEEPS:
            ranked -= 1
        if ranked < apart and all(effect.kind in CLAMPS for effect in effects[apart:]):
            hands = self._hands(count, effects[:ranked], effects[ranked])
            cases = [
                (chance, self._kept(hand, effects[ranked:apart], effects[apart:])) for chance, hand in hands
            ]
        else:
            if not self._has_series(effects[apart:]):
                apart = len(effects)
            hands = self._hands(count, effects[:apart], None)
            cases = [(chance, self._sum(hand, effects[apart:])) for chance, hand in hands]
        if len(cases) == 1 and cases[0][0] == 1:
            return cases[0][1]
        return plan_mixture(self._work, cases, self._bounds().span(self._ceiling))

    def _hands(
        self, count: int, effects: Sequence[Effect], following: Effect | None
    ) -> Iterable[tuple[Number, Hand]]:
        if not effects:
            return [(1, [(self._die, count)])]
        hands = Hands(self._work, self._model, self._die, count, self._risk)
        hands.apply(effects, following)
        return hands

    def _has_series(self, effects: Sequence[Effect]) -> bool:
        """Whether the totals can be listed from the lowest up. They cannot if explosions can lower them."""
        if all(effect.kind in ONE_FOR_ONE for effect in effects):
            return True
        below = self._model.ratio(self._model.fresh, effects, self._counts).below
        return min(below) == 0 and (len(below) == 1 or self._ceiling is not None)

    def _kept(self, hand: Hand, keeps: Sequence[Effect], clamps: Sequence[Effect]) -> Step:
        dice = sum([count for _, count in hand])
        ranks = kept_ranks(keeps, dice)
        if len(ranks) == dice:
            return self._sum(hand, clamps)
        return plan_ranks(self._work, hand, ranks, _score(clamps, self._counts), self._ceiling)

    def _sum(self, hand: Hand, effects: Sequence[Effect]) -> Step:
        ratios = [(self._model.ratio(die, effects, self._counts), count) for die, count in hand if count]
        parts = [plan_power(self._work, ratio, count, self._ceiling) for ratio, count in ratios]
        if not parts:
            return known(Distribution({0: 1}))
        return reduce(lambda left, right: plan_sum(self._work, left, right), parts)


def mean_per_die(work: Work, faces: range, effects: Sequence[Effect]) -> Fraction | None:
    """The true mean of one die and all that it explodes into, if the dice do not affect each other."""
    changes, counts = _parted(effects)
    if any(effect.kind in KEEPS or effect.kind == "!!" for effect in changes):
        return None
    model = DieModel(work, faces, None, 1)
    return mean(model.ratio(model.fresh, changes, counts))


def _parted(effects: Sequence[Effect]) -> tuple[list[Effect], list[Effect]]:
    """The modifiers that change dice, and those that count them."""
    changes: list[Effect] = []
    counts: list[Effect] = []
    for effect in effects:
        (counts if effect.kind in COUNTS else changes).append(effect)
    if changes and changes[-1].kind == "!!" and not counts:
        changes[-1] = changes[-1]._replace(kind="!")  # With nothing left to do but add, they are the same.
    return changes, counts


def _cap(faces: range, effects: Sequence[Effect], ceiling: int | None) -> int | None:
    """A value past which one compounded die is as good as another. None if compounding may not raise it."""
    if faces[0] < 1:
        return None
    past_every_number = max(faces[-1], *(effect.number for effect in effects if effect.kind not in KEEPS)) + 1
    return past_every_number if ceiling is None else max(past_every_number, ceiling)


def _score(clamps: Sequence[Effect], counts: Sequence[Effect]) -> Score | None:
    stages: list[Score] = [clamp.clamp for clamp in clamps]
    if counts:
        stages.append(scorer(counts))
    return (lambda value: reduce(lambda so_far, stage: stage(so_far), stages, value)) if stages else None
