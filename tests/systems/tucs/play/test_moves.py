"""What each seat is offered."""

import pytest

from rulewright.errors import InputError


def commands(sitter, who, kind):
    return [move["command"] for move in sitter.moves(who) if move["kind"] == kind]


def test_each_deed_is_offered_at_each_foe_in_sight(fight):
    fight.referee("add", example="Spider")
    aims = [(it["action"], it["target"]) for it in commands(fight.ann, "Bolog", "attack")]
    assert aims == [
        ("quarterstaff", ["Orc 1"]),
        ("quarterstaff", ["Orc 2"]),
        ("Fireball", ["Orc 1", "Orc 2"]),
        ("Magic Missile", ["Orc 1"]),
        ("Magic Missile", ["Orc 2"]),
    ]


def test_the_dead_and_spent_spells_are_not_offered(fight):
    fight.do("Bolog", "Fireball", ["Orc 1"], [6, 6, 6, 6, 6, 1])
    aims = [(it["action"], it["target"]) for it in commands(fight.ann, "Bolog", "attack")]
    assert aims == [("quarterstaff", ["Orc 2"]), ("Magic Missile", ["Orc 2"])]
    assert {move["kind"] for move in fight.referee.moves("Orc 1")} == {"other", "heal"}


def test_what_is_due_is_offered_as_it_was_aimed_and_then_at_the_others(fight):
    fight.ready("Bolog", target=["Orc 2"])
    answers = [(it["target"], it.get("again", True)) for it in commands(fight.ann, "Bolog", "answer")]
    assert answers == [(["Orc 2"], True), (["Orc 2"], False)]
    assert [(it["do"], it["target"]) for it in commands(fight.ann, "Bolog", "attack")] == [("act", ["Orc 1"])]
    fight.ann.move("Quarterstaff at Orc 1, and again", "Bolog", dice=[20, 2, 5])
    assert (fight["Orc 1"]["hit_points"], fight.dues) == (3, {"Bolog": 6})


def test_only_a_move_that_says_so_loses_a_spell(fight):
    fight.ready("Bolog", "Fireball", due=10)
    assert commands(fight.ann, "Bolog", "attack") == []
    assert {it["sure"] for it in commands(fight.ann, "Bolog", "other") if it["do"] == "declare"} == {False}
    fight.referee("advance", to=8)
    fight.ann.move("Change to quarterstaff at Orc 1, and lose Fireball", "Bolog")
    assert fight.ann.state["lost_spells"] == [{"who": "Bolog", "action": "Fireball"}]


def test_a_player_cannot_tell_who_has_a_card_and_the_referee_judges_the_blow(fight):
    fight.referee("add", name="Statue", role="seen")
    at_the_statue = [
        it for it in commands(fight.referee, "Bolog", "other") if "Statue" in it.get("target", ())
    ]
    assert [it["action"] for it in at_the_statue] == ["Magic Missile"]
    with pytest.raises(InputError, match="no card"):
        fight.ready("Bolog", target=["Statue"])
    fight.ann.move("Quarterstaff at Statue", "Bolog", dice=[2])
    fight.referee("advance")
    fight.ann.move("Quarterstaff at Statue, and again", "Bolog", dice=[2])
    assert fight.dues == {"Bolog": 8}


def test_the_referees_count_waits_and_a_second_tap_is_refused(fight):
    fight.ready("Bolog", due=5)
    assert [move["command"]["do"] for move in fight.referee.moves()] == ["skip", "effect", "end-fight"]
    fight.referee("skip")
    [command] = commands(fight.referee, None, "answer")
    fight.referee(command.pop("do"), **command)
    with pytest.raises(InputError):
        fight.referee("advance", **command)
    assert (fight.referee.state["now"], fight.ann.moves()) == (5, [])


def test_every_saving_throw_is_a_move(fight):
    saves = [move for move in fight.ann.moves("Bolog") if move["command"]["do"] == "save"]
    assert [move["odds"][0]["success"] for move in saves] == ["7/20", "1/2", "2/5", "3/10", "9/20"]


def test_a_spell_with_no_target_ticked_hits_no_one(fight):
    fight.ready("Bolog", "Fireball", ["Orc 1", "Orc 2"])
    label = "Fireball at my choice"
    with pytest.raises(InputError):
        fight.ann.move(label, "Bolog", target=[])
    fight.ann.move(label, "Bolog", target=["Orc 2"], dice=[6, 6, 6, 6, 6, 1])
    assert (fight["Orc 1"]["hit_points"], fight["Orc 2"]["hit_points"]) == (5, 0)


def test_a_bystander_is_never_the_first_target(fight):
    fight.referee("add", name="Innkeeper", role="seen")
    fight.referee("declare", who=["Orc 1", "Orc 2"], target="Bolog", due=9)
    assert commands(fight.ann, "Bolog", "attack")[0]["target"] == ["Orc 1"]
    fight.referee("skip", who="Innkeeper")
    for sitter in (fight.ann, fight.referee):
        aims = {tuple(it["target"]) for it in commands(sitter, "Bolog", "attack")}
        assert aims == {("Orc 1",), ("Orc 2",), ("Orc 1", "Orc 2")}


def test_a_weapon_whose_target_has_fallen_passes_over_a_bystander(fight):
    fight.referee("add", name="Innkeeper", role="seen")
    fight.ready("Sigrid", target=["Orc 1"], due=3)
    fight.referee("damage", who="Orc 1", points=9)
    fight.referee("advance")
    fight.referee("act", who="Sigrid", again=False, dice=[20, 1])
    assert fight["Orc 2"]["hit_points"] == 2


def test_a_character_with_no_card_does_a_free_action_once(referee):
    referee.move("Declare an action", "Bolog", action="bar the door", speed=2, dice=[1])
    referee.move("Next event")
    assert [it["again"] for it in commands(referee, "Bolog", "answer")] == [False]
    referee.move("Bar the door, and again", "Bolog", dice=[4])
    referee.move("Next event")
    assert referee.state["now"] == 9
    referee.move("Bar the door, now", "Bolog")
    assert referee.state["queue"] == []
