"""One query in a fresh process: `python -m bench.cold_query LIBRARY EXPRESSION` prints its cost as JSON.

The cost is processor time, since on a busy machine the clock would count against the slower library.
The peers have no notation, so each query is also written in their own terms.
"""

import gc
import json
import resource
import sys
import warnings
from collections.abc import Callable, Mapping
from hashlib import sha256
from math import gcd
from time import process_time
from typing import Any

Query = Callable[[], Mapping[Any, int]]


def _rulewright(expression: str) -> Query:
    from rulewright import odds

    return lambda: odds(expression).weights


def _icepool(expression: str) -> Query:
    from icepool import d, highest

    sys.setrecursionlimit(10_000)  # It recurses once for each die.
    queries: dict[str, Query] = {
        "4d6kh3": lambda: d(6).highest(4, 3),
        "2d20kh1+5": lambda: d(20).highest(2) + 5,
        "4d6ro1kh3": lambda: d(6).reroll([1], depth=1).highest(4, 3),
        "abs(d6-d6)": lambda: abs(d(6) - d(6)),
        "{d6,d8,d10,d12}kh2": lambda: highest(d(6), d(8), d(10), d(12), keep=2),
        "30d10cs>=8": lambda: 30 @ (d(10) >= 8),
        "100d6": lambda: 100 @ d(6),
        "300d6": lambda: 300 @ d(6),
        "30d100": lambda: 30 @ d(100),
        "20d10kh10": lambda: d(10).highest(20, 10),
        "50d10kh25": lambda: d(10).highest(50, 25),
        "(10d10!!kh5)>=40": lambda: d(10).explode(depth=3).highest(10, 5) >= 40,
        "1000d6": lambda: 1000 @ d(6),
        "100d100": lambda: 100 @ d(100),
    }
    return queries[expression]


def _dyce(expression: str) -> Query:
    from dyce import H, P, expand, explode_n

    warnings.filterwarnings("ignore", ".* is experimental")
    queries: dict[str, Query] = {
        "4d6kh3": lambda: (4 @ P(6)).at(slice(-3, None)),
        "2d20kh1+5": lambda: (2 @ P(20)).at(-1) + 5,
        "4d6ro1kh3": lambda: (4 @ P(expand(lambda d: d.h if d.outcome == 1 else d.outcome, H(6)))).at(
            slice(-3, None)
        ),
        "abs(d6-d6)": lambda: abs(H(6) - H(6)),
        "{d6,d8,d10,d12}kh2": lambda: P(6, 8, 10, 12).at(slice(-2, None)),
        "30d10cs>=8": lambda: 30 @ H(10).ge(8),
        "100d6": lambda: 100 @ H(6),
        "300d6": lambda: 300 @ H(6),
        "30d100": lambda: 30 @ H(100),
        "20d10kh10": lambda: (20 @ P(10)).at(slice(-10, None)),
        "50d10kh25": lambda: (50 @ P(10)).at(slice(-25, None)),
        "(10d10!!kh5)>=40": lambda: (10 @ P(explode_n(H(10), n=3))).at(slice(-5, None)).ge(40),
    }
    return queries[expression]


def _digest(weights: Mapping[Any, int]) -> str:
    """The same for equal odds, whatever their denominators."""
    common = gcd(*weights.values())
    lowest_terms = sorted(
        (int(outcome), hex(weight // common)) for outcome, weight in weights.items() if weight
    )
    return sha256(repr(lowest_terms).encode()).hexdigest()


def main(library: str, expression: str) -> None:
    query = {"rulewright": _rulewright, "icepool": _icepool, "dyce": _dyce}[library](expression)
    gc.freeze()  # Or the query might pay for a collection that the imports had run up.
    process_time()  # The first reading of the clock is slow, and is no part of the query.
    started = process_time()
    weights = query()
    seconds = process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps({"seconds": seconds, "megabytes": peak / 1e6, "digest": _digest(weights)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
