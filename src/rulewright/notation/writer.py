"""Tree to text: the canonical form, with room for what each part rolled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Context
from typing import Generic, TypeVar

from rulewright.notation.limits import MAX_LENGTH
from rulewright.notation.tree import Brackets, Chain, Group, Labelled, Modifier, Name, Node, Term, Test, Unary

Piece = TypeVar("Piece")


def canonical(node: Node) -> str:
    return "".join(Writer[str](lambda _: ()).write(node))


class Writer(Generic[Piece]):
    """Writes the canonical form, and after each name, test and term whatever `aside` gives for it."""

    def __init__(self, aside: Callable[[Term | Name | Test], Iterable[Piece]]) -> None:
        self._aside = aside

    def write(self, node: Node) -> Iterator[str | Piece]:
        match node:
            case Term() | Name() | Test():
                yield from self._source(node)
                yield from self._aside(node)
            case int():
                yield str(node)
            case Chain():
                yield from self._chain(node)
            case Brackets():
                yield from self._list("(", [node.inner], ")")
            case Unary(operator="+" | "-" | "not"):
                yield "not " if node.operator == "not" else node.operator
                yield from self.write(node.operand)
            case Unary():
                yield from self._list(f"{node.operator}(", [node.operand], ")")
            case Group():
                yield from self._list("{", node.members, "}" + _modifiers(node.modifiers))
            case Labelled():
                yield from self.write(node.inner)
                yield f"[{node.label}]"
            case _:
                yield f"{Context(prec=MAX_LENGTH).divide(node.numerator, node.denominator):f}"

    def _source(self, node: Term | Name | Test) -> Iterator[str | Piece]:
        match node:
            case Term():
                if node.number is not None:
                    yield from self.write(node.number)
                yield "d"
                yield from [node.symbol] if node.symbol else self.write(node.sides)
                yield _modifiers(node.modifiers)
            case Name():
                yield node.spelling
            case Test():
                yield from self._list(f"{node.name}(", node.arguments, ")")

    def _chain(self, chain: Chain) -> Iterator[str | Piece]:
        operator = chain.links[0].operator
        if operator in ("min", "max"):
            yield from self._list(f"{operator}(", [chain.first, *(link.operand for link in chain.links)], ")")
            return
        yield from self.write(chain.first)
        for link in chain.links:
            yield f" {link.operator} "
            yield from self.write(link.operand)

    def _list(self, opener: str, members: Sequence[Node], closer: str) -> Iterator[str | Piece]:
        for index, member in enumerate(members):
            yield ", " if index else opener
            yield from self.write(member)
        yield closer


def _modifiers(modifiers: Sequence[Modifier]) -> str:
    text = ""
    for kind, relation, number, _, _ in reversed(modifiers):
        if number is not None:
            text = kind + ("" if relation == "==" else relation) + canonical(number) + text
        elif kind == "!" and text.startswith("!"):
            text = "x" + text  # Two explosions side by side would read as one `!!`.
        else:
            text = kind + text
    return text
