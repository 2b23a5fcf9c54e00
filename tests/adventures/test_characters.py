"""A character is named by its heading in every game, and its sheet's problems have the adventure's lines."""

import re
from dataclasses import replace

import pytest
from support import readers
from support.docs import ROOT

from rulewright.adventures.characters import read_sheet
from rulewright.adventures.reading import parse, read_adventure
from rulewright.kit import Origin, Rulings
from rulewright.kit.registry import find_system

ORIGIN = Origin(Rulings())


@pytest.fixture(params=["timelord", "tugs", "icon", "tucs", "lantern"])
def system(request, monkeypatch):
    if request.param != "lantern":
        return find_system(request.param)
    [package] = (ROOT / "examples/lantern").glob("**/*lantern/__init__.py")
    monkeypatch.syspath_prepend(package.parent.parent)
    return __import__(package.parent.name).SYSTEM


def sheet_of(system, text):
    [character] = parse(f"## Character: Guard 2\n```\n{text}\n```", system).characters
    sheet, findings = read_sheet(character, system, ORIGIN)
    assert findings.problems == []
    return sheet


@pytest.mark.parametrize("dropped", [(), ("name",), ("name", "system")])
def test_the_heading_names_a_toml_sheet(system, dropped):
    text = system.sheets.example(system.sheets.example_names[0])
    expected = replace(system.sheets.read(text, ORIGIN)[0], name="Guard 2")
    for key in dropped:
        text = re.sub(rf"(?m)^{key} = .*\n", "", text, count=1)
    assert sheet_of(system, text) == expected


@pytest.mark.parametrize(
    ("game", "block"),
    [
        ("timelord", "Strength 4, Control 3"),
        ("tucs", "AC 6, hp 5, THAC0 19, sword 1d8"),
        ("icon", "Fitness 2, Coordination 2, Intellect 2, Presence 2, Psi 0"),
    ],
)
def test_the_heading_names_a_stat_block(game, block):
    system = find_system(game)
    assert sheet_of(system, block) == sheet_of(system, f"Another\n{block}")
    assert sheet_of(system, block).name == "Guard 2"


def problems(game, section, origin=None):
    found = read_adventure(f"# Title\n## Character: Ada\n{section}", find_system(game), origin)[1].problems
    return [(each.rule, each.line) for each in found]


def test_a_sheets_problem_has_its_line_in_the_adventure():
    toml = "Notes.\n```toml\n[abilities]\nStrength = 4\nControl = 99\n```"
    assert [line for _, line in problems("timelord", toml)] == [7]
    assert [line for _, line in problems("timelord", "```\nStrength 4\nControl 99\n```")] == [5]


def test_a_sheet_with_no_fence_is_not_taken_for_notes():
    assert problems("timelord", "Strength 4, Control 3") == [("unfenced-sheet", 2)]


def test_a_sheet_cannot_name_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(readers.shipped_file("tugs", "starter.toml"), encoding="utf-8")
    sheet = '```\nsetting = "mine.toml"\n```'
    assert problems("tugs", sheet, Origin(Rulings(), tmp_path)) == [("bad-sheet", 2)]


def test_the_first_picture_is_the_portrait():
    [ada] = parse("## Character: Ada (Party)\n![[art/Ada 1.jpg|90]]\n\nShe lies.", None).characters
    assert (ada.name, ada.party, ada.portrait, ada.notes) == ("Ada", True, "Ada 1.jpg", "She lies.")


@pytest.mark.parametrize(("role", "notes"), [("(party)", "Brave."), ("", "Brave.\n\n> A spy.")])
def test_a_player_is_not_given_the_referees_callout_about_their_character(role, notes):
    [ada] = parse(f"## Character: Ada {role}\nBrave.\n\n> [!secret] A spy.", None).characters
    assert ada.notes == notes
