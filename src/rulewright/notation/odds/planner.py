"""Turns a tree into priced steps."""

from fractions import Fraction
from functools import reduce
from itertools import product
from math import ceil, floor, prod
from time import thread_time

from rulewright.chance import Distribution, solve
from rulewright.notation.bounds import Bounds, Survey
from rulewright.notation.effects import kept_ranks, resolve
from rulewright.notation.odds.arithmetic import plan_binary, plan_map, plan_mixture, plan_sum
from rulewright.notation.odds.one_die import scorer
from rulewright.notation.odds.ranks import plan_ranks
from rulewright.notation.odds.sums import plan_fair_sum
from rulewright.notation.odds.terms import TermPlanner
from rulewright.notation.odds.work import LOOP, Odds, Step, Work, adding, known
from rulewright.notation.operators import COMPARISONS, UNARY, Number, simplest
from rulewright.notation.tree import COUNTS, KEEPS, Brackets, Chain, Group, Labelled, Node, Term, Test, Unary

_BRANCH = 50 * LOOP
"""One way that a game's test can go."""


class Planner:
    def __init__(self, survey: Survey, work: Work) -> None:
        self._survey = survey
        self._work = work

    def settle(self, node: Node, ceiling: int | None = None) -> Odds:
        """The odds of a part, at once, because how to plan the rest depends on them."""
        if isinstance(node, int):
            return Distribution({node: 1}, 1)
        return self._work.now(lambda: self.plan(node, ceiling))

    def plan(self, node: Node, ceiling: int | None = None) -> Step:
        """Plan the odds of `node`.

        A `ceiling` says that totals from there up need not be told apart: any of them may be listed as any
        other. That makes an endless list finite and loses nothing. With no ceiling, totals past an open
        bound are left unresolved.
        """
        bounds = self._survey.bounds(node) if self._survey.explodes else None
        cut = None
        if bounds and bounds.open_high and ceiling is None:
            cut = ceiling = floor(bounds.high) + 1
        elif bounds and bounds.open_high and ceiling is not None:
            ceiling = max(ceiling, ceil(bounds.low))
        else:
            ceiling = None
        match node:
            case Term():
                step = self._term(node, ceiling)
            case Chain():
                step = self._chain(node, ceiling)
            case Brackets() | Labelled():
                step = self.plan(node.inner, ceiling)
            case Unary():
                step = self._unary(node, ceiling)
            case Group():
                step = self._group(node, ceiling)
            case Test():
                step = self._test(node)
            case _:
                step = known(Distribution({self._survey.scope.fixed(node): 1}, 1))
        return self._within(step, bounds, cut) if bounds else step

    def _within(self, step: Step, bounds: Bounds, cut: int | None) -> Step:
        """Leave unresolved whatever is past an open bound, so that the rest of the plan can rely on it."""
        if cut is None and not bounds.open_low:
            return step

        def job() -> Odds:
            listed = step.odds.weights.items()
            kept = {
                n: weight for n, weight in listed if n >= bounds.low and (cut is None or n <= bounds.high)
            }
            return Distribution(kept, step.odds.denominator)

        return self._work.later(Step(step.outcomes, step.span, step.bits), step.outcomes * adding(0), job)

    def _term(self, term: Term, ceiling: int | None) -> Step:
        count = 1 if term.number is None else term.number
        if isinstance(count, int) and isinstance(term.sides, int):
            return self._dice(term, [count], term.sides, ceiling)[0]
        counts, cases = self.settle(count).chances(), []
        for sides, chance in self.settle(term.sides).chances().items():
            steps = self._dice(term, list(map(int, counts)), int(sides), ceiling)
            cases += [(chance * share, step) for share, step in zip(counts.values(), steps, strict=True)]
        return plan_mixture(self._work, cases, self._survey.bounds(term).span(ceiling))

    def _dice(self, term: Term, counts: list[int], sides: int, ceiling: int | None) -> list[Step]:
        faces = range(term.lowest, term.lowest + sides)
        if not term.modifiers:
            return [plan_fair_sum(self._work, count, faces) for count in counts]
        survey = self._survey
        effects = resolve(term.modifiers, faces[-1], survey.scope.fixed)
        planner = TermPlanner(self._work, faces, effects, lambda: survey.bounds(term), ceiling, survey.risk)
        return list(map(planner.plan, counts))

    def _chain(self, chain: Chain, ceiling: int | None) -> Step:
        survey = self._survey
        so_far = [survey.bounds(chain.first)]
        for link in chain.links:
            so_far.append(survey.after(so_far[-1], link))
        # Each link's ceiling comes from the one after it, so these are found from the right.
        needs: list[tuple[int | None, int | None]] = []
        for link, left, result in zip(chain.links[::-1], so_far[-2::-1], so_far[::-1], strict=False):
            cut = floor(result.high) + 1 if result.open_high and ceiling is None else None
            ceiling = (
                (cut if ceiling is None else max(ceiling, ceil(result.low))) if result.open_high else None
            )
            ceiling, right_ceiling = _ceilings(
                link.operator, left, survey.bounds(link.operand), result, ceiling
            )
            needs.append((right_ceiling, cut))
        step = self.plan(chain.first, ceiling)
        for link, result, (right_ceiling, cut) in zip(chain.links, so_far[1:], needs[::-1], strict=True):
            right = self.plan(link.operand, right_ceiling)
            step = plan_binary(self._work, link.operator, step, right, result.span(right_ceiling))
            step = self._within(step, result, cut)
        return step

    def _unary(self, unary: Unary, ceiling: int | None) -> Step:
        if unary.operator == "-":
            ceiling = None
        elif unary.operator == "not":
            ceiling = 1
        elif ceiling is not None:
            ceiling = max(ceiling, 1)
        span = self._survey.bounds(unary).span(ceiling)
        return plan_map(self._work, self.plan(unary.operand, ceiling), UNARY[unary.operator], span)

    def _group(self, group: Group, ceiling: int | None) -> Step:
        effects = resolve(group.modifiers, 0, self._survey.scope.fixed)
        counts = [effect for effect in effects if effect.kind in COUNTS]
        ranks = kept_ranks([effect for effect in effects if effect.kind in KEEPS], len(group.members))
        if counts:
            ceiling = max(count.number for count in counts) + 1
        elif ceiling is not None:
            ceiling = max(ceiling, 0) - floor(sum(min(self._survey.bounds(m).low, 0) for m in group.members))
        if len(ranks) < len(group.members):
            hand = [(self.settle(member, ceiling), 1) for member in group.members]
            return plan_ranks(self._work, hand, ranks, scorer(counts) if counts else None, None)
        steps = [self.plan(member, ceiling) for member in group.members]
        if counts:
            steps = [plan_map(self._work, step, scorer(counts), 3) for step in steps]
        return reduce(lambda left, right: plan_sum(self._work, left, right), steps)

    def _test(self, test: Test) -> Step:
        arguments = [self.settle(argument).chances().items() for argument in test.arguments]
        self._work.spend(min(prod(map(len, arguments)), 10**9) * _BRANCH)
        cases = [
            (
                prod((chance for _, chance in case), start=Fraction(1)),
                self._solved(test, [n for n, _ in case]),
            )
            for case in product(*arguments)
        ]
        return plan_mixture(self._work, cases, 2)

    def _solved(self, test: Test, arguments: list[Number]) -> Step:
        """A game's test cannot be priced beforehand, so it is held to what is left and then paid for."""
        function = self._survey.scope.formula.tests[test.name]
        numbers, started = list(map(simplest, arguments)), thread_time()
        odds = solve(
            lambda dice: int(function(dice, *numbers)), max_branches=int(self._work.allowance / _BRANCH)
        )
        self._work.spend(thread_time() - started)
        return known(odds)


