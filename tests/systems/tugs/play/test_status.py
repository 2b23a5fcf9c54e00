"""What rows, the strip and the dock are told."""

import pytest

from rulewright.systems.tugs import SYSTEM


@pytest.fixture(autouse=True)
def _fight(referee, ann):
    referee("setting", template="Thornmarch")
    ann("add", example="Aldith")
    referee("add", example="Wolf", role="seen", count=2)
    referee("start-fight")


def status(sitter, name):
    return SYSTEM.status_of(sitter.view, sitter.view.character(name))


def awaited(sitter):
    return [who.name for who in SYSTEM.turn_order(sitter.view) if status(sitter, who.name).awaited]


def labels(sitter, who, kind):
    return [move["label"] for move in sitter.moves(who) if move["kind"] == kind]


def test_a_player_sees_a_foe_fall_and_not_its_numbers(referee, ann):
    referee("damage", who="Wolf 1", amount=3)
    assert (status(referee, "Wolf 1").words, status(ann, "Wolf 1").words) == ("5 of 8", "")
    assert status(ann, "Wolf 1").health is None
    referee("damage", who=["Wolf 1", "Wolf 2"], amount=8)
    assert (status(ann, "Wolf 1").words, SYSTEM.heading(ann.view)) == ("Down", "The fight is won")


def test_the_table_waits_for_one_character_at_a_time(referee, ann):
    assert (SYSTEM.heading(ann.view), awaited(ann)) == ("Round 1", ["Wolf 1"])
    referee("attack", who="Wolf 1", target="Aldith", dice=[9, 5])
    assert awaited(ann) == ["Aldith"]
    ann.move("Take the blow", "Aldith")
    assert awaited(ann) == ["Wolf 2"]


def test_a_pool_is_shown_once_it_matters(ann):
    assert status(ann, "Aldith").pools == ()
    ann("spend", who="Aldith", pool="Power")
    assert status(ann, "Aldith").pools == ("Power 4",)


def test_only_the_fighter_whose_turn_it_is_has_attacks_to_suggest(referee):
    assert labels(referee, "Wolf 1", "attack")[0] == "Bite at Aldith"
    assert labels(referee, "Wolf 2", "attack") == []
    referee.move("Bite at Aldith, out of turn", "Wolf 2", modifier="easy", dice=[19])
    assert awaited(referee) == ["Wolf 1"]


def test_a_foe_who_comes_late_waits_to_join(referee):
    referee("add", example="Wolf", name="Cub", role="seen")
    assert labels(referee, "Cub", "answer") == ["Join the turn list"]


def test_the_best_weapon_comes_first(referee, ann):
    referee("turns-clear")
    ann("unequip", who="Aldith", item="Sword")
    for item in ("Knife", "Sword"):
        ann("equip", who="Aldith", item=item)
    assert labels(ann, "Aldith", "attack")[0] == "Sword at Wolf 1"


def test_a_blow_and_its_defence_are_each_their_own_characters_result(referee, ann):
    referee("attack", who="Wolf 1", target="Aldith", defence="Dodge", dice=[1, 2, 19])
    lines = ann.events[-1]["lines"]
    assert [line["foe"] for line in lines if line["kind"] == "title"] == [True, False]
    outcomes = [line["outcome"] for line in lines if line["kind"] == "outcome"]
    assert outcomes == ["critical_hit", "2", "doubled", "not_blocked", "2"]
