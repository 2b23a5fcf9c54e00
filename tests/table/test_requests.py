"""`/test`, and the request that it becomes with no difficulty."""

import pytest

from rulewright import InputError, NotAllowed
from rulewright.testing import Evening


@pytest.fixture
def table():
    evening = Evening("timelord")
    ann = evening.join("Ann")
    evening.referee("add", example="Tegan", role="party")
    ann("claim", who="Tegan")
    return evening.referee, ann, evening.join("Bob")


def outcome(sitter):
    return [line["outcome"] for line in sitter.events[-1]["lines"] if "outcome" in line]


@pytest.mark.parametrize(
    "line",
    ["/test TARDIS 6", "/t tardis vs 6 # home", "/test Tegan: TARDIS, difficulty 6", "/TEST  TARDIS at 6"],
)
@pytest.mark.parametrize(("dice", "ending"), [([3, 1], "success"), ([2, 1], "failure")])
def test_a_test_with_a_difficulty_is_rolled(table, line, dice, ending):
    _, ann, _ = table
    assert ann.odds("say", text=line)["Tegan"]["success"] == "5/9"
    ann("say", text=line, dice=dice)
    assert outcome(ann) == [ending]


def test_with_none_the_referee_is_asked_and_the_player_then_rolls(table):
    referee, ann, bob = table
    ann("say", text="/test First Aid # the bleeding")
    [request] = referee.state["requests"]
    assert (request["who"], request["using"], request["reason"]) == ("Tegan", "First Aid", "the bleeding")
    assert bob.state["requests"] == []
    with pytest.raises(NotAllowed):
        ann("set-difficulty", difficulty=0)
    referee.move("Set the difficulty of First Aid", "Tegan", difficulty=9, secret=True)
    [prompt] = ann.state["prompts"]
    assert (prompt["secret"], "difficulty" in prompt["given"], ann.state["requests"]) == (True, False, [])
    ann.move("Roll: the bleeding (First Aid)", "Tegan", dice=[1, 1])
    assert outcome(ann) == ["failure"]


def test_a_second_tap_asks_once_and_a_request_can_be_withdrawn(table):
    referee, ann, bob = table
    ann("say", text="/test TARDIS")
    with pytest.raises(InputError, match="yet to answer"):
        ann("say", text="/test tardis")
    with pytest.raises(InputError, match="not waiting"):
        bob("drop-request")
    ann("drop-request")
    assert referee.state["requests"] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [("/test", "Write it as"), ("/test TARDSI 6", "TARDIS"), ("/test TARDIS hard", "Difficulty must be")],
)
def test_a_bad_line_names_its_cause_and_changes_nothing(table, line, cause):
    referee, ann, _ = table
    before = referee.events
    with pytest.raises(InputError, match=cause):
        ann("say", text=line)
    assert referee.events == before


@pytest.mark.parametrize(("game", "example"), [("tugs", "Aldith"), ("icon", "Okoro"), ("tucs", "Bolog")])
def test_every_game_takes_it(game, example):
    referee = Evening(game).referee
    referee("add", example=example, name="Ada", role="party")
    test = referee.table.system.tests[0]
    ability = next(iter(test.traits(referee.view.subject(referee.view.character("Ada")))))
    referee("say", text=f"/test Ada: {ability} 4 # to see")
    assert any(line["kind"] == "dice" for line in referee.events[-1]["lines"])
