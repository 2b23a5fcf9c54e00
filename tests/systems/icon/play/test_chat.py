"""Whole scenes played from the chat line alone."""

import pytest

from rulewright.errors import InputError


def post(sitter, text, *dice):
    sitter("say", text=text, dice=list(dice))


@pytest.mark.parametrize(
    "line",
    [
        "/combine Power 12 with Okoro and Guard # Lift it",
        "/COMBINE garvey: engineering (power) vs difficult (12), with okoro, guard,#Lift it",
    ],
)
def test_a_combined_test(crew, line):
    post(crew.ann, line)
    assert crew.bo.last == ["Lift it: Garvey, Okoro and Guard to roll.", "Difficulty 12"]
    post(crew.bo, "/throw dark", 2, 6, 1, 1)
    post(crew.bo, "/c 1")
    post(crew.referee, "/throw Guard: Fitness", 6, 4)
    post(crew.ann, "/throw", 2, 2, 2)
    post(crew.ann, "/c 0")
    assert "The best result is 11, and 1 helper reached 10: 12." in crew.ann.last
    assert crew.outcome == "success"


@pytest.mark.parametrize("terms", ["20 in 2 tries", "20 x2", "20, in 2", "20×2"])
def test_an_extended_test(crew, terms):
    post(crew.ann, f"/extend Sensors {terms}")
    for dice, outcome in (((6, 2, 2), "under_way"), ((2, 6, 2), "success")):
        post(crew.ann, "/throw", *dice)
        post(crew.ann, "/c 0")
        assert crew.outcome == outcome


@pytest.mark.parametrize("line", ["Power 17 secret with Okoro", "Power 17 with Okoro secret"])
def test_a_teams_difficulty_may_be_secret(crew, line):
    post(crew.referee, f"/combine Garvey: {line}")
    assert [any("17" in text for text in it.story) for it in (crew.referee, crew.ann)] == [True, False]


def test_a_round_of_combat(crew):
    post(crew.referee, "/rounds")
    post(crew.ann, "/declare Pistol", 4, 2, 2, 2)
    post(crew.referee, "/init Guard: Rifle", 2, 2)
    post(crew.ann, "/act shouts: get down, immediate")
    assert crew.bo.last == ["Garvey, at once: shouts: get down"]
    post(crew.ann, "/attack Guard", 5, 2, 2)
    post(crew.ann, "/throw", 2, 2)
    post(crew.referee, "/act guard: surrenders")
    assert [it["taken"] for it in crew.ann.state["order"]] == [1, 1]
    assert crew.wounds("Guard") == "stunned"
    post(crew.referee, "/rounds Next")
    assert crew.ann.state["round"] == 2
    post(crew.referee, "/rounds end")
    post(crew.bo, "/heal Guard with First Aid", 6, 6, 1, 1)
    assert (crew.ann.state["round"], crew.wounds("Guard")) == (None, "healthy")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/combine Power with Okoro", "the skill and then the difficulty"),
        ("/combine Power 12 with Okorro", "Did you mean Okoro"),
        ("/combine Power 12", "two characters or more"),
        ("/extend Power 30", "the total and the tries"),
        ("/throw", "No roll of yours is waiting for dice"),
        ("/rounds now", "Write /rounds alone"),
        ("/rounds end", "referee"),
        ("/act", "Write it as /act"),
        ("/act Garvey:", "Write it as /act"),
        ("/heal", "Write it as /heal"),
    ],
)
def test_a_slip_is_told_to_its_sender_alone(crew, line, message):
    before = crew.referee.events
    with pytest.raises(InputError, match=message):
        post(crew.ann, line)
    assert crew.referee.events == before
