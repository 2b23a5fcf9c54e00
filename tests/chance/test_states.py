"""The solver over states, against trying every policy."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.chance.states import Effort, explore, play_at_random, play_best
from rulewright.chance.states.ceilings import find_ceilings
from rulewright.errors import TooMuchWork

WIN, LOSE = 100, 101


def graph_of(states):
    """Each state is its ways and their weights, or None for weights where the player chooses."""
    return explore(0, lambda state: states.get(state, ((), None)), Effort())


def wins(state):
    return state == WIN


def chance_of_win(rows):
    """Gauss-Jordan elimination over the states that can reach the win."""
    hopeful = {WIN}
    while more := {state for state, row in rows.items() if hopeful.intersection(row)} - hopeful:
        hopeful |= more
    rows = {state: {to: p for to, p in rows[state].items() if to in hopeful} for state in hopeful - {WIN}}
    for state, row in rows.items():
        stay = 1 - row.pop(state, 0)
        row.update({to: p / stay for to, p in row.items()})
        for other in rows.values():
            if share := other.pop(state, 0):
                other.update({to: other.get(to, 0) + share * p for to, p in row.items()})
    return rows.get(0, {}).get(WIN, 0)


def rows_under(states, policy):
    rows = {}
    for state, (ways, weights) in states.items():
        taken = [policy[state]] if state in policy else ways
        weights = weights or [1] * len(taken)
        rows[state] = dict.fromkeys(taken, 0)
        for way, weight in zip(taken, weights, strict=True):
            rows[state][way] += Fraction(weight, sum(weights))
    return rows


def won(graph, solution):
    return sum(chance for number, chance in solution.endings.items() if wins(graph.states[number]))


@st.composite
def processes(draw):
    size, states = draw(st.integers(2, 7)), {}
    for state in range(size):
        ways = draw(st.lists(st.sampled_from([*range(size), WIN, LOSE]), min_size=1, max_size=3))
        weight = st.integers(1, 6) | st.sampled_from([10**9, 10**18, 10**18 + 1])
        states[state] = ways, draw(st.none() | st.tuples(*[weight] * len(ways)))
    return states


@settings(max_examples=400)
@given(processes())
def test_best_play_equals_the_best_of_every_policy(states):
    choosers = {state: ways for state, (ways, weights) in states.items() if not weights}
    policies = (dict(zip(choosers, each, strict=True)) for each in product(*choosers.values()))
    best = max(chance_of_win(rows_under(states, policy)) for policy in policies)
    graph = graph_of(states)
    solution = play_best(graph, wins, Effort())
    assert solution.exact
    assert won(graph, solution) == best
    advice = {graph.states[state]: graph.states[way] for state, way in solution.policy.items()}
    assert chance_of_win(rows_under(states, advice)) == best
    assert Fraction(find_ceilings(graph, wins, Effort())[0]) >= best


@given(processes())
def test_random_play_equals_the_equations(states):
    graph = graph_of(states)
    assert won(graph, play_at_random(graph, Effort())) == chance_of_win(rows_under(states, {}))


@pytest.mark.parametrize("ways", [(1, 2), (2, 1)])
def test_choices_that_no_float_tells_apart(ways):
    half = 5 * 10**17
    graph = graph_of({0: (ways, None), 1: ((WIN, LOSE), (1, 1)), 2: ((WIN, LOSE), (half + 1, half - 1))})
    assert won(graph, play_best(graph, wins, Effort())) == Fraction(1, 2) + Fraction(1, 10**18)


def test_of_equal_choices_the_first_that_ends_is_taken():
    graph = graph_of({0: ((0, 1, 2), None), 1: ((WIN,), None), 2: ((WIN,), None)})
    assert graph.states[play_best(graph, wins, Effort()).policy[0]] == 1


def test_endless_states_are_refused():
    with pytest.raises(TooMuchWork, match="more than 5,000 states"):
        explore(0, lambda state: ([state + 1], None), Effort(states=5000))
