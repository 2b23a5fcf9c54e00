import pytest
from support.cli import refusal, run, run_json

from rulewright.systems.timelord.rules.abilities import COMMON


def test_alison_answers_the_questionnaire_in_the_terminal(tmp_path):
    trained = "Dancing, Computing, Electronics, Musicianship (keyboards), Singing"
    answers = ["Alison", "average", "sideways", "Draw", "4", "4", "light", "", "4", "", trained, "", ""]
    answers += ["Independent Spirit", "", "", "Singing 2, Striking Appearance 2"]
    asked = run("timelord questionnaire --out", tmp_path / "me.toml", typed="\n".join(answers) + "\n")
    assert "cannot be “sideways”" in asked.stderr
    sheet = run_json("timelord sheet", tmp_path / "me.toml")
    commons = dict(zip(COMMON, (3, 4, 4, 3, 3, 3, 4, 3), strict=True))
    ones = [
        "Running",
        "Dancing",
        "Computing",
        "Electronics",
        "Musicianship (keyboards)",
        "Independent Spirit",
    ]
    twos = ["Cheat Death", "Singing", "Striking Appearance"]
    expected = commons | dict.fromkeys(ones, 1) | dict.fromkeys(twos, 2)
    assert {each["name"]: each["value"] for each in sheet["abilities"]} == expected
    assert sheet == run_json("timelord sheet alison")
    assert "already there" in refusal("timelord questionnaire --out", tmp_path / "me.toml")


@pytest.mark.parametrize(
    ("referee", "wrestling", "strength", "cheat"), [(5, 2, 5, 0), (3, 1, 4, 1), (2, -2, 2, 2)]
)
def test_arm_wrestling(referee, wrestling, strength, cheat):
    sheet = run_json(f"timelord questionnaire --name Me --referee-strength {referee} --wrestling {wrestling}")
    values = {each["name"]: each["value"] for each in sheet["abilities"]}
    assert (values["Strength"], values.get("Cheat Death", 0)) == (strength, cheat)


def test_quirks_keep_to_their_points():
    assert "take 2 points" in refusal("timelord questionnaire --name Me --quirks 'Con 1, Keen Sight 1'")
