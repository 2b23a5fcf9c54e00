from dataclasses import replace

import pytest

from rulewright import InputError
from rulewright.systems.tucs.play.shelves import CARDS
from rulewright.table.differences import differences

GRIM = {"name": "Grim", "hit_points": 9, "ac": 5, "thac0": 18, "weapon": "long sword"}


def answers(sitter, who=None):
    return [move["label"] for move in sitter.moves(who) if move["kind"] == "answer"]


def test_a_player_makes_a_card_from_a_few_numbers(evening):
    ann = evening.join("Ann")
    with pytest.raises(InputError, match="Both weapons"):
        ann("make-card", **GRIM, second_weapon="Long Sword")
    ann("make-card", **GRIM, second_weapon="hook 1d4", dexterity=15)
    [grim] = ann.view.own
    card = ann.view.state.get(CARDS, grim.id)
    assert (card.hit_points, card.ac, card.thac0, card.abilities) == (9, 5, 18, (("Dexterity", 15),))
    assert [(deed.name, deed.damage) for deed in card.deeds] == [("long sword", "1d8"), ("hook", "1d4")]
    changed = differences(ann.view.system.sheets, card, replace(card, ac=4, thac0=17))
    assert changed == ["AC: 5 → 4", "THAC0: 18 → 17"]


@pytest.mark.parametrize("due", [0, 5])
def test_a_fight_that_is_won_asks_only_to_be_ended(fight, due):
    fight.referee("damage", who="Orc 2", points=5)
    fight.ready("Maud", "club", ["Orc 1"], due=due)
    fight.ready("Bolog", "quarterstaff", ["Orc 1"], due=9)
    fight.ready("Sigrid", "long sword", ["Orc 1"])
    fight.referee("act", who="Sigrid", dice="19 8")
    assert "The fight is won: no foe is left standing." in fight.referee.last
    assert "Sigrid" not in fight.dues
    assert answers(fight.referee) == ["End the fight"]


def test_a_typed_line_that_lacks_a_number_is_shown_a_whole_one(referee):
    with pytest.raises(InputError, match="The card needs its THAC0, as in “Grim: hp 9"):
        referee("add", sheet="Grim: hp 9, AC 5")


def test_no_single_tap_changes_a_card(fight):
    [level] = [move for move in fight.ann.moves("Bolog") if move["command"]["do"] == "improve"]
    assert level["label"] == "Go up a level"
    assert level["needs"]
