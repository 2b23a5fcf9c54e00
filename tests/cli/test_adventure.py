"""`rulewright check` on an adventure, and `rulewright adventure`."""

import json
import shutil
from pathlib import Path

import pytest
from support.cli import refusal, run, run_json
from support.docs import ROOT
from support.pictures import plain

from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.registry import find_system
from rulewright.table.adventure_check import check_adventure
from rulewright.table.script import scratch_table


@pytest.fixture
def example(tmp_path, monkeypatch):
    """The example's Markdown, in a copy of its folder called `water`."""
    shutil.copytree(ROOT / "examples/adventures/slack-water", tmp_path / "water")
    monkeypatch.chdir(tmp_path)
    return Path("water/slack-water.md")


def change(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def rules(found):
    return [(each["rule"], each["line"]) for each in found]


def successes(odds):
    return {each["who"]: each["success"] for each in odds["chances"]}


def test_a_file_a_folder_and_a_zip_get_the_same_exact_odds(example):
    report = run_json("check", example)
    assert (
        report == run_json("check water") == run_json("check", shutil.make_archive("a", "zip", ".", "water"))
    )
    assert (report["ok"], report["notes"]) == (True, [])
    assert successes(report["odds"][1]) == {"Edie": "5/9", "Tobias": "1/3"}


def test_pictures_that_are_missing_unused_or_no_pictures_are_warnings(example):
    Path("water/tide-chart.png").write_text("words")
    assert rules(run_json("check water")["notes"]) == [("bad-picture", 38)]
    Path("water/tide-chart.png").rename("water/tide-chat.png")
    notes = run_json("check water")["notes"]
    assert rules(notes) == [("unused-picture", None), ("bad-picture", None), ("missing-picture", 38)]
    assert "Did you mean tide-chat.png?" in notes[-1]["message"]


def test_a_test_may_name_one_of_the_cast_or_be_one_that_no_one_can_make(example):
    change(example, "Test: Control 5", "Test: Digger 1: Control 3")
    change(example, "Test: Knowledge 5", "Test: Knowlege 5")
    report = run_json("check water")
    assert successes(report["odds"][1]) == {"Digger 1": "5/9"}
    assert rules(report["notes"]) == [("no-one-can", 36)]


@pytest.mark.parametrize("command", ["check", "adventure print", "adventure forecast --scene pump"])
def test_a_problem_gives_status_1_and_no_game_gives_2(example, command):
    change(example, "- Cast: Surveyor", "- Csat: Surveyor")
    assert rules(run_json(command, example, status=1)["problems"]) == [("unknown-directive", 34)]
    change(example, "System: timelord", "")
    assert "System:" in refusal(command, example)
    assert not run_json(command, example, "--system", "timelord", status=1)["ok"]


def test_a_sheet_saved_as_markdown_is_still_a_sheet(example):
    example.write_text("# Polly\n## Abilities\nStrength 3, Control 3", encoding="utf-8")
    report = run_json("check", example)
    assert report["ok"]
    assert "scenes" not in report


@pytest.mark.parametrize("game", ["timelord", "tugs", "icon", "tucs"])
def test_a_new_adventure_is_clean_and_its_test_has_odds_for_a_tables_own_party(example, game):
    run("adventure new", game, "--out", "new.md")
    assert run_json("check new.md")["notes"] == []
    system = find_system(game)
    table, name = scratch_table(system), system.sheets.example_names[0]
    table.do(REFEREE_SEAT, {"do": "add", "example": name, "name": "Ours", "role": "party"})
    report = check_adventure(system, run_json("adventure new", game)["text"], [], table.view(REFEREE_SEAT))
    [(who, odds)] = report.odds[0].chances
    assert who.name == "Ours"
    assert 0 < odds.success < 1


def test_the_version_to_print_is_one_file_in_which_text_stays_text(example):
    change(example, "The sea wall", "<script>x</script> &lt;i&gt;")
    change(example, "Gone to look.", "![](https://example.org/a.png) ![](lost.png)")
    assert run_json("adventure print water --out a.html")["left_out"] == ["lost.png"]
    page = Path("a.html").read_text(encoding="utf-8")
    assert page.count("src=") == page.count('src="data:image/png;base64,') == 1
    assert "&lt;script&gt;x&lt;/script&gt; &lt;i&gt;" in page
    assert "I never started them" in page.partition('<section class="printed-handout">')[2]


def test_a_scenes_forecast_is_that_of_a_table_where_it_has_started(example):
    commands = [
        {"do": "start", "system": "timelord"},
        {"do": "adventure", "text": example.read_text(encoding="utf-8")},
        {"do": "scene", "name": "The pump house"},
    ]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, commands)), encoding="utf-8")
    forecast = run_json("adventure forecast water --scene pump --seed 1 --margin 10")
    assert forecast == run_json("forecast a.jsonl --seed 1 --margin 10")
    assert "The pump house" in refusal("adventure forecast water --scene 'The pmup house'")


