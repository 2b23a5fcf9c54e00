"""Items that change hands, and cards that improve."""

import pytest

from rulewright.errors import InputError
from rulewright.systems.tucs import SYSTEM


def card(fight, name):
    view = fight.referee.view
    found = view.subject(view.character(name)).sheet
    assert SYSTEM.sheets.read(SYSTEM.sheets.write(found), None)[0] == found
    return found


def test_a_weapon_keeps_its_figures_and_is_no_longer_declared(fight):
    sword = card(fight, "Sigrid").deed("long sword")
    fight.ready("Sigrid", due=5)
    fight.referee("hand-over", who="Sigrid", item="sword", to="Bolog")
    assert (card(fight, "Sigrid").deed("long sword"), card(fight, "Bolog").deeds[1]) == (None, sword)
    assert fight.dues == {}


def test_a_second_weapon_of_one_name_is_kept_beside_the_first(fight):
    fight.referee("hand-over", who="Orc 1", item="short sword", to="Orc 2")
    kept = [(it.name, it.speed, it.damage) for it in card(fight, "Orc 2").deeds]
    assert kept == [("short sword", 3, "1d6"), ("short sword 2", 3, "1d6")]


def test_a_routine_closes_over_a_weapon_that_is_taken_and_claws_stay(fight):
    fight.referee("add", sheet="Troll: hp 9, AC 4, THAC0 13, large, claw/cleaver/bite 1/1d8/2")
    with pytest.raises(InputError, match="no item"):
        fight.referee("hand-over", who="Troll", item="claw", to="Maud")
    fight.referee("hand-over", who="Troll", item="cleaver", to="Maud")
    assert [(it.name, it.then) for it in card(fight, "Troll").deeds] == [("claw", "bite"), ("bite", "claw")]
    assert card(fight, "Maud").deed("cleaver").speed == 6


def test_plain_items_pass_one_at_a_time(fight):
    fight.ann("equip", who="Bolog", line="carries (torch, torch)")
    fight.ann("say", text="/give torch to Maud")
    assert (card(fight, "Bolog").items, card(fight, "Maud").items) == (("torch",), ("torch",))


def test_a_new_level_keeps_the_damage_and_the_referee_may_refuse_it(fight):
    fight.referee("damage", who="Bolog", points=4)
    fight.ann("improve", who="Bolog", hit_points=18, thac0=18)
    assert (fight["Bolog"]["hit_points"], card(fight, "Bolog").thac0) == (14, 18)
    [refuse] = [move for move in fight.referee.moves() if move["label"].startswith("Refuse")]
    fight.referee.move(refuse["label"])
    assert (fight["Bolog"]["hit_points"], card(fight, "Bolog").thac0) == (10, 19)
