"""Pools, equipment, and the modifiers of gifts and drawbacks."""

import pytest

from rulewright import InputError
from rulewright.systems.tugs import SYSTEM
from rulewright.testing import Evening


@pytest.fixture(autouse=True)
def _cast(referee, ann):
    referee("setting", template="Thornmarch")
    ann("add", example="Aldith")


@pytest.fixture
def witch(ann):
    ann("build-archetype", archetype="Witch")
    ann("build-quick")
    ann("build-finish", name="Mab")
    return lambda: ann.state["numbers"]["Mab"]


def success(sitter, do, **fields):
    return next(iter(sitter.odds(do, **fields).values()))["success"]


def carried(sitter, name):
    sheet = next(who["sheet"] for who in sitter.state["characters"] if who["name"] == name)
    return sheet["equipment"], sheet["wearing"]


def test_a_drawback_modifies_its_tests_by_every_route(referee, ann):
    referee(
        "add", name="Lame", role="open", sheet=SYSTEM.sheets.example("Aldith").replace("Oathbound", "Limp")
    )
    for do in ("use", "test"):
        assert success(referee, do, who="Lame", using="Dodge") == "7/20"
        assert success(referee, do, who="Lame", using="Dodge", modifier="easy") == "3/5"
    assert success(ann, "use", who="Aldith", using="Ride", against="Lame", resisting="Dodge") == "39/80"
    referee("ask", who="Lame", using="Dodge")
    assert referee.moves("Lame")[0]["odds"][0]["success"] == "7/20"


def test_a_spell_spends_power_and_is_hard_with_none(referee, ann, witch):
    most, level = witch()["pools"]["Power"]["most"], witch()["familiar"]["Warding"]
    ann("use", who="Mab", using="Warding")
    ann("test", who="Mab", using="Warding")
    ann("attack", who="Mab", target="Aldith", weapon="fire", dice=[19])
    ann("use", who="Mab", using="Dodge")
    assert witch()["pools"]["Power"]["left"] == most - 3
    referee("undo")
    assert witch()["pools"]["Power"]["left"] == most - 2
    ann.check_odds("spend", who="Mab", pool="power", amount="d6")
    ann("say", text="/spend Mab: 99 power")
    ann("use", who="Mab", using="Warding", dice=[level - 4])
    assert [line["outcome"] for line in ann.events[-1]["lines"] if "outcome" in line] == ["failure"]
    ann("say", text="/recover Mab: Power")
    assert witch()["pools"]["Power"]["left"] == 1
    referee.move("Let the party rest")
    assert witch()["pools"]["Power"]["left"] == most


def test_a_pool_that_names_no_test_modifies_all_and_a_rest_gives_what_it_says():
    referee = Evening("tugs").referee
    referee("add", example="Odo", role="party")
    assert success(referee, "use", who="Odo", using="Free fall") == "19/20"
    referee("spend", who="Odo", pool="Sanity", amount=20)
    assert success(referee, "use", who="Odo", using="Free fall") == "7/10"
    referee("rest")
    assert referee.state["numbers"]["Odo"]["pools"]["Sanity"] == {"left": 1, "most": 20}
    referee("add", example="Odo", name="Rival")
    referee("attack", who="Rival", target="Odo", defence="none", dice=[9, 4])
    assert referee.state["numbers"]["Odo"]["hit_points"] == {"left": 5, "most": 9}


def test_items_pass_with_their_figures_and_armour_comes_off(referee, ann):
    referee("add", name="Squire", role="seen")
    ann("hand-over", who="Aldith", item="mail", to="Squire")
    ann("say", text="/give sword to Squire")
    assert (carried(ann, "Aldith"), carried(referee, "Squire")) == ((["Shield"], ""), (["Mail", "Sword"], ""))
    referee.move("Put on Mail", "Squire")
    squire, aldith = (referee.state["numbers"][name] for name in ("Squire", "Aldith"))
    assert (squire["armour"], squire["weapons"], aldith["armour"]) == (2, ["Sword", "Fist"], 0)


def test_a_bite_cannot_be_handed_over(referee):
    referee("add", example="Wolf")
    with pytest.raises(InputError):
        referee("hand-over", who="Wolf", item="Bite", to="Aldith")


def test_the_referee_can_refuse_an_item_that_a_player_takes(referee, ann):
    referee("approve")
    ann("equip", who="Aldith", item="lance")
    assert "Lance" in ann.state["numbers"]["Aldith"]["weapons"]
    referee("refuse")
    assert "Lance" not in ann.state["numbers"]["Aldith"]["weapons"]
