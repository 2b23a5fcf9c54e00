"""What the referee does for several characters at once."""

import pytest

from rulewright.kit.registry import systems
from rulewright.table import prompts
from rulewright.testing import Evening
from rulewright.web.screen import Screen


def controls(evening):
    return Screen(evening.table).panels(evening.referee.view)["controls"]


def test_a_group_is_asked_in_one_line_and_those_with_no_player_roll_together():
    evening = Evening("timelord")
    referee, ann = evening.referee, evening.join("Ann")
    for name in ("Jamie", "Noor", "Tegan"):
        referee("add", example=name, role="party")
    referee("add", name="Spy", example="Patrolman", role="hidden")
    ann("claim", who="Jamie")
    referee("ask", who=["Jamie", "Spy", "Noor", "Tegan"], using="Control", difficulty=5)
    assert ann.last == ["The referee asks Jamie, Noor and Tegan to roll: Control", "Difficulty 5"]
    assert "Roll for the 2 with no player" in controls(evening)
    referee("make-moves", moves=dict.fromkeys(("Noor", "Tegan"), "Roll: Control"))
    assert {each.who.name for each in prompts.waiting(referee.view)} == {"Jamie", "Spy"}
    assert "Roll for the" not in controls(evening)


def test_one_of_the_party_with_no_player_has_an_attack_on_its_row_and_is_left_out_of_the_foes_moves():
    evening = Evening("tucs")
    evening.referee("add", example="Sigrid", role="party")
    evening.referee("add", example="Orc", role="seen", count=2)
    view = evening.referee.view
    sigrid = view.character("Sigrid").id
    assert sigrid not in controls(evening)
    evening.referee("declare", who="Orc 1", target="Sigrid")
    assert "Long sword at Orc 1" in Screen(evening.table).panels(evening.referee.view)[f"deeds/{sigrid}"]


def test_one_button_acts_for_those_with_no_player_once_a_fight_waits_for_them():
    evening = Evening("timelord")
    referee, ann = evening.referee, evening.join("Ann")
    for name in ("Jamie", "Noor", "Tegan"):
        referee("add", example=name, role="party")
    referee("add", example="Patrolman", role="seen")
    ann("claim", who="Jamie")
    assert "Act for" not in controls(evening)
    referee("declare", who="Patrolman", target="Jamie")
    assert "Act for the 2 with no player" in controls(evening)
    assert referee.view.character("Jamie").id not in controls(evening)


def test_a_player_whose_character_dies_is_shown_the_way_to_another():
    evening = Evening("timelord")
    referee, ann = evening.referee, evening.join("Ann")
    referee("add", example="Jamie", role="party")
    ann("claim", who="Jamie")
    for state in ("down", "dead"):
        referee("fate", who="Jamie", state=state)
        assert ("Play someone else" in Screen(evening.table).panels(ann.view)["dock"]) == (state == "dead")


def test_only_the_referee_is_told_who_is_a_friend():
    evening = Evening("timelord")
    referee, ann = evening.referee, evening.join("Ann")
    referee("add", example="Patrolman", role="seen")
    referee("friend", who="Patrolman")
    row = f"row/{referee.view.character('Patrolman').id}"
    assert [">friend<" in Screen(evening.table).panels(it.view)[row] for it in (referee, ann)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    "system", [it for it in systems() if it.sheets and it.sheets.shortest], ids=lambda it: it.id
)
def test_the_example_beside_an_empty_sheet_can_be_given_as_it_stands(system):
    referee = Evening(system.id).referee
    referee("add", name="Stranger", role="seen")
    referee("sheet", who="Stranger", sheet=system.sheets.shortest)
    assert referee.view.subject(referee.view.characters[0])
