"""Solving states in bundles, against solving them one at a time."""

from fractions import Fraction
from random import Random

import pytest
from support.books import book_of

from rulewright.books.runner import Runner
from rulewright.books.solving import solve_best
from rulewright.books.space import Space
from rulewright.chance.states import Effort, bundles, explore, play_best
from rulewright.chance.states.bundles import Bundles
from rulewright.chance.states.packing import CERTAIN, Packing
from rulewright.errors import TooMuchWork

ITEMS = ":: Rules\n[counters]\na = {max = 1}\nb = {max = 1}\n:: W [win]\n:: L [lose]\n"
FIND = ":: Start\n@set a = d2 - 1\n@set b = d2 - 1\n@go [[On]]\n:: On\n"


def invent(random):
    """Items are found, lost, rolled for, added to rolls and asked for, all inside loops."""
    items = list("abcefgh")[: random.choice([2, 2, 3, 7])]
    places = ["Start", *"12345"]
    lines = [':: Rules\nlose_if = "luck == 0"\n[counters]\nluck = {start = 3, max = 3}']
    lines += [f"{item} = {{max = 1, start = {random.randrange(2)}}}" for item in items]
    for place in places:
        item, to = random.choice(items), random.choice(places)
        rules = [
            f"@set {item} = {random.choice(['0', '1', 'd2 - 1', '1 - a'])}",
            f"@set luck = luck - d3 + 1 + {item}",
            f"@go [[{to}]] if d6 + 2 * {item} >= 5",
            f"@go [[W]] if d4 + {item} + b >= 4",
            f"@go [[L]] if d6 <= 2 - {item}",
        ]
        lines += [f":: {place}", *random.sample(rules, random.randint(1, 3)), f"[[{random.choice(places)}]]"]
        lines += [f"@choice [[{random.choice(places)}]] if {each}" for each in random.sample(items, 2)]
    return book_of("\n".join([*lines, ":: W [win]\n:: L [lose]"]))


def bundled(book):
    space = Space(Runner(book, book.cast[0]))
    found = Bundles(space.start, space.expand, space.lanes, Effort())
    return space, found, found.ceilings(space.wins)


@pytest.mark.parametrize("seed", range(40))
def test_every_ceiling_is_just_above_the_truth_and_the_answer_is_the_same(seed):
    book = invent(Random(seed))
    space, found, ceiling = bundled(book)
    graph = explore(space.start, space.expand, Effort())
    truth = play_best(graph, space.wins, Effort(), range(len(graph.states))).values
    assert found.states == len(graph.states)
    for number, state in enumerate(graph.states):
        assert 0 <= Fraction(ceiling(state)) - truth[number] < 1e-3
    quick, whole = (solve_best(book, book.cast[0], Effort(), every_state=every) for every in (False, True))
    assert (quick.win, set(quick.endings)) == (whole.win, set(whole.endings))
    assert all(each in whole.decisions for each in quick.decisions)


@pytest.mark.parametrize("total", [1, 3, 36, 2**20 - 1, 2**63 + 1])
def test_each_lane_is_rounded_up_and_spills_into_no_other(total):
    random, packing = Random(total), Packing(2, 8, total)
    rows = [[random.choice([0, 1, CERTAIN, random.randrange(CERTAIN)]) for _ in range(8)] for _ in range(2)]
    packing.values[:] = [sum(packing._spread(1 << at, each) for at, each in enumerate(row)) for row in rows]
    first = random.randint(0, total)
    mean, best = packing.mean([0, 1], (first, total - first), total)(), packing.best([0, 1])()
    for lane, (a, b) in enumerate(zip(*rows, strict=True)):
        assert packing.units(mean, lane) == -(-(a * first + b * (total - first)) // total)
        assert packing.units(best, lane) == max(a, b)


def test_a_slow_loop_is_settled_by_leaps():
    loop = "@go [[W]] if d100 <= 1 + a + b\n@go [[L]] if d100 == 1\n[[On]]"
    book = book_of(ITEMS + FIND + loop)
    space, _, ceiling = bundled(book)
    assert 0 <= Fraction(ceiling(space.start)) - solve_best(book, book.cast[0], Effort()).win < 1e-4


@pytest.mark.parametrize(
    ("text", "win"),
    [
        ("@go [[W]] if d100000 <= a + b\n[[L]]", Fraction(1, 100_000)),
        ("@go [[W]] if d100000 <= 1 + a + b\n[[On]]", 1),
        ("@go [[W]] if 70d2 > 70 + 0 * (a + b)\n[[L]]", 1 - Fraction(1, 2**70)),
    ],
    ids=["a rare win", "a loop that is seldom left", "long weights"],
)
def test_what_whole_units_cannot_do_is_solved_a_state_at_a_time(text, win):
    book = book_of(ITEMS + FIND + text)
    assert bundled(book)[2] is None
    assert solve_best(book, book.cast[0], Effort()).win == win


def test_empty_bundles_are_given_up(monkeypatch):
    book = book_of(ITEMS + ":: Start\n@go [[W]] if d4 + a + b > 1\n[[L]]")
    assert bundled(book)[2] is not None
    monkeypatch.setattr(bundles, "_TRIAL", 1)
    assert bundled(book)[2] is None
    assert solve_best(book, book.cast[0], Effort()).win == Fraction(3, 4)


def test_the_limit_counts_states_and_not_bundles():
    book = book_of(ITEMS + FIND + "@choice [[W]] if a + b\n[[L]]")
    states = solve_best(book, book.cast[0], Effort()).states
    with pytest.raises(TooMuchWork, match="states"):
        solve_best(book, book.cast[0], Effort(states=states - 1))