def _ceilings(
    operator: str, left: Bounds, right: Bounds, result: Bounds, ceiling: int | None
) -> tuple[int | None, int | None]:
    """The ceilings of an operator's two sides, given that of its result."""
    if operator in ("and", "or"):
        return 1, 1
    if operator in COMPARISONS:
        if right.open_high and not left.open_high:
            return None, floor(left.high) + 1
        return floor(right.high) + 1, None
    if operator == "min" and not result.open_high:
        ceiling = floor(result.high) + 1
    if ceiling is None or operator in ("min", "max"):
        return ceiling, ceiling
    if operator == "+":
        return ceil(ceiling - right.low), ceil(ceiling - left.low)
    if operator == "-":
        return ceil(ceiling + right.high), None
    if operator == "*":
        return _scaled(ceiling, left, right, right.low), _scaled(ceiling, right, left, left.low)
    return _scaled(ceiling, left, right, Fraction(1, right.high or 1)), None


def _scaled(ceiling: int, side: Bounds, other: Bounds, least_factor: Number) -> int | None:
    """The ceiling of one side of a product or quotient, if it has one that is worth the work."""
    if other.low <= 0:
        return None
    needed = -(-max(ceiling, 1) // least_factor)
    return needed if needed <= side.high or other.low == other.high else None
