"""Odds that are too large or too endless to check by rolling every way."""

from fractions import Fraction
from functools import partial, reduce
from math import comb
from operator import add

import pytest
from hypothesis import given
from hypothesis import strategies as st
from notation.strategies import one_of

from rulewright import InputError, TooMuchWork, odds, parse
from rulewright.notation import TABLE_BUDGET
from rulewright.notation.odds import Work
from rulewright.notation.odds.highest import highest_by_products, highest_by_shifts


@given(st.integers(1, 12), st.integers(2, 12), st.sampled_from(["", "ro1", "min3", "cs>=2", "cs>1f1", "xo"]))
def test_a_sum_equals_adding_one_die_at_a_time(count, sides, modifier):
    assert odds(f"{count}d{sides}{modifier}") == reduce(add, [odds(f"d{sides}{modifier}")] * count)


@given(st.integers(2, 9), st.integers(2, 9), st.integers(1, 8))
def test_the_methods_for_keeping_agree(count, sides, keep):
    fair = odds(f"{count}d{sides}kh{keep}")
    assert odds(f"{count}d{sides}min1kh{keep}") == fair
    assert odds("{" + ",".join([f"d{sides}"] * count) + f"}}kh{keep}") == fair
    assert min(keep, count) * (sides + 1) - odds(f"{count}d{sides}kl{keep}") == fair


@given(st.integers(2, 9), one_of("2 3 6 10"), one_of("ro1 min2 ro2"), st.integers(2, 8))
def test_keeping_by_shifts_and_by_products_agree(count, sides, modifier, keep):
    die, keep = odds(f"d{sides}{modifier}"), min(keep, count)
    by_products = highest_by_products(Work(1), [(die, count)], [*reversed(die.weights)], keep, 0)
    assert highest_by_shifts(Work(1), die, count, keep, None) == by_products
    for ceiling in by_products.weights:
        capped = by_products.map(partial(min, ceiling))
        assert highest_by_shifts(Work(1), die, count, keep, ceiling) == capped


def test_kept_dice_explode_without_listing_every_hand():
    assert odds("20d10kh10!").chance(10) == Fraction(1, 10**20)
    # Each kept 10 adds a fresh exploding die, whose mean is 55/9.
    tens = odds("10d10kh5cs10").mean
    expected = odds("10d10kh5").mean + tens * Fraction(55, 9)
    assert float(odds("10d10kh5!").listed_mean) == pytest.approx(float(expected), rel=1e-7)


def test_big_products_are_the_same_in_gmp(monkeypatch):
    texts = ["30d6-20d8", "60d4ro1kh30", "(6d6!!kh3)>20", "{2d6,2d8,d20}kh2"]
    plain = [odds(text) for text in texts]
    monkeypatch.setattr("rulewright.notation.odds.polynomial._IMPORTING_GMP", 0)
    assert [odds(text) for text in texts] == plain
    assert {type(weight) for text in texts for weight in odds(text).weights.values()} == {int}


def test_weights_are_whole_and_out_of_the_denominator():
    assert (odds("2d2").weights, odds("2d2").denominator) == ({2: 1, 3: 2, 4: 1}, 4)
    assert odds("1000d2").weights[1500] == comb(1000, 500)
    assert [type(outcome) for outcome in odds("d2/2").weights] == [Fraction, int]


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("(10d10!!kh5) >= 40", Fraction(652816363863, 10**12)),
        ("(d6!) >= 13", Fraction(1, 36)),
        ("(d6!) > 600", Fraction(1, 6**100)),
        ("12 < d6!", Fraction(1, 36)),
        ("(d6!) == 6", 0),
        ("(d6!p) >= 11", Fraction(1, 36)),
        ("2 * d6! - 1 >= 25", Fraction(1, 36)),
        ("floor(d6! / 4) >= 3", Fraction(1, 36)),
        ("{d8!, d6!}kh1 >= 9", 1 - Fraction(7, 8) * Fraction(8, 9)),
        ("d10!cs>=8 >= 2", Fraction(3, 100)),
        ("2d6!!cs>=13 == 2", Fraction(1, 36**2)),
        ("2d6!kh2 == 12", Fraction(1, 36) + 2 * Fraction(5, 36) * Fraction(1, 6)),
        ("min(d6!, 7) == 7", Fraction(1, 6)),
    ],
)
def test_a_comparison_with_a_fixed_number_leaves_nothing_unresolved(text, chance):
    assert (odds(text).chance(1), odds(text).unresolved) == (chance, 0)


ADDING = "3d6! 2d4!p d4!+d6!-d8 4d6!>4cs>3f1 2d6ro1! 4dF! (d3)d4!"
KEEPING = "3d4!!kh2 3d4!!kl2 3d4kh2! 4d4kl2!>2 3d4kh2ro1!p"


@given(one_of(ADDING) | one_of(KEEPING), st.data())
def test_every_listed_probability_is_exact(text, data):
    listed = odds(text)
    target = data.draw(st.sampled_from(list(listed.weights)))
    asked = odds(f"({text}) >= {target}")
    assert listed.open_top
    assert (asked.unresolved, asked.chance(1)) == (0, listed.at_least(target))


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d6!", Fraction(21, 5)),
        ("100d6!!", 420),
        ("d6!p", 4),
        ("2*d6! - 4d6kh3/2", Fraction(42, 5) - Fraction(15869, 2592)),
        ("-(d4)d6!", Fraction(-21, 2)),
        ("{d6!, d6!} / d2", Fraction(63, 10)),
        ("10d10!cs>=8f1", Fraction(20, 9)),
        ("dF!(-1)", 0),
        ("3d6!!kh2", None),
        ("d6! // 2", None),
    ],
)
def test_the_mean_of_an_endless_roll_is_true_or_unknown(text, mean):
    assert odds(text).mean == mean
    assert 0 < odds(text).unresolved < 1e-9


def test_the_tolerance_can_be_set():
    assert 1e-4 < parse("d6!").odds(tolerance=1e-3).unresolved < 1e-3
    with pytest.raises(InputError, match="tolerance"):
        parse("d6!").odds(tolerance=0)


def test_a_games_test_takes_rolled_arguments():
    each = [odds(f"timelord.test({ability}, 4)").chance(1) for ability in (1, 2)]
    assert odds("timelord.test(d2, 4)").chance(1) == sum(each) / 2 == Fraction(1, 4)


@pytest.mark.parametrize(
    "text",
    [
        "10000d1000000",
        "1000d1000kh500",
        "d1000000*d1000000",
        "(d9000)d100",
        "(d6!) > " + "9" * 400,
        "d1000000!>1",
        "1000d6 + 9000d1000",
    ],
)
def test_work_past_the_budget_is_refused_before_it_is_begun(text):
    with pytest.raises(TooMuchWork):
        parse(text).odds(progress=lambda _: pytest.fail("The work was begun."))


def test_a_table_has_a_smaller_budget():
    assert parse("100d100").odds(budget=TABLE_BUDGET).mean == 5050
    with pytest.raises(TooMuchWork):
        parse("10000d6").odds(budget=TABLE_BUDGET)


def test_only_long_work_reports_progress(monkeypatch):
    shares = []
    parse("300d6 + 20d10kh10").odds(progress=shares.append)
    assert shares == []
    monkeypatch.setattr("rulewright.notation.odds.work._LONG_WAIT", 0)
    parse("300d6 + 20d10kh10").odds(progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 20
