"""Weights as polynomials: an outcome is an exponent, so adding two rolls multiplies them."""

from collections.abc import Callable, Mapping

Weights = Mapping[int, int]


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
    return {outcome: weight for outcome, weight in total.items() if weight}


def split(weights: Weights, matches: Callable[[int], bool]) -> tuple[dict[int, int], dict[int, int]]:
    """The outcomes that match, and those that do not."""
    parts: tuple[dict[int, int], dict[int, int]] = ({}, {})
    for outcome, weight in weights.items():
        parts[not matches(outcome)][outcome] = weight
    return parts


def slot_bytes(denominator: int) -> int:
    """Room for any weight out of `denominator`."""
    return denominator.bit_length() // 8 + 1


def pack(weights: Weights, slot: int) -> int:
    """All the weights side by side in one integer, lowest outcome first, for arithmetic at the speed of C."""
    outcomes = range(min(weights), max(weights) + 1)
    return int.from_bytes(b"".join([weights.get(n, 0).to_bytes(slot, "little") for n in outcomes]), "little")


def unpack(packed: int, lowest: int, slot: int) -> dict[int, int]:
    raw = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    read = int.from_bytes
    return {
        outcome: weight
        for outcome, start in enumerate(range(0, len(raw), slot), lowest)
        if (weight := read(raw[start : start + slot], "little"))
    }