def test_a_game_with_no_forecasts_says_so_before_all_else(example, no_tactic):
    example.write_text("System: tugs\n## S\n- Cast: No one known", encoding="utf-8")
    assert "TUGS has no forecasts of fights yet." in refusal("adventure forecast", example)


def test_a_side_may_be_one_of_the_games_ready_made_characters(example):
    example.write_text("System: tucs\n## Cave\n- Cast: Orc", encoding="utf-8")
    assert "--scene" in refusal("adventure forecast", example)
    line = "adventure forecast water --scene Cave --margin 25 --side sigrid --against Orc --against Spider"
    assert "Sigrid against Orc and Spider" in run(line).output


@pytest.mark.parametrize(
    ("game", "foe", "numbers"),
    [
        ("timelord", "Drekkar", "Wounds"),
        ("tugs", "Wolf", "Hit Points: "),
        ("icon", "Guard", "Resistance"),
        ("tucs", "Orc", "<b>5</b> of 5"),
    ],
)
def test_all_who_are_cast_are_printed_on_the_games_own_sheet(example, game, foe, numbers):
    sheet = find_system(game).sheets.example(foe)
    text = f"System: {game}\n## S\n- Cast: 2 {foe}, Boss\n## Character: Boss\n```\n{sheet}```"
    example.write_text(text, encoding="utf-8")
    body = run_json("adventure print water")["text"].partition("<body>")[2]
    assert f"2 {foe}," in body
    sheets = body.split('<article class="sheet')[1:]
    assert [numbers in each for each in sheets] == [True, True]
    assert "<pre>" not in body


def test_those_that_ship_are_listed_and_a_copy_can_be_checked(tmp_path):
    listed = {each["name"]: each["system"] for each in run_json("adventure list")}
    assert listed["ninety-candles"] == "timelord"
    assert "Ninety Candles, for TIME LORD" in run("adventure list").stdout
    run("adventure copy 'ninety candles' --out", tmp_path / "mine.md")
    found = run_json("check", tmp_path / "mine.md")
    assert (found["title"], found["problems"], found["notes"]) == ("Ninety Candles", [], [])
    assert "ninety-candles" in refusal("adventure copy ninty-candles")


def test_an_outline_outside_its_picture_is_named_with_its_line(tmp_path):
    (tmp_path / "keep.png").write_bytes(plain(size=(60, 40)))
    file = tmp_path / "keep.md"
    file.write_text("System: tucs\n## Gate\n- Plan: Keep\n## Plan: Keep\n![](keep.png)\nYard: 0,0 61,40\n")
    (note,) = run_json(f"check {file.as_posix()}")["notes"]
    assert (note["rule"], note["line"]) == ("outside-picture", 6)
    assert "Yard is partly outside keep.png" in note["message"]
    assert 'data-area="Yard"' in run_json(f"adventure print {file.as_posix()}")["text"]
