"""Listing moves, whatever the game."""

from dataclasses import replace

import pytest

from rulewright import InputError, NotAllowed
from rulewright.kit import By, action
from rulewright.kit.registry import find_system
from rulewright.table import offers
from rulewright.testing import Evening, move_checks


@pytest.fixture
def fight():
    evening = Evening("timelord")
    ann = evening.join("Ann")
    evening.referee("add", example="Jamie", role="party")
    evening.referee("add", example="Drekkar", role="open")
    ann("claim", who="Jamie")
    return evening.referee, ann


def move(sitter, label, who="Jamie"):
    return next(each for each in sitter.moves(who) if each["label"] == label)


def test_a_move_is_a_whole_command_with_the_odds_that_it_would_be_given(fight):
    _, ann = fight
    attack = move(ann, "Dirk at Drekkar")
    assert attack["command"] == {"do": "declare", "who": "Jamie", "target": "Drekkar", "weapon": "dirk"}
    assert (attack["kind"], attack["needs"]) == ("attack", [])
    assert attack["odds"] == list(ann.odds("declare", who="Jamie", target="Drekkar").values()) != []


def test_odds_that_are_remembered_follow_every_change(fight):
    referee, ann = fight
    seen = [move(ann, "Dirk at Drekkar")["odds"]]
    for do, fields in [
        ("declare", {"who": "Drekkar", "stance": "dodge"}),
        ("set-ability", {"who": "Drekkar", "ability": "Size", "value": 6}),
        ("set-ability", {"who": "Drekkar", "ability": "Strength", "value": 6}),
        ("ruling", {"name": "felling", "value": "never"}),
    ]:
        referee(do, **fields)
        seen.append(move(ann, "Dirk at Drekkar")["odds"])
        assert seen[-1] == list(ann.odds("declare", who="Jamie", target="Drekkar").values())
    assert len(set(map(str, seen))) > 2
    referee("role", who="Drekkar", role="seen")
    assert move(ann, "Dirk at Drekkar")["odds"] == []


def test_what_is_waiting_comes_first_and_twice_the_same_is_told_apart(fight):
    referee, ann = fight
    for _ in range(2):
        referee("ask", who="Jamie", using="Awareness", difficulty=5)
    first, second, *_ = ann.moves("Jamie")
    assert (first["kind"], second["kind"]) == ("answer", "answer")
    assert first["label"] != second["label"]


def test_only_ones_own_characters_are_listed_and_the_hidden_are_not_there(fight):
    referee, ann = fight
    before = ann.moves("Jamie")
    referee("add", example="Drekkar", name="Lurker")
    assert ann.moves("Jamie") == before
    with pytest.raises(NotAllowed):
        ann.moves("Drekkar")
    with pytest.raises(InputError, match="no character called"):
        ann.moves("Lurker")


def test_a_namesake_is_named_by_its_id(fight):
    referee, ann = fight
    referee("add", name="Rob")
    ann("rename", who="Jamie", name="Rob")
    [own] = ann.view.own
    assert move(referee, "Dodge", own.id)["command"]["who"] == own.id


def test_a_list_is_bounded_and_keeps_every_kind(fight):
    referee, ann = fight
    referee("add", example="Drekkar", name="Trooper", role="seen", count=400)
    listed = ann.moves("Jamie")
    assert len(listed) == offers.MAX_MOVES
    assert {each["kind"] for each in listed} == {"attack", "other", "test"}


def test_the_suite_fails_a_game_with_an_action_that_never_succeeds():
    @action("Wish", by=By.ANYONE)
    def wish(scene):
        raise InputError("No.")

    system = find_system("timelord")
    with pytest.raises(AssertionError, match=r"\['wish'\]"):
        move_checks.every_move_is_accepted_and_every_action_succeeds(
            replace(system, actions=(*system.actions, wish))
        )
