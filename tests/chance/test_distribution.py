import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright import Distribution, odds
from rulewright.chance.distribution import exact, percent

D6 = Distribution(dict.fromkeys(range(1, 7), 1))
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@pytest.mark.parametrize("symbol", OPERATORS)
def test_operators_mean_what_they_do_in_the_notation(symbol):
    apply = OPERATORS[symbol]
    assert apply(D6, odds("2d4")) == odds(f"d6 {symbol} 2d4")
    assert apply(D6, 4) == odds(f"d6 {symbol} 4")
    assert apply(Fraction(3, 2), D6) == odds(f"1.5 {symbol} d6")


def test_signs_and_equal_rolls():
    assert abs(-D6) == D6
    assert (D6.equals(D6).chance(True), D6.equals(7).chance(True)) == (Fraction(1, 6), 0)


def test_figures():
    assert (D6.mean, D6.variance, D6.quantile(0.5)) == (Fraction(7, 2), Fraction(35, 12), 3)
    assert D6.deviation == pytest.approx(1.7078, abs=1e-4)
    assert (D6.at_least(5), D6.at_most(5), (D6 / 4).mean) == (Fraction(1, 3), Fraction(5, 6), Fraction(7, 8))


def test_equality_is_of_probabilities_and_is_a_bool():
    assert (Distribution({"hit": 1, "miss": 2}) == Distribution({"miss": 4, "hit": 2, "fumble": 0})) is True
    assert len({D6, odds("d6"), odds("d6ro1")}) == 2


def test_slips_are_caught():
    with pytest.raises(TypeError, match="chance"):
        bool(D6 > 3)
    with pytest.raises(TypeError, match="float"):
        D6 * 0.5


def test_what_is_known_of_an_endless_roll_is_kept():
    exploding = odds("d6!")
    assert exploding.at_least(7) == (exploding > 6).chance(True) == Fraction(1, 6)
    assert (2 * exploding - D6).mean == Fraction(49, 10)
    assert (exploding // 2).mean is None
    assert (exploding > 10**6).unresolved == exploding.unresolved


@pytest.mark.parametrize("text", ["X + 2 >= 15", "1 + 3 * X > 20", "X / 2 - 1 < 4", "D6 < X", "D6 + 6 >= X"])
def test_an_endless_roll_compares_exactly_after_a_shift_or_scale_and_on_either_side(text):
    compared = eval(text, {"X": odds("d6!"), "D6": D6})
    assert compared.unresolved == 0
    assert compared == odds(text.replace("X", "(d6!)"))


def test_an_open_top_is_not_claimed_once_it_is_lost():
    exploding = odds("d6!")
    assert not any(each.open_top for each in (-exploding, exploding * -2, exploding * 0, exploding + D6))


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("5/9", "55.6%"),
        ("1/2000", "0.1%"),
        ("1/2001", "<0.1%"),
        ("0.9996", ">99.9%"),
    ],
)
def test_percent(chance, text):
    assert percent(Fraction(chance)) == text


@given(st.fractions(0, 1), st.integers(0, 3))
def test_only_the_sure_is_shown_as_sure(chance, places):
    shown = percent(chance, places)
    assert (float(shown.strip("<>%")) in (0, 100)) == (chance in (0, 1))


def test_numbers_of_any_length_can_be_written():
    assert exact(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
    assert repr(Distribution({0: 10**5000})).count("0") == 10_001
