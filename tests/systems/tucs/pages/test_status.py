"""The rows, the heading, and the side that a result is good for."""

from rulewright.systems.tucs import SYSTEM


def status(sitter, name):
    return SYSTEM.status_of(sitter.view, sitter.view.character(name))


def awaited(sitter):
    return [who.name for who in sitter.view.characters if status(sitter, who.name).awaited]


def test_rows_come_in_the_order_in_which_they_fall_due_and_the_dead_last(fight):
    fight.ready("Sigrid", due=9)
    fight.ready("Orc 2", due=4)
    fight.referee("damage", who="Bolog", points=20)
    assert [who.name for who in SYSTEM.turn_order(fight.ann.view)] == ["Orc 2", "Sigrid", "Maud", "Orc 1"]
    fallen = status(fight.ann, "Bolog")
    assert (fallen.words, fallen.down, fallen.dead, fallen.awaited) == ("Dead", True, True, False)


def test_a_caster_is_shown_the_window(fight):
    fight.ready("Bolog", "Fireball", ["Orc 1"], due=11)
    assert status(fight.ann, "Bolog").intent == "at TU 11: Fireball at Orc 1. Can be lost at TU 8 to 10"
    fight.referee("advance", to=8)
    assert "Casting now" in status(fight.ann, "Bolog").intent
    assert SYSTEM.heading(fight.ann.view) == "TU 8"


def test_a_player_sees_when_a_foe_is_due_but_not_its_aim_or_numbers(fight):
    fight.ready("Orc 1", target=["Bolog"], due=7)
    hers, whole = status(fight.ann, "Orc 1"), status(fight.referee, "Orc 1")
    assert (hers.intent, hers.health, hers.pools) == ("at TU 7: short sword", None, ())
    assert (whole.intent, whole.health, whole.pools) == ("at TU 7: short sword at Bolog", (5, 5), ("AC 6",))


def test_in_a_fight_those_are_awaited_whom_the_count_waits_for(fight):
    assert awaited(fight.referee) == []
    fight.referee("add", example="Spider")
    fight.ready("Bolog")
    fight.ready("Orc 1", due=7)
    fight.referee("skip", who="Maud")
    fight.referee("effect", name="Daze", rounds=1, who="Sigrid", condition="stunned")
    assert awaited(fight.referee) == fight.referee.state["waiting"] == ["Bolog", "Orc 2"]


def test_acting_for_all_hits_whom_the_rows_name(fight):
    fight.ready("Orc 1", target=["Sigrid"], due=2)
    fight.ready("Orc 2", target=["Bolog"], due=2)
    fight.referee("damage", who="Bolog", points=20)
    fight.referee("advance")
    assert [status(fight.referee, f"Orc {n}").intent.split()[-1] for n in (1, 2)] == ["Sigrid", "Maud"]
    fight.referee.move("Act for all 2 of mine", dice=[20, 2, 1, 20, 3, 1])
    assert (fight["Sigrid"]["hit_points"], fight["Maud"]["hit_points"]) == (22, 14)


def test_a_failed_save_is_good_for_the_caster(fight):
    fight.do("Bolog", "Fireball", ["Orc 1"], [1, 1, 1, 1, 1, 1])
    lines = fight.ann.events[-1]["lines"]
    assert (lines[0]["who"], lines[0]["foe"]) == (fight.ann.view.character("Bolog").id, False)
    assert [(it["text"], it["tone"]) for it in lines if it.get("outcome") == "failed"] == [
        ("Orc 1 fails to save", "good")
    ]
