"""A parsed expression. It holds names, not their values, so one tree serves any number of sheets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

KEEPS = frozenset({"kh", "kl", "dh", "dl"})
REROLLS = frozenset({"ro", "rr"})
CLAMPS = frozenset({"min", "max"})
ENDLESS = frozenset({"!", "!!", "!p"})
EXPLOSIONS = ENDLESS | {"xo"}
COUNTS = frozenset({"cs", "f"})


class Modifier(NamedTuple):
    """Such as `kh3` or `ro<3`. An explosion with no `number` is on the highest face."""

    kind: str
    relation: str
    number: "Node | None"
    start: int
    end: int


class Term(NamedTuple):
    """Like dice and their modifiers, of which any `cs` and `f` come last."""

    number: "Node | None"
    """How many dice, or None where it is left out, as in `d20`."""
    sides: "Node"
    lowest: int
    symbol: str
    """`%` or `F` where that stands for the sides."""
    modifiers: tuple[Modifier, ...]
    start: int
    end: int


class Group(NamedTuple):
    members: "tuple[Node, ...]"
    modifiers: tuple[Modifier, ...]
    start: int
    end: int


class Link(NamedTuple):
    operator: str
    operand: "Node"
    start: int
    end: int


class Chain(NamedTuple):
    """Operators applied left to right. It is flat so that a long sum is not a deep tree."""

    first: "Node"
    links: tuple[Link, ...]


class Unary(NamedTuple):
    """A sign, `not`, or a function of one number."""

    operator: str
    operand: "Node"


class Brackets(NamedTuple):
    inner: "Node"


class Labelled(NamedTuple):
    inner: "Node"
    label: str


class Name(NamedTuple):
    spelling: str


class Test(NamedTuple):
    """A game's own test, such as `timelord.test(4, 6)`."""

    name: str
    arguments: "tuple[Node, ...]"
    start: int
    end: int


Node: TypeAlias = int | Term | Chain | Group | Unary | Brackets | Labelled | Name | Test | Fraction
TestFunction: TypeAlias = Callable[..., bool]


class Formula(NamedTuple):
    """All that reading a text finds."""

    text: str
    root: Node
    comment: str
    hazards: Sequence[Term | Group | Link]
    """The dice, groups and divisions, innermost first. Whether they are sound can depend on the names."""
    names: Collection[str]
    explosions: int
    """How many modifiers can add dice without end."""
    tests: Mapping[str, TestFunction]
