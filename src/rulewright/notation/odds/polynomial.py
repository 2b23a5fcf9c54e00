"""Weights as polynomials: an outcome is an exponent, so adding two rolls multiplies them."""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from operator import itemgetter
from struct import Struct

Weights = Mapping[int, int]


def nonzero(weights: Iterable[tuple[int, int]]) -> dict[int, int]:
    return dict(filter(itemgetter(1), weights))


def times(a: Weights, b: Weights) -> dict[int, int]:
    product: dict[int, int] = {}
    for shift, scale in a.items():
        for outcome, weight in b.items():
            product[outcome + shift] = product.get(outcome + shift, 0) + weight * scale
    return product


def plus(a: Weights, b: Weights, scale: int = 1) -> dict[int, int]:
    """`a + scale * b`, without terms that cancel."""
    total = dict(a)
    for outcome, weight in b.items():
        total[outcome] = total.get(outcome, 0) + scale * weight
    return nonzero(total.items())


def split(weights: Weights, matches: Callable[[int], bool]) -> tuple[dict[int, int], dict[int, int]]:
    """The outcomes that match, and those that do not."""
    parts: tuple[dict[int, int], dict[int, int]] = ({}, {})
    for outcome, weight in weights.items():
        parts[not matches(outcome)][outcome] = weight
    return parts


def pack(weights: Weights, outcomes: range, slot: int) -> int:
    """The weights of `outcomes` side by side in one integer, for arithmetic at the speed of C."""
    dense = map(weights.get, reversed(outcomes), repeat(0))
    return int.from_bytes(b"".join(map(int.to_bytes, dense, repeat(slot))))


def unpack(packed: int, lowest: int, slot: int) -> dict[int, int]:
    slots = packed.bit_length() // (8 * slot) + 1
    chunks = Struct(f"{slot}s" * slots).unpack(packed.to_bytes(slots * slot))
    return nonzero(enumerate(map(int.from_bytes, reversed(chunks)), lowest))
