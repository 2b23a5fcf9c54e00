import json
from pathlib import Path

import pytest
from support.cli import refusal, run, run_json

AMBUSH = Path(__file__).parents[2] / "examples/tucs/ambush.jsonl"


def test_it_is_labelled_as_a_simulation_with_its_seed_and_tactic():
    shown = run("forecast --margin 20 --seed 7", AMBUSH).stdout
    for part in ("A simulation, with 95% intervals: 25 fights from seed 7.", "The party wins", "Tactic: "):
        assert part in shown


def test_json_gives_decimals_and_never_passes_for_exact():
    found = run_json("forecast --margin 20 --side bolog --against Spider --ruling spell-expense=0", AMBUSH)
    assert (found["exact"], found["changed_rulings"]) == (False, ["Spell expense 0"])
    assert [each["who"] for each in found["falls"]] == ["Bolog", "Spider"]
    assert sum(float(each["estimate"]) for each in found["outcomes"].values()) == pytest.approx(1)


def test_the_seed_that_it_picks_repeats_the_scripts_rolls_too(tmp_path):
    file = tmp_path / "fight.jsonl"
    wounds = {"do": "damage", "who": ["Gnoll 1", "Gnoll 2", "Spider"], "points": "1d17"}
    file.write_text(AMBUSH.read_text() + json.dumps(wounds))
    first = run_json("forecast --margin 25", file)
    assert run_json("forecast --margin 25 --seed", first["seed"], file) == first


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--side Blog", "Did you mean Bolog"),
        ("--margin 0", "from 1 to 25"),
        ("--ruling spell-expens=1", "Did you mean spell-expense"),
    ],
)
def test_a_bad_option_is_refused(flags, message):
    assert message in refusal(f"forecast {flags}", AMBUSH)
