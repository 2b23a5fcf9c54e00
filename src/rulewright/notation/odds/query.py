"""One question about odds, from plan to answer."""

from fractions import Fraction
from math import floor

from rulewright.chance import Distribution
from rulewright.errors import TooMuchWork
from rulewright.notation.bounds import Survey
from rulewright.notation.odds.means import Means
from rulewright.notation.odds.planner import Planner
from rulewright.notation.odds.unpriced import LEAST_BUDGET, unpriced_odds
from rulewright.notation.odds.work import Odds, Progress, Work, summing_up
from rulewright.notation.operators import Number, simplest


def find_odds(survey: Survey, budget: float, progress: Progress | None) -> Distribution[Number]:
    root = survey.scope.formula.root
    if budget >= LEAST_BUDGET and (odds := unpriced_odds(root)) is not None:
        return odds
    bounds = survey.bounds(root) if survey.explodes else None
    ceiling = floor(bounds.high) + 1 if bounds and bounds.open_high else None
    work = Work(budget)
    step = Planner(survey, work).plan(root, ceiling)
    # An answer is no use unless it can be summed up as well.
    work.finish(summing_up(step.outcomes, step.bits), progress)
    odds = step.odds
    if not step.ordered:
        outcomes = sorted(odds.weights)
        weights = map(odds.weights.__getitem__, outcomes)
        odds = Distribution(
            dict(zip(outcomes if step.span else map(simplest, outcomes), weights, strict=True)),
            odds.denominator,
        )
    return _unending(odds, ceiling, survey, budget) if bounds else odds


def _unending(odds: Odds, ceiling: int | None, survey: Survey, budget: float) -> Odds:
    """Take off what was lumped at the ceiling, and as much of the tail below it as the tolerance allows."""
    weights = dict(odds.weights)
    missing = odds.denominator - sum(weights.values())
    open_top = missing == 0
    if ceiling is not None and max(weights) >= ceiling:
        allowed = Fraction(survey.tolerance) * odds.denominator * Fraction(99, 100)
        for outcome in reversed(odds.weights):
            if outcome < ceiling and missing + weights[outcome] >= allowed:
                break
            missing += weights.pop(outcome)
    if not missing:
        return odds
    try:
        mean = Means(survey, Work(budget / 4)).of(survey.scope.formula.root)
    except TooMuchWork:
        mean = None
    return Distribution(weights, odds.denominator, mean=mean, open_top=open_top)
