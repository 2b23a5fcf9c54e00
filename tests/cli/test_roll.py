import pytest
from support.cli import refusal, run, run_json


def test_a_roll_is_one_line():
    assert run("roll 4d6k3 + 2 --dice 6,3,5,1").stdout == "4d6kh3 (6, 3, 5, 1 dropped) + 2 = 16\n"


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("d6/2 --dice 3", "3/2"),
        ("d6/2 --dice 4", 2),
        ("-2d6kh1 --dice 2,5", -5),
        ("--dice -1,1,1 3dF", 1),
        ("--dice 4 -d6", -4),
        ("d6+cheat_death --set 'Cheat Death=-2' --dice 6", 4),
    ],
)
def test_json_total(line, total):
    assert run_json(f"roll {line}")["total"] == total


def test_a_seed_repeats_and_its_faces_replay():
    first = run_json("roll 20d6! --seed 4")
    assert first == run_json("roll 20d6! --seed 4") != run_json("roll 20d6! --seed 5")
    assert first == run_json("roll 20d6! --dice", ",".join(map(str, first["faces"])))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4d6r1", "Try: 4d6ro1"),
        ("2d6 --dice 1", "Too few dice"),
        ("2d6 --dice 1,2,3", "Too many dice"),
        ("5 --dice 1", "Too many dice"),
        ("d6 --set Luck", "Strength=3"),
        ("d6 --sed 1", "--seed"),
        ("'timelord.test(1)'", "timelord.test(ability, difficulty)"),
    ],
)
def test_refusals(line, message):
    assert message in refusal(f"roll {line}")


def test_help_has_an_example():
    assert "rulewright roll 4d6kh3" in run("roll -h").stdout
