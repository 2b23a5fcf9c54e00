"""Refuses what reads well but could go wrong when rolled, however the dice fall."""

from collections.abc import Callable
from math import inf

from rulewright.errors import TooMuchWork
from rulewright.notation.bounds import Bounds, Survey
from rulewright.notation.effects import Effect, resolve
from rulewright.notation.errors import NotationError, refusal
from rulewright.notation.limits import MAX_DICE, MAX_SIDES
from rulewright.notation.odds import TABLE_BUDGET, Planner, Work
from rulewright.notation.operators import Number
from rulewright.notation.roller import Scope
from rulewright.notation.tree import CLAMPS, ENDLESS, EXPLOSIONS, KEEPS, Group, Link, Modifier, Node, Term
from rulewright.notation.writer import canonical


def check(scope: Scope, tolerance: float) -> Survey:
    """Refuse an unsound expression, and return what was learnt of the bounds of a sound one."""
    checker = _Checker(Survey(scope, tolerance))
    for hazard in scope.formula.hazards:
        match hazard:
            case Term():
                checker.term(hazard)
            case Group():
                checker.group(hazard)
            case Link():
                checker.division(hazard)
    return checker.survey


class _Checker:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._text = survey.scope.formula.text
        self._dice = 0
        self._work: Work | None = None

    def division(self, link: Link) -> None:
        bounds = self.survey.bounds(link.operand)
        if bounds.positive or bounds.negated().positive or self._always(link.operand, bool):
            return
        divisor = self._text[link.start : link.end]
        raise self._refusal("This could divide by zero.", link, f"max(1, {divisor})")

    def term(self, term: Term) -> None:
        self._dice += 1 if term.number is None else self._most(term, term.number, 0, "dice")
        if self._dice > MAX_DICE:
            raise self._refusal(f"An expression may roll {MAX_DICE:,} dice. Roll fewer.", term)
        sides = self._most(term, term.sides, 1, "sides")
        if sides > MAX_SIDES:
            raise self._refusal(f"A die may have {MAX_SIDES:,} sides. Use a smaller one.", term)
        low: float = term.lowest
        high: float = term.lowest + sides - 1
        for index, modifier in enumerate(term.modifiers):
            effect = self._effect(modifier, term.lowest + sides - 1)
            if effect.kind in CLAMPS:
                low, high = min(low, effect.number), max(high, effect.number)
            elif effect.kind not in KEEPS:
                self._check_can_match(term, modifier, effect, low, high)
            if effect.kind in ENDLESS or effect.kind == "rr":
                self._check_stops(term, index)
            if effect.kind == "!p":
                low = min(low, term.lowest - 1)
            elif effect.kind == "!!":
                low, high = (-inf if term.lowest < 0 else low), inf

    def group(self, group: Group) -> None:
        for modifier in group.modifiers:
            effect = self._effect(modifier, 0)
            if effect.kind not in KEEPS:
                members = [self.survey.bounds(member) for member in group.members]
                low = min(-inf if member.open_low else member.low for member in members)
                high = max(inf if member.open_high else member.high for member in members)
                self._check_can_match(group, modifier, effect, low, high)

    def _most(self, term: Term, node: Node, least: int, what: str) -> int:
        """The most dice or sides that `node` gives, once it is known to be whole and at least `least`."""
        if isinstance(node, int) and node >= least:
            return node
        bounds = self.survey.bounds(node)
        if not _whole_from(bounds, least) and not self._always(node, lambda n: n >= least and n % 1 == 0):
            mended = canonical(node) if bounds.whole else f"(floor{canonical(node)})"
            if bounds.low < least or bounds.open_low:
                mended = f"(max({least}, {mended[1:-1]}))"
            fixes = [] if isinstance(node, int) else [canonical(term).replace(canonical(node), mended, 1)]
            raise self._refusal(
                f"The number of {what} must always be whole, and {least} or more.", term, *fixes
            )
        return int(self.survey.bounds(node).high)

    def _always(self, node: Node, holds: Callable[[Number], bool]) -> bool:
        """Bounds cannot tell that `2*d6 - 7` is never zero, but its odds can."""
        if self.survey.bounds(node).endless:
            return False
        self._work = self._work or Work(TABLE_BUDGET)
        try:
            odds = Planner(self.survey, self._work).settle(node)
        except TooMuchWork:
            return False
        if odds.unresolved:
            return False
        self.survey.learn(node, odds.weights)
        return all(map(holds, odds.weights))

    def _effect(self, modifier: Modifier, highest: int) -> Effect:
        number = highest if modifier.number is None else self.survey.scope.fixed(modifier.number)
        if number.denominator != 1:
            fix = f"{self._text[modifier.start : modifier.end].replace('(', '(floor(', 1)})"
            raise self._refusal(f"A modifier's number must be whole, and this is {number}.", modifier, fix)
        if modifier.kind in KEEPS and number < 0:
            raise self._refusal(f"Keep or drop 0 or more dice, not {number}.", modifier)
        return resolve([modifier], highest, self.survey.scope.fixed)[0]

    def _check_stops(self, term: Term, index: int) -> None:
        if max(self.survey.chances_to_match(term, index)) == 1:
            modifier = term.modifiers[index]
            once = modifier._replace(kind="ro" if modifier.kind == "rr" else "xo")
            fix = canonical(
                term._replace(modifiers=(*term.modifiers[:index], once, *term.modifiers[index + 1 :]))
            )
            reason = "Every face can meet this condition, so the roll could never stop."
            whole_fix = self._text[: term.start] + fix + self._text[term.end :]
            raise NotationError(reason, self._text, modifier.start, modifier.end, [whole_fix])

    def _check_can_match(
        self,
        owner: Term | Group,
        modifier: Modifier,
        effect: Effect,
        low: Number | float,
        high: Number | float,
    ) -> None:
        nearby = (effect.number + step for step in (-1, 0, 1))
        if any(effect.matches(min(max(value, low), high)) for value in nearby):  # type: ignore[arg-type]
            return
        text, fixes = self._text, []
        if effect.kind in EXPLOSIONS or effect.kind == "cs":
            dice = text[owner.start : modifier.start] + (effect.kind if effect.kind in EXPLOSIONS else "")
            fixes = [f"{text[: owner.start]}({dice}){effect.relation}{effect.number}{text[modifier.end :]}"]
        reason = "No die can meet this condition. To compare the total, put the dice in brackets."
        raise NotationError(reason, text, modifier.start, modifier.end, fixes)

    def _refusal(self, reason: str, place: Term | Link | Modifier, *replacements: str) -> NotationError:
        return refusal(reason, self._text, place.start, place.end, *replacements)


def _whole_from(bounds: Bounds, least: int) -> bool:
    return bounds.whole and bounds.low >= least and not bounds.open_low
