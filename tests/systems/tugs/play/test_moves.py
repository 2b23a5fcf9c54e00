"""The moves that are listed, and their odds."""

import pytest

from rulewright import InputError


@pytest.fixture(autouse=True)
def _cast(referee, ann):
    referee("setting", template="Thornmarch")
    ann("add", example="Aldith")
    referee("add", example="Wolf", role="seen")


def offered(sitter, who, do):
    return [move for move in sitter.moves(who) if move["command"]["do"] == do]


def test_all_that_is_on_the_sheet_is_a_test_with_odds(ann):
    tests = {
        it["command"]["using"]: it["odds"][0]["success"] for it in offered(ann, "Aldith", "use") if it["odds"]
    }
    assert (len(tests), tests["Ride"], tests["Strength"]) == (12 + 7, "3/4", "11/20")


def test_someone_who_is_down_can_be_healed_and_cannot_act(referee, ann):
    assert offered(ann, "Aldith", "heal") == []
    ann.move("Take damage", "Aldith", amount=11)
    assert {move["command"]["do"] for move in ann.moves("Aldith")} & {"heal", "use", "attack"} == {"heal"}
    for do, fields in (("use", {"using": "Ride"}), ("attack", {"target": "Wolf"}), ("wear", {})):
        with pytest.raises(InputError, match="is down"):
            ann(do, who="Aldith", **fields)


def test_only_the_awards_that_the_limits_allow_are_offered(referee, ann):
    def awards():
        return {move["command"]["skill"] for move in offered(referee, "Aldith", "award")}

    assert (len(awards()), offered(ann, "Aldith", "award")) == (12, [])
    referee("award", who="Aldith", skill="Joust", levels=4)
    for skill in ("Dodge", "Shield"):
        referee.move(f"Award a level in {skill}", "Aldith")
    assert awards() == {"Dodge", "Shield"}


def test_the_referee_runs_the_turn_list_by_moves(referee, ann):
    for who in ("Wolf", "Aldith"):
        referee.move("Join the turn list", who)
    referee.move("Begin the fight")
    referee.move("Next turn")
    assert (referee.state["turns"]["now"], ann.moves()) == ("Aldith", [])


@pytest.mark.parametrize("role", ["seen", "open"])
def test_odds_are_what_play_gives(referee, ann, role):
    referee("role", who="Wolf", role=role)
    for sitter in (ann, referee):
        sitter.check_odds("use", who="Aldith", using="Ride", against="Wolf", resisting="Dodge")
    ann.check_odds("use", who="Aldith", using="Locks", modifier="very easy")
    referee.check_odds("damage", who=["Aldith", "Wolf"], amount="3d6/2+3")


def test_overruled_damage_says_so_and_what_was_rolled(referee, ann):
    referee("damage", who="Aldith", amount="2d6", dice=[6, 6])
    referee("overrule", event=referee.events[-1]["id"], outcome="3")
    assert ann.state["numbers"]["Aldith"]["hit_points"]["left"] == 8
    assert any(line["kind"] == "note" and "12" in line["text"] for line in ann.events[-1]["lines"])
