"""A finished roll, and how it reads."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rulewright.chance import Die, Note
from rulewright.notation.operators import Number
from rulewright.notation.roller import Fall, Scope
from rulewright.notation.tree import Name, Term, Test
from rulewright.notation.writer import Writer, canonical

_WORDS = ("rerolled", "dropped", "success", "failure")


class Roll:
    """The `total` of an expression, with the working. Text is made only when it is asked for."""

    __slots__ = ("_falls", "_scope", "_trace", "total")

    def __init__(
        self, total: Number, scope: Scope, trace: Sequence[Die | Note], falls: Mapping[int, Fall]
    ) -> None:
        self.total = total
        self._scope = scope
        self._trace = trace
        self._falls = falls

    @property
    def expression(self) -> str:
        """The canonical form, without the comment."""
        return canonical(self._scope.formula.root)

    @property
    def comment(self) -> str:
        return self._scope.formula.comment

    @property
    def pieces(self) -> tuple[str | Die, ...]:
        """The expression with its dice in place, to be drawn left to right. The total is not among them."""
        pieces: list[str | Die] = []
        written = Writer(self._drawn).write(self._scope.formula.root)
        for is_text, run in groupby(written, lambda piece: isinstance(piece, str)):
            parts = list(run)
            pieces += ["".join(map(str, parts))] if is_text else parts
        return tuple(pieces)

    def __str__(self) -> str:
        worked = "".join(Writer(self._spelt).write(self._scope.formula.root))
        return f"{worked} = {self.total}" + (f"  # {self.comment}" if self.comment else "")

    def __repr__(self) -> str:
        return f"<Roll {self}>"

    def _drawn(self, node: Term | Name | Test) -> Sequence[str | Die]:
        if isinstance(node, Name):
            return self._spelt(node)
        pieces: list[str | Die] = []
        for dice, change in self._values(node):
            pieces.append(dice[0])
            for die in dice[1:]:
                pieces += ["+", die]
            if change:
                pieces.append(change)
        return [" (", *pieces, ")"] if pieces else []

    def _spelt(self, node: Term | Name | Test) -> Sequence[str]:
        if isinstance(node, Name):
            return [f" ({self._scope.values[node.spelling]})"]
        shown = ", ".join([_spell(dice, change) for dice, change in self._values(node)])
        return [f" ({shown})"] if shown else []

    def _values(self, node: Term | Test) -> Iterator[tuple[list[Die], str]]:
        """The dice behind each of a term's values, and what it counts as if that is not their sum."""
        start, end, pool = self._falls[id(node)]
        dice = [die for die in self._trace[start:end] if isinstance(die, Die)]
        joined = {place for places in pool.joined.values() for place in places} if pool else ()
        for place, die in enumerate(dice):
            if pool is None or not die.marks:
                if place not in joined:
                    yield [die], ""
            elif place not in joined:
                parts = [die, *(dice[extra] for extra in pool.joined.get(place, ()))]
                changed = "clamped" in die.marks or "penetrated" in die.marks
                yield parts, f"→{pool.values[place]}" if changed else ""


def _spell(dice: list[Die], change: str) -> str:
    marks = dice[0].marks
    if not marks:
        return str(dice[0].face)
    faces = "+".join([f"{die.face}!" if "exploded" in die.marks else str(die.face) for die in dice])
    return " ".join([faces + change, *[word for word in _WORDS if word in marks]])
