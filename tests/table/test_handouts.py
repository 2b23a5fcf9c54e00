"""Handouts, and who has which."""

from contextlib import suppress

import pytest
from support.adventures import TOWER, add_picture

from rulewright.errors import InputError
from rulewright.table import handouts, pictures, transcript
from rulewright.table.adventure import text_of

LOG = {"name": "Signal log", "text": "Landfall at **dawn**. ![](picture-1)"}


@pytest.fixture(autouse=True)
def loaded(referee):
    referee("adventure", text=TOWER)


def test_showing_again_or_to_more_doubles_nothing(referee, ann, bob):
    referee("show", handout="signal log", to=["Ann"])
    assert (ann.state["handouts"], bob.state["handouts"]) == ([LOG], [])
    heard = ann.events
    referee("say", text="/show Signal log to Tegan and Bob")
    assert (ann.events, ann.state["handouts"], bob.state["handouts"]) == (heard, [LOG], [LOG])
    assert [handouts.shown(it.view)[0].to for it in (referee, ann)] == [("Ann", "Bob"), ()]
    assert "Ann" not in str(bob.last)


def test_one_shown_to_all_reaches_latecomers_and_outlives_the_file(evening, referee, ann):
    referee("show", handout="Signal log", to="Ann")
    for _ in range(2):
        referee("show", handout="Signal log")
    assert referee.last == ["Everyone already has Signal log."]
    referee("adventure", text="# Another\n## One\n")
    assert ann.state["handouts"] == evening.join("Cy").state["handouts"] == [LOG]
    assert "Landfall at dawn." in "".join(transcript.as_text(evening.table, ann.seat))


def test_a_changed_handout_reaches_only_those_shown_it_again(referee, ann, bob):
    referee("show", handout="Signal log")
    referee("adventure", text=TOWER.replace("dawn", "dusk"))
    referee("show", handout="Signal log", to="Ann")
    assert [["dusk" in it["text"] for it in each.state["handouts"]] for each in (ann, bob)] == [
        [True],
        [False],
    ]


def test_a_late_picture_reaches_its_holders_and_goes_when_it_is_taken_back(evening, referee, ann, bob):
    referee("show", handout="Signal log", to="Ann")
    add_picture(evening, "log")
    assert [picture.id for picture in handouts.shown(ann.view)[0].pictures] == ["log"]
    assert [pictures.may_fetch(each.view, "log") for each in (ann, bob)] == [True, False]
    referee("take-back", handout="Signal log")
    assert (ann.state["handouts"], pictures.may_fetch(ann.view, "log")) == ([], False)
    assert "Signal" not in str(bob.events)
    referee("undo")
    assert ann.state["handouts"] == [LOG]


@pytest.mark.parametrize(
    "written",
    [
        "![A](traitor.png)",
        "![[art/traitor.png|A]]",
        '![A](<the traitor (1).png> "traitor")',
        "![A](traitor(1).png)",
    ],
)
def test_a_pictures_name_is_not_sent(referee, ann, written):
    referee("adventure", text=f"# T\n## One\n> {written}\n## Handout: Face\n{written}\n")
    referee("show", handout="Face")
    referee("read-aloud", scene="One")
    assert ann.state["handouts"][0]["text"] == ann.events[-1]["lines"][0]["aloud"] == "![A](picture-1)"
    assert "traitor" not in str([ann.events, list(ann.view.state)])


def test_a_copy_is_shown_to_another_after_the_file_has_lost_it(evening, referee, ann, bob):
    add_picture(evening, "log")
    referee("show", handout="Signal log", to="Ann")
    referee("adventure", text="# Another\n## One\n")
    referee("show", handout="signal", to="Bob")
    assert handouts.shown(bob.view) == handouts.shown(ann.view)
    assert pictures.may_fetch(bob.view, "log")


@pytest.mark.parametrize("ending", ["```\ncode", "<!-- a remark", "%% a remark"])
def test_a_section_is_never_lost_in_something_left_open(referee, ending):
    with suppress(InputError):
        referee("adventure", text=f"{TOWER}\n## Last\n{ending}")
    referee("new-handout", name="Map", text="North.", show=True)
    assert referee.state["handouts"] == [{"name": "Map", "text": "North."}]


def test_one_made_on_the_spot_joins_the_text(referee, ann):
    referee("new-handout", name="Letter to Ann", text="Come at once.")
    referee("say", text="/show Letter to Ann")
    referee("new-handout", name="Map", picture="map.png", show=True)
    assert [each["name"] for each in ann.state["handouts"]] == ["Map", "Letter to Ann"]
    assert "Come at once." in text_of(referee.view)
    with pytest.raises(InputError, match="already a handout"):
        referee("new-handout", name="map", text="Again.")


@pytest.mark.parametrize("to", ["Nobody", ["Ann", 3], {"Ann": 1}, ",", ["referee"]])
def test_a_wrong_name_shows_it_to_no_one(referee, ann, to):
    with pytest.raises(InputError):
        referee("show", handout="Signal log", to=to)
    assert ann.state["handouts"] == []
