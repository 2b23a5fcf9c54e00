"""Blows, spells, poison and death. Dice are given as attack, damage, saves, duration, and the next d10."""

import pytest

from rulewright.errors import InputError, NotAllowed


@pytest.mark.parametrize(("face", "left"), [(10, 5), (11, 2)])
def test_one_command_strikes_and_declares_again(fight, face, left):
    fight.ready("Sigrid", target=["Orc 1"], due=6)
    fight.referee("advance")
    fight.referee("act", dice=[face, 1, 4])
    assert (fight["Orc 1"]["hit_points"], fight.dues) == (left, {"Sigrid": 12})


def test_declaring_when_due_carries_out_the_action_first(fight):
    fight.ready("Bolog", "Magic Missile", ["Orc 1"])
    fight.ann("declare", who="Bolog", action="punch", dice=[1, 1, 1, 6])
    assert fight["Orc 1"]["dead"]
    assert fight.dues == {"Bolog": 11}


def test_a_weapon_turns_to_the_next_foe_when_its_target_has_fallen(fight):
    fight.ready("Sigrid", target=["Orc 1"], due=3)
    fight.referee("damage", who="Orc 1", points=5)
    fight.referee("advance")
    fight.referee("act", then="short bow", dice=[20, 1, 3])
    assert (fight["Orc 2"]["hit_points"], fight.dues) == (2, {"Sigrid": 8})


def test_a_group_shares_out_its_targets(fight):
    fight.referee("declare", who=["Orc 1", "Orc 2"], target=["Bolog", "Maud"], dice=[2, 2])
    fight.referee("advance")
    fight.referee("act", dice=[20, 3, 1, 20, 4, 2])
    assert [fight[name]["hit_points"] for name in ("Bolog", "Maud")] == [11, 13]
    assert fight.dues == {"Orc 1": 9, "Orc 2": 10}


def test_a_fireball_rolls_once_and_each_target_saves_for_half(fight):
    fight.do("Bolog", "Fireball", ["Orc 1", "Orc 2"], [1, 1, 1, 2, 2, 17, 16])
    assert (fight["Orc 1"]["hit_points"], fight["Orc 2"]["dead"]) == (2, True)
    with pytest.raises(InputError, match="no Fireball left"):
        fight.ready("Bolog", "Fireball")
    fight.referee("memorise", who="Bolog")
    assert fight["Bolog"]["spells"]["Fireball"] == 1


def test_a_spell_may_need_an_attack(fight):
    fight.ann("equip", who="Bolog", line="Shock (casting time 1, needs an attack, 1d8, x2)")
    fight.do("Bolog", "Shock", ["Orc 1"], [12, 4])
    assert fight["Orc 1"]["hit_points"] == 5
    fight.do("Bolog", "Shock", ["Orc 1"], [13, 4])
    assert fight["Orc 1"]["hit_points"] == 1


def test_a_spells_duration_starts_when_it_is_cast(fight):
    fight.ready("Bolog", "Shield", ["Bolog"], due=37)
    fight.referee("advance")
    fight.ann("act")
    assert fight.referee.state["effects"] == [{"name": "Shield", "ends": 77, "who": "Bolog"}]


@pytest.mark.parametrize(("now", "copies"), [(24, 1), (25, 0)])
def test_a_spell_given_up_in_time_is_still_memorised(fight, now, copies):
    fight.ready("Bolog", "Fireball", due=28)
    fight.referee("advance", to=now)
    fight.ann("declare", who="Bolog")
    assert fight["Bolog"]["spells"]["Fireball"] == copies


@pytest.mark.parametrize(
    ("now", "face", "lost"), [(24, 20, False), (25, 20, True), (25, 1, False), (28, 20, False)]
)
def test_only_damage_inside_the_window_loses_the_spell(fight, now, face, lost):
    fight.ready("Bolog", "Fireball", due=28)
    fight.referee("advance", to=now)
    fight.do("Orc 1", None, ["Bolog"], [face, 1])
    assert bool(fight.referee.state["lost_spells"]) is lost
    assert ("Bolog" in fight.dues) is not lost


def test_two_who_are_due_together_can_kill_each_other(fight):
    fight.referee("hit-points", who="Sigrid", to=1)
    fight.ready("Sigrid", target=["Orc 1"])
    fight.ready("Orc 1", target=["Sigrid"])
    fight.referee("act", dice=[20, 1, 5, 20, 8])
    assert (fight["Sigrid"]["dead"], fight["Orc 1"]["dead"], fight.dues) == (True, True, {})


def test_death_cancels_all(fight):
    fight.ready("Orc 1", due=5)
    fight.referee("effect", name="Curse", rounds=2, who="Orc 1")
    fight.referee("damage", who="Orc 1", points="2d6", dice=[2, 3])
    assert (fight.dues, fight.referee.state["effects"]) == ({}, [])
    with pytest.raises(InputError, match="Orc 1 is dead"):
        fight.ready("Orc 1")


