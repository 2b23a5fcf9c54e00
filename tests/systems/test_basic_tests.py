"""Each game's basic test, against its book's own figures."""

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
def test_timelord_differences(difference, in_36):
    chance = odds(f"timelord test --ability 5 --difficulty {5 + difference}").get("success", "0")
    assert chance == str(Fraction(in_36, 36))


def test_timelord_gap_must_be_greater_than_the_difference():
    assert outcome("timelord test --ability 5 --difficulty 6", "3,4") == "failure"
    assert outcome("timelord test --ability 5 --difficulty 6", "2,4") == "success"
    assert outcome("timelord test --ability 5 --difficulty 6 --modifier 1", "2,4") == "failure"


def test_a_certain_test_ignores_dice():
    rolled = run_json("timelord test --ability 7 --difficulty 6 --dice 1,1")
    assert (rolled["outcome"], rolled["dice"]) == ("success", [])


@pytest.mark.parametrize(
    ("flags", "dice", "expected"),
    [
        ("--level 12 --modifier hard", "18", "critical_failure"),
        ("--level 12 --modifier -5", "17", "failure"),
        ("--level 12 --modifier hard", "7", "success"),
        ("--level 12", "1", "critical_success"),
        ("--level 12", "2", "success"),
        ("--level 2 --modifier Very_Hard", "1", "success"),
        ("--level 0 --modifier extreme", "1", "success"),
        ("--level 0 --unfamiliar", "1", "failure"),
        ("--level 0 --modifier extreme --unfamiliar", "1", "critical_failure"),
        ("--level 30 --unfamiliar", "20", "critical_failure"),
        ("--level 9", "20", "critical_failure"),
        ("--level 10", "20,10", "failure"),
        ("--level 10", "20,11", "critical_failure"),
        ("--level 25", "20,20", "critical_failure"),
        ("--level 0 --modifier 'very easy'", "20", "success"),
        ("--level 50 --modifier -25", "1", "failure"),
    ],
)
def test_tugs_rolls(flags, dice, expected):
    assert outcome(f"tugs test {flags}", dice) == expected


def test_tugs_odds():
    expected = {
        "critical_success": "1/20",
        "success": "11/20",
        "failure": "19/50",
        "critical_failure": "1/50",
    }
    assert odds("tugs test --level 12") == expected


@pytest.mark.parametrize(
    ("flags", "hit"),
    [
        ("--thac0 14 --ac 6", "13/20"),
        ("--thac0 14 --ac 6 --modifier 'from the rear'", "3/4"),
        ("--thac0 20 --ac -10", "1/20"),
        ("--thac0 1 --ac 10", "19/20"),
    ],
)
def test_tucs_attack(flags, hit):
    assert odds(f"tucs attack {flags}")["hit"] == hit
