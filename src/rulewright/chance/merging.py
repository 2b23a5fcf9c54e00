"""The weights of two independent values once they are merged into one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from operator import add
from typing import Any, TypeVar

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


def merge_weights(merge: Callable[[T, U], T], left: Mapping[T, int], right: Mapping[U, int]) -> dict[T, int]:
    """Return the weight of each `merge(one from left, one from right)`."""
    if merge is add and _is_run(left) and _is_run(right):
        return _sum_weights(left, right)
    merged: defaultdict[T, int] = defaultdict(int)
    pairs = list(right.items())
    for value, weight in left.items():
        for other, ways in pairs:
            merged[merge(value, other)] += weight * ways
    return dict(merged)


def _is_run(weights: Mapping[Any, int]) -> bool:
    """Return whether the values are whole numbers with few gaps between them."""
    return set(map(type, weights)) == {int} and max(weights) - min(weights) < 4 * len(weights)


def _sum_weights(left: Mapping[Any, int], right: Mapping[Any, int]) -> dict[Any, int]:
    """Return the weights of a sum, by one multiplication of two long numbers whose digits are the weights."""
    width = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1
    totals = range(min(left) + min(right), max(left) + max(right) + 1)
    digits = (_as_digits(left, width) * _as_digits(right, width)).to_bytes(width * len(totals), "little")
    weights = (int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width))
    return {total: weight for total, weight in zip(totals, weights, strict=True) if weight}


def _as_digits(weights: Mapping[int, int], width: int) -> int:
    """Return a number with a digit of `width` bytes for each value, the lowest first."""
    values = range(min(weights), max(weights) + 1)
    return int.from_bytes(b"".join(weights.get(it, 0).to_bytes(width, "little") for it in values), "little")
