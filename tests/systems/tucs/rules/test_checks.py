"""The attack roll and the saving throw."""

import pytest
from support.cli import run_json


@pytest.mark.parametrize(
    ("flags", "hit"),
    [
        ("--thac0 14 --ac 6", "13/20"),
        ("--thac0 14 --ac 6 --modifier 'from the rear'", "3/4"),
        ("--thac0 14 --ac 6 --modifier 'long range'", "2/5"),
        ("--thac0 14 --ac -2", "1/4"),
        ("--thac0 20 --ac -10", "1/20"),
        ("--thac0 1 --ac 10", "19/20"),
    ],
)
def test_the_chance_to_hit(flags, hit):
    assert run_json(f"tucs attack {flags} --odds")["outcomes"]["hit"] == hit


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [("--dice 14", "saved"), ("--dice 13", "failed"), ("--dice 12 --modifier 2", "saved")],
)
def test_a_save_must_reach_its_number(flags, outcome):
    assert run_json(f"tucs save --save 14 {flags}")["outcome"] == outcome
