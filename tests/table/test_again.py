"""What saves the referee taps: repeated and suggested moves, entrances, and tests kept for later."""

import pytest

from rulewright import InputError, NotAllowed
from rulewright.table import again
from rulewright.table.offers import offered
from rulewright.table.prepared import PREPARED

GUARDS = ("Guard 1", "Guard 2", "Guard 3")


@pytest.fixture
def jo(evening, referee):
    player = evening.join("Jo")
    for name in ("Jamie", "Tegan"):
        referee("add", example=name, role="party")
    referee("add", name="Guard", example="Patrolman", role="seen", count=3)
    player("claim", who="Jamie")
    return player


def suggested(sitter, name):
    who = sitter.view.character(name)
    move = again.suggestion(sitter.view, who, offered(sitter.view, who))
    return move and move.fields.get("target") and move.fields["target"].name, move and move.label


def test_foes_are_spread_over_the_party_until_they_have_a_move_to_repeat(referee, jo):
    assert [suggested(referee, name)[0] for name in GUARDS] == ["Jamie", "Tegan", "Jamie"]
    referee("declare", who=["Guard 1", "Guard 3"], target="tegan", weapon="revolver", range=2)
    referee.move("Dodge", "Guard 2")
    assert [suggested(referee, name)[0] for name in GUARDS] == ["Tegan", None, "Tegan"]
    assert suggested(referee, "Guard 2")[1] == "Dodge"


def test_a_move_that_is_no_longer_offered_is_not_suggested(referee, jo):
    referee("declare", who="Guard 1", target="Tegan", weapon="revolver")
    referee("fate", who="Tegan", state="dead")
    assert suggested(referee, "Guard 1")[0] == "Jamie"


def test_a_command_that_is_no_move_leaves_none_to_repeat(jo):
    jo("declare", who="Jamie", target="Guard 2", weapon="dirk")
    assert suggested(jo, "Jamie")[0] == "Guard 2"
    jo("declare", who="Jamie", target="Tegan", weapon="dirk")
    assert suggested(jo, "Jamie") == (None, None)


def test_a_foes_last_move_is_the_referees_secret(referee, jo):
    before = jo.view.state
    referee.move("Dodge", "Guard 2")
    assert jo.view.state == before


def test_several_moves_are_one_action(referee, jo):
    told = len(referee.events)
    referee("make-moves", moves={name: suggested(referee, name)[1] for name in GUARDS})
    assert (len(referee.events), len(referee.last)) == (told + 1, 3)
    referee("undo")
    with pytest.raises(InputError, match="No one has declared"):
        referee("resolve")


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ({"Jamie": "Dodge", "Guard 1": "Dodge"}, NotAllowed),
        ({"Jamie": "Fly"}, InputError),
        ({"Jamie": ["Dodge"]}, InputError),
        (["Dodge"], InputError),
        ({}, InputError),
    ],
)
def test_one_move_that_cannot_be_made_refuses_them_all(jo, moves, error):
    before = jo.view
    with pytest.raises(error):
        jo("make-moves", moves=moves)
    assert jo.view is before


def test_the_hidden_enter_together(referee, jo):
    referee("add", name="Wolf", count=2)
    referee("enter", who=["Wolf 1", "Wolf 2", "Guard 1"])
    assert jo.last == ["Wolf 1 and Wolf 2 enter."]
    assert [it["role"] for it in jo.state["characters"] if "Wolf" in it["name"]] == ["seen", "seen"]
    with pytest.raises(InputError, match="in view already"):
        referee("enter", who="Wolf 1")


def test_a_kept_test_is_secret_until_it_is_asked_of_those_who_are_left(referee, jo):
    before = jo.story
    referee("prepare", who=["Jamie", "Tegan"], using="Control", difficulty=6, reason="The ledge")
    assert (jo.story, jo.view.state.all(PREPARED)) == (before, {})
    referee("remove", who="Tegan")
    [(key, kept)] = referee.view.state.all(PREPARED).items()
    referee.table.do(referee.seat, kept.command(referee.view))
    [prompt] = jo.state["prompts"]
    assert (prompt["who"], prompt["reason"], prompt["given"]["difficulty"]) == ("Jamie", "The ledge", 6)
    referee("drop-prepared", prepared=key)
    assert referee.view.state.all(PREPARED) == {}


def test_a_test_is_kept_only_if_it_could_be_asked(referee, jo):
    with pytest.raises(InputError, match="difficulty"):
        referee("prepare", who="Jamie", using="Control")
    with pytest.raises(InputError, match="who is to roll"):
        referee("prepare", ability=3, difficulty=5)


def test_a_request_may_roll_as_soon_as_it_is_answered(referee, jo):
    jo("request", who="Jamie", using="Control", roll=True)
    referee("set-difficulty", difficulty=6, dice=[1, 6])
    assert jo.events[-1]["lines"][-1]["outcome"] == "success"
    assert (jo.state["requests"], jo.state["prompts"]) == ([], [])
