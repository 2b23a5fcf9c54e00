"""Routines, actions that are done once, and spells that the clock passes over."""

import pytest

from rulewright.errors import InputError

BEAR = "Bear: hp 30, AC 6, THAC0 15, claw/claw/bite 1/2/4"


def test_a_routine_is_taken_in_turn_at_its_whole_rate(fight):
    fight.referee("add", sheet=BEAR, role="seen")
    fight.referee("declare", who="Bear", target="Sigrid", dice=[6])
    course = []
    for _ in range(4):
        fight.referee("advance")
        [entry] = fight.referee.state["queue"]
        fight.referee("act", dice=[20, 6])
        course.append((entry["action"], entry["due"], fight["Sigrid"]["hit_points"]))
    assert course == [("claw", 3, 23), ("second claw", 6, 21), ("bite", 9, 17), ("claw", 12, 16)]


def test_a_routine_is_one_move_at_each_foe(fight):
    fight.referee("add", sheet=BEAR, role="seen")
    attacks = [move["command"] for move in fight.referee.moves("Bear") if move["kind"] == "attack"]
    assert [it["action"] for it in attacks] == ["claw"] * 3


@pytest.mark.parametrize(
    ("action", "repeat", "again"),
    [
        ("bar the door", None, True),
        ("bar the door", "attacks", False),
        ("dagger", "attacks", True),
        ("dagger", "never", False),
    ],
)
def test_whether_an_action_is_declared_again(fight, action, repeat, again):
    fight.referee("declare", who="Bolog", action=action, speed=2, repeat=repeat, due=0)
    fight.ann("act")
    assert ("Bolog" in fight.dues) is again


def test_the_move_for_a_one_off_action_does_it_once(fight):
    fight.referee("declare", who="Bolog", action="bar the door", speed=2, due=0)
    [move] = [move for move in fight.ann.moves("Bolog") if move["kind"] == "answer"]
    fight.ann.move(move["label"], "Bolog")
    assert fight.dues == {}


def test_a_one_off_action_can_be_asked_for_again(fight):
    fight.referee("declare", who="Bolog", action="heave", speed=2, repeat="never", due=0)
    fight.ann("act", then="heave", dice=[3])
    assert fight.dues == {"Bolog": 5}


def told_of_the_fireball(sitter):
    return any("Fireball" in line and "spent" in line for line in sitter.last)


@pytest.mark.parametrize(("do", "fields"), [("skip", {}), ("advance", {"to": 9})])
def test_the_referee_is_warned_before_a_due_spell_is_spent_and_its_player_is_told(fight, do, fields):
    fight.ready("Bolog", "Fireball")
    with pytest.raises(InputError, match="Bolog’s Fireball"):
        fight.referee(do, sure=False, **fields)
    fight.referee(do, **fields)
    assert told_of_the_fireball(fight.ann)


def test_the_count_tells_a_skipped_player_that_their_spell_is_spent(fight):
    fight.ready("Bolog", "Fireball")
    [skip] = [move for move in fight.referee.moves() if move["command"]["do"] == "skip"]
    assert "Fireball" in skip["label"]
    fight.referee.move(skip["label"])
    fight.referee("count")
    assert (told_of_the_fireball(fight.ann), fight["Bolog"]["spells"]["Fireball"]) == (True, 0)


@pytest.mark.parametrize(("do", "left"), [("advance", 0), ("end-fight", 1)])
def test_a_spell_is_not_spent_until_the_players_clock_passes_it(fight, do, left):
    fight.referee("add", example="Spider")
    fight.ready("Bolog", "Fireball")
    fight.ready("Spider", due=4)
    fight.ready("Maud", due=8)
    story = fight.ann.story
    fight.referee("advance")
    assert fight.ann.story == story
    fight.referee(do)
    assert (told_of_the_fireball(fight.ann), fight["Bolog"]["spells"]["Fireball"]) == (not left, left)


def test_a_spell_with_no_dice_is_cast_aloud_when_the_next_action_is_declared(fight):
    fight.referee("equip", who="Bolog", line="Knock (ct 1)")
    fight.ready("Bolog", "Knock")
    fight.ann("declare", who="Bolog")
    assert "Bolog casts Knock" in fight.ann.last


def test_part_of_a_name_finds_a_weapon_or_spell(fight):
    fight.ready("Sigrid", "bow", due=3)
    fight.ready("Bolog", "missile", due=4)
    assert [entry["action"] for entry in fight.referee.state["queue"]] == ["short bow", "Magic Missile"]
