from collections import Counter
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from rulewright.systems.timelord.rules.tokens import Outlay, pay, starting_tokens


@cache
def can_merge_into(hand, wanted):
    """Play it with cards: try every order of merging two equal tokens."""
    if all(held >= need for held, need in zip(hand, wanted, strict=True)):
        return True
    merges = [
        (*hand[:at], hand[at] - 2, hand[at + 1] + 1, *hand[at + 2 :]) for at in range(5) if hand[at] >= 2
    ]
    return any(can_merge_into(merged, wanted) for merged in merges)


@given(
    st.integers(0, 20),
    st.lists(st.sampled_from([1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 6]), min_size=6, max_size=22),
)
def test_legality_agrees_with_a_literal_merging_of_tokens(extra, costs):
    tokens = starting_tokens([extra])
    possible = can_merge_into(
        *(tuple(Counter(held)[value] for value in range(1, 7)) for held in (tokens, costs))
    )
    can_merge_into.cache_clear()
    paid = pay(tokens, costs)
    assert (not paid.short) == possible == Outlay.of(costs).within(Outlay.of(tokens.elements()))
    if possible:
        for value, count in paid.merges.items():
            tokens.update({value - 1: -2 * count, value: count})
            assert tokens[value - 1] >= 0
        assert tokens == Counter(costs) + Counter(paid.left)
