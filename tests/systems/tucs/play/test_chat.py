"""A fight from the chat box."""

import pytest

from rulewright.errors import InputError


@pytest.mark.parametrize(
    ("text", "action", "due"),
    [
        ("/attack Orc 1", "quarterstaff", 4),
        ("/attack orc 2 with dagger # quickly", "dagger", 4),
        ("/cast Fireball at Orc 1 and Orc 2", "Fireball", 8),
        ("/cast Bolog: shield on Bolog", "Shield", 6),
        ("/declare knock on the door, speed 3", "knock on the door", 5),
        ("/declare Light (ct 1) at Orc 1", "Light", 6),
    ],
)
def test_declaring(fight, text, action, due):
    fight.ann("say", text=text, dice=[2])
    assert fight.ann.state["queue"] == [{"who": "Bolog", "action": action, "due": due}]


def test_a_blow_from_start_to_finish(fight):
    fight.ann("say", text="/attack Orc 1", dice=[2])
    fight.referee("skip")
    fight.referee("say", text="/next")
    fight.ann("say", text="/act Orc 2", dice=[20, 3, 2])
    fight.referee("say", text="/damage Orc 1, Orc 2: 1")
    fight.referee("say", text="/heal Orc 1: 1d4", dice=[1])
    assert ([fight[name]["hit_points"] for name in ("Orc 1", "Orc 2")], fight.dues) == ([5, 1], {"Bolog": 8})


def test_a_spell_is_given_up_only_by_saying_so(fight):
    fight.ready("Bolog", "Fireball", due=2)
    with pytest.raises(InputError, match="would lose it"):
        fight.ann("say", text="/attack Orc 1")
    fight.ann("say", text="/attack Orc 1, sure")
    assert len(fight.ann.state["lost_spells"]) == 1


def test_an_attack_with_no_armour_class_waits_for_the_referee(fight):
    fight.ann("say", text="/test quarterstaff # at the lock")
    fight.referee("set-difficulty", difficulty=5)
    assert fight.ann.odds("answer")["Bolog"]["success"] == "7/20"
