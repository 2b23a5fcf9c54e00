import pytest
from support.cli import run_json


@pytest.mark.parametrize(
    ("flags", "outcomes"),
    [
        ("--ability 6 --size 2 --wounds 4 --strength 2 --armour 5", {"down": "5/9", "deflected": "4/9"}),
        ("--ability 4 --size 3 --wounds 6 --strength 3 --range 1", {"down": "5/6", "miss": "1/6"}),
        (
            "--ability 4 --size 3 --wounds 6 --strength 3 --range 1 --dodge 4",
            {"down": "1/18", "miss": "17/18"},
        ),
        ("--ability 6 --size 2 --wounds fist --strength 3", {"down": "5/9", "hurt": "4/9"}),
        ("--ability 6 --size 2 --wounds 3 --strength 3 --ruling felling=never", {"hurt": "1"}),
    ],
)
def test_attack_odds(flags, outcomes):
    assert run_json(f"timelord attack {flags} --odds")["outcomes"] == outcomes
