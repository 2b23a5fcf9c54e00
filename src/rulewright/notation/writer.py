"""Tree to text: the canonical form, and the frame that a roll's dice are set in."""

from collections.abc import Mapping, Sequence
from decimal import Context

from rulewright.notation.limits import MAX_LENGTH
from rulewright.notation.operators import Number
from rulewright.notation.tree import Brackets, Chain, Group, Labelled, Modifier, Name, Node, Term, Test, Unary

_GAP = "\0"
"""Where dice go. No label can hold this character."""


def canonical(node: Node) -> str:
    return _write(node, {}).replace(_GAP, "")


def frame(node: Node, values: Mapping[str, Number]) -> list[str]:
    """The canonical form with each name's value, cut after each term and test."""
    return _write(node, values).split(_GAP)


def _write(node: Node, values: Mapping[str, Number]) -> str:
    match node:
        case int():
            return str(node)
        case Term():
            count = "" if node.number is None else _write(node.number, values)
            sides = node.symbol or _write(node.sides, values)
            return f"{count}d{sides}{_modifiers(node.modifiers) if node.modifiers else ''}{_GAP}"
        case Chain():
            return _chain(node, values)
        case Brackets():
            return f"({_write(node.inner, values)})"
        case Labelled():
            return f"{_write(node.inner, values)}[{node.label}]"
        case Name():
            return f"{node.spelling} ({values[node.spelling]})" if values else node.spelling
        case Unary():
            form = {"+": "+{}", "-": "-{}", "not": "not {}"}.get(node.operator, node.operator + "({})")
            return form.format(_write(node.operand, values))
        case Group():
            return f"{{{_list(node.members, values)}}}{_modifiers(node.modifiers)}"
        case Test():
            return f"{node.name}({_list(node.arguments, values)}){_GAP}"
    return f"{Context(prec=MAX_LENGTH).divide(node.numerator, node.denominator):f}"


def _chain(chain: Chain, values: Mapping[str, Number]) -> str:
    first, links = chain
    if links[0].operator in ("min", "max"):
        return f"{links[0].operator}({_list([first, *(link.operand for link in links)], values)})"
    text = _write(first, values)
    for operator, operand, _, _ in links:
        text += f" {operator} {_write(operand, values)}"
    return text


def _list(members: Sequence[Node], values: Mapping[str, Number]) -> str:
    return ", ".join([_write(member, values) for member in members])


def _modifiers(modifiers: Sequence[Modifier]) -> str:
    text = ""
    for kind, relation, number, _, _ in reversed(modifiers):
        if number is not None:
            text = f"{kind}{'' if relation == '==' else relation}{_write(number, {})}{text}"
        elif kind == "!" and text.startswith("!"):
            text = "x" + text  # Two explosions side by side would read as one `!!`.
        else:
            text = kind + text
    return text
