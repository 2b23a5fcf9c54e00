"""Rolls a tree, leaving its dice in the trace."""

from itertools import repeat
from typing import NamedTuple

from rulewright.chance import Die, GivenDice, TracedDice
from rulewright.errors import TooMuchWork
from rulewright.notation.effects import resolve
from rulewright.notation.limits import MAX_SIDES, MAX_THROWN
from rulewright.notation.operators import BINARY, UNARY, Number, simplest
from rulewright.notation.pool import DicePool, Pool
from rulewright.notation.tree import (
    Brackets,
    Chain,
    Formula,
    Group,
    Labelled,
    Name,
    Node,
    Term,
    Test,
    Unary,
    Values,
)

Fall = tuple[int, int, DicePool | None]
"""Where in the trace a term's or a test's dice start and end, and what modifiers made of them."""


class Scope(NamedTuple):
    """A formula with a value for each of its names."""

    formula: Formula
    values: Values

    def fixed(self, node: Node) -> Number:
        """The value of a part that has no dice in it."""
        return node if isinstance(node, int) else Roller(self, GivenDice(())).evaluate(node)


class Roller:
    __slots__ = ("_dice", "_scope", "_thrown", "falls")

    def __init__(self, scope: Scope, dice: TracedDice) -> None:
        self._scope = scope
        self._dice = dice
        self._thrown = 0
        self.falls: dict[int, Fall] = {}
        """By the `id` of the node, since equal nodes roll apart."""

    def evaluate(self, node: Node) -> Number:
        match node:
            case int():
                return node
            case Term():
                return self._term(node)
            case Chain():
                total = self.evaluate(node.first)
                for link in node.links:
                    total = BINARY[link.operator](total, self.evaluate(link.operand))
                return total
            case Brackets() | Labelled():
                return self.evaluate(node.inner)
            case Name():
                return self._scope.values[node.spelling]
            case Unary():
                return UNARY[node.operator](self.evaluate(node.operand))
            case Group():
                return self._group(node)
            case Test():
                return self._test(node)
        return node

    def _throw(self, count: int, sides: int, lowest: int) -> list[int]:
        self._thrown += count
        if self._thrown > MAX_THROWN or sides > MAX_SIDES:
            raise TooMuchWork(
                f"This roll ran past {MAX_THROWN:,} dice or {MAX_SIDES:,} sides. "
                "Roll fewer dice, or explode and reroll on fewer faces."
            )
        return self._dice.throw(count, sides, lowest)

    def _term(self, term: Term) -> Number:
        count = 1 if term.number is None else int(self.evaluate(term.number))
        sides, lowest = int(self.evaluate(term.sides)), term.lowest
        faces = self._throw(count, sides, lowest)
        trace = self._dice.trace
        start = len(trace)
        always: tuple[str, ...] = ("fudge",) if term.symbol == "F" else ()
        if not term.modifiers:
            trace += map(Die, repeat(sides), faces, repeat(always))
            self.falls[id(term)] = (start, len(trace), None)
            return sum(faces)
        pool = DicePool(faces, lambda: self._throw(1, sides, lowest)[0])
        for effect in resolve(term.modifiers, lowest + sides - 1, self._scope.fixed):
            pool.apply(effect)
        pool.settle()
        trace += map(Die, repeat(sides), pool.faces, map(always.__add__, pool.marks))
        self.falls[id(term)] = (start, len(trace), pool)
        return pool.total()

    def _group(self, group: Group) -> Number:
        trace = self._dice.trace
        totals, spans = [], []
        for member in group.members:
            start = len(trace)
            totals.append(self.evaluate(member))
            spans.append(range(start, len(trace)))
        pool = Pool(totals)
        for effect in resolve(group.modifiers, 0, self._scope.fixed):
            pool.apply(effect)
        for span, marks in zip(spans, pool.marks, strict=True):
            for place in span if marks else ():
                die = trace[place]
                if isinstance(die, Die) and "dropped" not in die.marks:
                    trace[place] = die._replace(marks=tuple(dict.fromkeys(die.marks + marks)))
        return pool.total()

    def _test(self, test: Test) -> int:
        arguments = [simplest(self.evaluate(argument)) for argument in test.arguments]
        start = len(self._dice.trace)
        passed = self._scope.formula.tests[test.name](self._dice, *arguments)
        self.falls[id(test)] = (start, len(self._dice.trace), None)
        return int(passed)
