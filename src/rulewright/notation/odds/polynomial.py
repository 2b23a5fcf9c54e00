"""Weights as polynomials: an outcome is an exponent, so adding two rolls multiplies them."""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from operator import itemgetter
from typing import cast

Weights = Mapping[int, int]

_IMPORTING_GMP = 0.05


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


def quickest_integers(price: float, bits: float) -> tuple[Callable[[int], int], float]:
    """The type to multiply packed polynomials of `bits` in, and what it makes of their `price` in `int`."""
    if price < 2 * _IMPORTING_GMP:
        return int, price
    return _gmp, _IMPORTING_GMP + price / max(8, (bits / 2000) ** 0.4)


def _gmp(number: int) -> int:
    from gmpy2 import mpz  # type: ignore[import-untyped]

    return cast("int", mpz(number))


def pack(weights: Weights, outcomes: range, slot: int) -> int:
    """The weights of `outcomes` side by side in one integer, for arithmetic at the speed of C."""
    dense = map(weights.get, reversed(outcomes), repeat(0))
    return int.from_bytes(b"".join(map(int.to_bytes, dense, repeat(slot))))


def unpack(packed: int, lowest: int, slot: int) -> dict[int, int]:
    data, read = int(packed).to_bytes(packed.bit_length() // 8 + 1, "little"), int.from_bytes
    return {
        outcome: weight
        for outcome, at in enumerate(range(0, len(data), slot), lowest)
        if (weight := read(data[at : at + slot], "little"))
    }
