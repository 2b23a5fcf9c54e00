"""Nothing is lost to a stale save, a second opening or the wrong file."""

from dataclasses import replace

import pytest

from rulewright import InputError
from rulewright.kit import Clash
from rulewright.systems.tugs.play.builder import BUILDS, _caught_up, before_opening
from rulewright.systems.tugs.play.editor import draft_of


@pytest.fixture(autouse=True)
def _marches(referee, ann, world, ines):
    referee("setting", text=world)
    ann("add", sheet=ines.but('"Ambidexterity"', ""))


def sheet(sitter):
    return sitter.state["characters"][0]["sheet"]


def test_a_rebuild_keeps_a_gift_that_was_given_meanwhile(referee, ann, ines):
    ann("build-open", who="Ines")
    ann("build-skill", skill="Botany")
    referee("sheet", who="Ines", sheet=ines)
    ann("build-skill", skill="Botany")
    ann("build-back")
    ann("build-finish")
    assert (sheet(ann)["gifts"], sheet(ann)["skills"]["Botany"]) == (["Ambidexterity"], 9)


def test_a_gift_given_meanwhile_can_be_given_up_or_undone(referee, ann, ines):
    ann("build-open", who="Ines")
    referee("sheet", who="Ines", sheet=ines)
    ann("build-skill", skill="Botany")
    referee("undo")
    assert not ann.state["build"]["sheet"].get("gifts")
    referee("redo")
    ann("build-gift", name="Ambidexterity")
    assert not ann.state["build"]["sheet"].get("gifts")


def test_where_both_change_one_skill_the_rebuilds_own_level_is_a_step_back(referee, ann, ines):
    ann("build-open", who="Ines")
    ann("build-skill", skill="Botany", level=9)
    referee("sheet", who="Ines", sheet=ines.but("Botany = 8", "Botany = 11"))
    assert ann.state["build"]["levels"]["Botany"] == 11
    ann("build-back")
    assert ann.state["build"]["levels"]["Botany"] == 9


def test_a_rebuild_keeps_both_backgrounds(referee, ann, ines):
    ann("build-open", who="Ines")
    ann("build-name", background="She swims.")
    referee("sheet", who="Ines", sheet='background = "She is wanted."\n' + ines)
    ann("build-finish")
    assert sheet(ann)["background"] == "She is wanted.\nShe swims."


def test_a_rebuild_stored_with_no_base_is_merged_too(ann):
    ann("build-open", who="Ines")
    ann("build-skill", skill="Botany")
    build = ann.view.state.get(BUILDS, ann.view.seat.id)
    merged = _caught_up(replace(build, base=None), replace(build.base, gifts=("Ambidexterity",))).steps[-1]
    assert (merged.gifts, merged.skills["Botany"]) == (("Ambidexterity",), 9)


@pytest.mark.parametrize(("resume", "level"), [(True, 9), (False, 8)])
def test_opening_a_second_time_goes_on_if_it_is_asked_to(ann, resume, level):
    ann("build-open", who="Ines")
    ann("build-skill", skill="Botany")
    ann("build-open", who="Ines", resume=resume)
    assert ann.state["build"]["levels"]["Botany"] == level


def test_opening_another_character_asks_first_only_if_work_would_be_lost(referee):
    referee("add", name="Guard")
    ines, guard = referee.view.characters
    referee.move("Build a sheet, under More", "Guard")
    assert before_opening(referee.view, ines) == ""
    referee("build-skill", skill="Swim")
    assert "Guard" in before_opening(referee.view, ines)
    assert before_opening(referee.view, guard) == ""


@pytest.mark.parametrize("do", ["setting-draft", "setting"])
def test_a_draft_on_two_devices_is_merged_or_refused(referee, world, do):
    stale = {"edited-from": world}
    referee("setting-draft", text=world.but("Limp = 2", "Limp = 3"), **stale)
    referee(do, text=world.but('"Marches"', '"Fens"'), **stale)
    both = world.but("Limp = 2", "Limp = 3", '"Marches"', '"Fens"').rstrip()
    assert draft_of(referee.view).text == both
    with pytest.raises(InputError, match=str(Clash())) as refused:
        referee(do, text=world.but("Limp = 2", "Limp = 4"), **stale)
    assert refused.value.details["theirs"] == draft_of(referee.view).text == both


def test_opening_a_file_refuses_a_spreadsheet_and_can_be_taken_back(referee, world):
    with pytest.raises(InputError, match="not a setting"):
        referee("setting-open", text="name,attribute\nSwim,Strength")
    referee("setting-open", text=world.but('"Marches"', '"Fens"'))
    assert "Fens" in draft_of(referee.view).text
    referee("setting-revert")
    assert draft_of(referee.view).text == world.rstrip()


@pytest.mark.parametrize(
    ("damage", "fields", "expected"),
    [
        (4, {"most": 20, "keep": True}, (5, 20)),
        (4, {"most": 3, "keep": True}, (3, 3)),
        (9, {"most": 20, "keep": True}, (0, 20)),
        (0, {"most": 20, "keep": True}, (20, 20)),
        (4, {"left": 2, "keep": True}, (2, 9)),
        (4, {"most": 20}, (20, 20)),
    ],
)
def test_a_new_most_heals_nothing_if_it_is_asked_not_to(referee, damage, fields, expected):
    referee("damage", who="Ines", amount=damage)
    referee("hit-points", who="Ines", **fields)
    assert tuple(referee.state["numbers"]["Ines"]["hit_points"].values()) == expected
