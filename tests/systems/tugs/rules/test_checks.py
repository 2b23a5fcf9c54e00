"""The d20 test, plain and resisted."""

from fractions import Fraction

import pytest
from support.cli import run_json


def odds(flags):
    return {name: Fraction(it) for name, it in run_json(f"tugs {flags} --odds")["outcomes"].items()}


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
def test_rolls(flags, dice, expected):
    assert run_json(f"tugs test {flags} --dice {dice}")["outcome"] == expected


def test_odds():
    expected = {
        "critical_success": "1/20",
        "success": "11/20",
        "failure": "19/50",
        "critical_failure": "1/50",
    }
    assert run_json("tugs test --level 12 --odds")["outcomes"] == expected


def test_resistance_blocks_its_share_of_the_successes():
    plain, resisted = odds("test --level 14"), odds("resisted --level 14 --against 9")
    assert resisted["blocked"] == Fraction(14, 20) * Fraction(9, 20)
    assert resisted["critical_success"] == plain["critical_success"] * Fraction(11, 20)
    assert resisted["critical_failure"] == plain["critical_failure"]


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [
        ("--dice 15", "failure"),
        ("--dice 3,9", "blocked"),
        ("--dice 3,10", "critical_success"),
        ("--dice 14,5 --against-modifier hard", "success"),
        ("--dice 14,1 --against-modifier extreme", "blocked"),
        ("--dice 14,1 --against-modifier extreme --against-unfamiliar", "success"),
    ],
)
def test_resisted_rolls(flags, outcome):
    assert run_json(f"tugs resisted --level 14 --against 9 {flags}")["outcome"] == outcome
