"""Handouts, and who has which."""

import pytest
from support.adventures import TOWER, add_picture

from rulewright.errors import InputError
from rulewright.table import handouts, pictures, transcript
from rulewright.table.adventure import text_of

LOG = {"name": "Signal log", "text": "Landfall at **dawn**. ![](log.png)"}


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