def test_a_stun_cancels_the_action_and_makes_an_easy_target_until_it_ends(fight):
    fight.ready("Orc 1", due=5)
    fight.do("Maud", "Hold", ["Orc 1", "Orc 2"], [16, 17, 2])
    assert (fight["Orc 1"]["conditions"], fight["Orc 2"]["conditions"], fight.dues) == (["stunned"], [], {})
    with pytest.raises(InputError, match="stunned until TU 20"):
        fight.ready("Orc 1")
    fight.referee("advance", to=1)
    fight.do("Sigrid", None, ["Orc 1"], [7, 1])
    assert fight["Orc 1"]["hit_points"] == 2
    assert "Orc 1" not in fight.referee.state["waiting"]
    fight.referee("advance")
    assert (fight.referee.state["now"], "Orc 1" in fight.referee.state["waiting"]) == (20, True)


@pytest.mark.parametrize(("save", "left"), [(13, 16), (14, 23)])
def test_poison_sets_in_after_its_onset_unless_the_victim_saves(fight, save, left):
    fight.referee("add", example="Spider", role="seen")
    fight.do("Spider", None, ["Sigrid"], [20, 1, 3])
    assert (fight.referee.state["effects"][0]["ends"], fight.ann.state["effects"]) == (30, [])
    fight.referee("advance", dice=[save, 3, 4])
    assert fight["Sigrid"]["hit_points"] == left


def test_poison_that_is_ended_early_does_no_harm(fight):
    fight.referee("effect", name="Venom", rounds=1, who=["Maud", "Sigrid"], poison=9)
    with pytest.raises(InputError, match="Say which Venom"):
        fight.referee("end-effect", effect="Venom")
    fight.referee("end-effect", effect="venom on maud")
    fight.referee("advance", dice=[1])
    assert (fight["Maud"]["hit_points"], fight["Sigrid"]["hit_points"]) == (17, 15)


def test_healing_stops_at_full_and_only_the_referees_raises_the_dead(fight):
    fight.referee("damage", who=["Sigrid", "Orc 1"], points=6)
    fight.do("Maud", "Cure", ["Sigrid"], [8])
    assert fight["Sigrid"]["hit_points"] == 24
    fight.referee("damage", who="Bolog", points=99)
    fight.referee("advance", to=1)
    fight.ann("heal", who="Bolog", points=5)
    assert fight["Bolog"]["dead"]
    fight.referee("heal", who="Bolog", points=5)
    assert (fight["Bolog"]["dead"], fight["Bolog"]["hit_points"]) == (False, 5)


def test_one_undo_rewinds_clock_queue_hit_points_spells_and_effects(fight):
    fight.referee("effect", name="Venom", rounds=1, who="Bolog", poison=3)
    fight.ready("Bolog", "Fireball", due=12)
    before = fight.referee.state, fight.ann.state
    fight.referee("advance", dice=[1])
    changed = {key for key, value in fight.referee.state.items() if value != before[0][key]}
    assert changed >= {"now", "queue", "combatants", "lost_spells", "effects"}
    fight.referee("undo")
    assert (fight.referee.state, fight.ann.state) == before


def test_an_overruled_miss_keeps_the_other_dice(fight):
    fight.ready("Sigrid", target=["Orc 1"])
    fight.referee("act", dice=[2, 1, 4])
    fight.referee("overrule", outcome="hit")
    assert (fight["Orc 1"]["hit_points"], fight.dues) == (2, {"Sigrid": 6})
    fight.referee("overrule", outcome=5, decision=2)
    assert fight["Orc 1"]["dead"]


def test_the_referee_is_told_of_an_action_that_the_clock_passes_over(fight):
    fight.ready("Bolog", "Shield")
    fight.referee("advance", to=1)
    assert "Bolog’s Shield is passed over, with nothing rolled." in fight.referee.last


@pytest.mark.parametrize(
    ("do", "fields", "message"),
    [
        ("declare", {"who": "Bolog", "target": ["Orc 1", "Orc 2"]}, "takes 1 target, not 2"),
        ("declare", {"who": "Bolog", "target": "Bolog"}, "cannot attack Bolog"),
        ("declare", {"who": "Bolog", "action": "Firebal"}, "Did you mean Fireball"),
        ("declare", {"who": "Bolog", "action": "Fireball", "rate": 2}, "no attack rate"),
        ("declare", {"who": "Bolog", "action": "x", "speed": 1, "casting_time": 1}, "not both"),
        ("act", {"who": "Bolog"}, "nothing due"),
        ("damage", {"who": "Bolog", "points": -3}, "from 1 to"),
        ("effect", {"name": "Fog", "rounds": "2-8"}, "Write its dice"),
        ("effect", {"name": "Daze", "rounds": 1, "condition": "stunned"}, "Say who"),
        ("hit-points", {"who": "Bolog", "to": 15}, "at most 14"),
        ("advance", {}, "Nothing is due"),
    ],
)
def test_a_bad_command_changes_nothing(fight, do, fields, message):
    before = fight.referee.state
    with pytest.raises(InputError, match=message):
        fight.referee(do, **fields)
    assert fight.referee.state == before


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("declare", {"who": "Sigrid"}),
        ("declare", {"who": "Bolog", "due": 1}),
        ("damage", {"who": "Orc 1", "points": 5}),
        ("memorise", {"who": "Bolog"}),
    ],
)
def test_a_player_acts_for_their_own_and_by_the_dice(fight, do, fields):
    with pytest.raises(NotAllowed):
        fight.ann(do, **fields)
