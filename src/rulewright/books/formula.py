"""An expression in a book: read once, and then asked about for any values of its names."""

from collections.abc import Collection
from functools import cache

from rulewright.kit.registry import find_test
from rulewright.notation import Expression, parse
from rulewright.notation.operators import Number
from rulewright.notation.parser import read
from rulewright.notation.roller import Scope
from rulewright.notation.tree import Term
from rulewright.notation.writer import canonical

Values = tuple[int, ...]
"""One for each of a formula's `names`."""

_find_test = cache(find_test)


class Formula:
    """Every comparison in a book is of a total, so `2d6 >= 4` needs no brackets."""

    def __init__(self, text: str, names: Collection[str]) -> None:
        self.tree = read(text, names, _find_test, totals=True)
        self.names = tuple(sorted(self.tree.names))
        self.rolls = bool(self.tree.tests) or any(isinstance(each, Term) for each in self.tree.hazards)
        if not self.names:
            self.bind(())

    def __str__(self) -> str:
        return canonical(self.tree.root)

    def scope(self, values: Values) -> Scope:
        return Scope(self.tree, dict(zip(self.names, values, strict=True)))

    def bind(self, values: Values, text: str | None = None) -> Expression:
        """The expression, or another `text` made from it, with a value for each name."""
        names = dict(zip(self.names, values, strict=True))
        return parse(text or self.tree.text, names=names, tests=_find_test, totals=True)

    def value(self, values: Values) -> Number:
        """The value of a formula that has no dice."""
        if self.tree.hazards:
            self.bind(values)  # Refuses a division by zero.
        return self.scope(values).fixed(self.tree.root)
