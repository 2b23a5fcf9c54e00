"""Formulas in a reader's words. A game's test is described by what the game declares about it."""

from collections.abc import Iterable, Mapping

from rulewright.books.book import Counter, End, Set, Way
from rulewright.books.formula import Formula
from rulewright.kit import Test
from rulewright.kit.registry import find_system
from rulewright.notation import tree
from rulewright.notation.tree import Brackets, Chain, Group, Labelled, Name, Node, Term, Unary
from rulewright.notation.writer import canonical

VERDICTS = {
    End.WIN: "You have won.",
    End.LOSE: "You have lost.",
    End.FALLEN: "You can go no further. You have lost.",
    End.END: "The end.",
    End.DEAD_END: "The story goes no further.",
    End.ASTRAY: "That way leads to a section that the book does not have.",
    End.ENDLESS: "From here the book goes round and round, with nothing to choose or roll.",
}
RELATIONS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
}
_SIGNS = {"-": "−", "*": "×", "/": "÷", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}
_FUNCTIONS = {
    "abs": "the size of ({})",
    "floor": "({}, rounded down)",
    "ceil": "({}, rounded up)",
    "round": "({}, rounded to the nearest)",
    "not": "not {}",
    "-": "−{}",
    "+": "{}",
}


def sentence(text: str) -> str:
    """With a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def full_stop(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def caption(way: Way) -> str:
    """A link's words, made fit to stand alone."""
    return f"Turn to {way.label}" if way.label.isdecimal() else sentence(way.label)


def is_told(way: Way) -> bool:
    """Whether a link has words of its own, beyond the name of its section."""
    return way.label != way.target


def game_test(name: str) -> Test:
    game, _, test = name.partition(".")
    return find_system(game).test(test)


def halves(chain: Chain) -> tuple[Node, str, Node]:
    """The operator that is applied last, with what stands on each side of it."""
    *earlier, last = chain.links
    return Chain(chain.first, tuple(earlier)) if earlier else chain.first, last.operator, last.operand


def arithmetic(node: Node, values: Mapping[str, int]) -> str:
    """A sum, with each of the `values` after its name."""
    match node:
        case Name(name):
            return f"{name.replace('_', ' ')} {values.get(name, '')}".strip()
        case Labelled(int(number), label):
            return f"{label} {number}" if values else f"{number} ({label})"
        case Labelled(inner, label):
            return f"{arithmetic(inner, values)} ({label})"
        case Brackets(inner):
            return f"({arithmetic(inner, values)})"
        case Unary(operator, operand):
            return _FUNCTIONS[operator].format(arithmetic(operand, values))
        case Chain():
            return _chain(node, values)
        case tree.Test(name, arguments):
            test = game_test(name)
            given = zip(test.parameters, arguments, strict=False)
            terms = (
                f"{each.input.label.lower()}: {arithmetic(argument, values)}" for each, argument in given
            )
            return f"{test.title} ({'; '.join(terms)})"
    return canonical(node)


def _chain(chain: Chain, values: Mapping[str, int]) -> str:
    text = arithmetic(chain.first, values)
    if (first := chain.links[0].operator) in ("min", "max"):
        others = ", ".join(arithmetic(link.operand, values) for link in chain.links)
        return f"the {'lowest' if first == 'min' else 'highest'} of ({text}, {others})"
    for link in chain.links:
        operator, right = link.operator, arithmetic(link.operand, values)
        text = (
            f"({text} ÷ {right}, rounded down)"
            if operator == "//"
            else f"{text} {_SIGNS.get(operator, operator)} {right}"
        )
    return text


def clause(node: Node, counters: Mapping[str, Counter]) -> str:
    """A condition, to follow "if"."""
    match node:
        case Name(name) if name in counters and counters[name].is_item:
            return f"you have the {counters[name].title}"
        case Unary("not", Name(name)) if name in counters and counters[name].is_item:
            return f"you do not have the {counters[name].title}"
        case tree.Test():
            return f"{arithmetic(node, {})} succeeds"
        case Unary("not", tree.Test() as test):
            return f"{arithmetic(test, {})} fails"
        case Unary("not", Name() as named):
            return f"{_amount(named)} is 0"
        case Unary("not", operand):
            return f"it is not so that {clause(operand, counters)}"
        case Brackets(inner):
            return f"({clause(inner, counters)})"
        case Chain(_, links) if links[-1].operator in ("and", "or"):
            left, operator, right = halves(node)
            # A comma keeps "or" from seeming to bind more tightly than an "and" beside it.
            return (
                f"{clause(left, counters)}{', or' if operator == 'or' else ' and'} {clause(right, counters)}"
            )
        case Chain(_, links) if links[-1].operator in RELATIONS:
            left, operator, right = halves(node)
            return f"{_amount(left)} {RELATIONS[operator]} {_amount(right)}"
    return f"{_amount(node)} is not 0"


def change(rule: Set) -> str:
    """What to do to a counter, as an order."""
    counter, root = rule.counter, rule.value.tree.root
    match root:
        case 0 | 1 if counter.is_item:
            return f"{'tick' if root else 'cross off'} the {counter.title}"
        case Chain(Name(counter.name), (tree.Link("+", amount),)):
            return f"add {_amount(amount)} to your {counter.title}"
        case Chain(Name(counter.name), (tree.Link("-", amount),)):
            return f"take {_amount(amount)} from your {counter.title}"
    return f"change your {counter.title} to {_amount(root)}"


def tests_in(formulas: Iterable[Formula]) -> list[Test]:
    return [game_test(name) for name in dict.fromkeys(name for each in formulas for name in each.tree.tests)]


def _amount(node: Node) -> str:
    first = node
    while isinstance(first, Chain) and first.links[0].operator in ("+", "-", "*"):
        first = first.first
    lead = "a roll of " if isinstance(first, Term | Group) else "your " if isinstance(first, Name) else ""
    return lead + arithmetic(node, {})
