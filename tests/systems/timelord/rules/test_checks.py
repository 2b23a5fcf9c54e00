"""Beat the difference, against the book's own figures."""

from fractions import Fraction

import pytest
from support.cli import run_json


def odds(line):
    return run_json(f"{line} --odds")["outcomes"]


def outcome(line, dice):
    return run_json(f"{line} --dice {dice}")["outcome"]


@pytest.mark.parametrize(
    ("difference", "in_36"), [(-1, 36), (0, 30), (1, 20), (2, 12), (3, 6), (4, 2), (5, 0)]
)
def test_differences(difference, in_36):
    chance = odds(f"timelord test --ability 5 --difficulty {5 + difference}").get("success", "0")
    assert chance == str(Fraction(in_36, 36))


def test_gap_must_be_greater_than_the_difference():
    assert outcome("timelord test --ability 5 --difficulty 6", "3,4") == "failure"
    assert outcome("timelord test --ability 5 --difficulty 6", "2,4") == "success"
    assert outcome("timelord test --ability 5 --difficulty 6 --modifier 1", "2,4") == "failure"


def test_a_certain_test_ignores_dice():
    rolled = run_json("timelord test --ability 7 --difficulty 6 --dice 1,1")
    assert (rolled["outcome"], rolled["dice"]) == ("success", [])
