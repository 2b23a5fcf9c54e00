"""Reach and running on a plan."""

import pytest
from support.adventures import figures, labels, on_a_plan

from rulewright import InputError


@pytest.fixture
def ann(evening, referee):
    referee("setting", template="Thornmarch")
    return on_a_plan(evening, "Aldith", "Wolf", "Roof")


def give_turn_to(referee, name):
    referee("start-fight")
    while referee.state["turns"]["now"] != name:
        referee.move("Next turn")


def test_a_blow_needs_the_same_area_unless_it_is_said_to_reach(ann):
    assert labels(ann, "Aldith", "attack") == ["Close with Wolf"]
    with pytest.raises(InputError, match=r"Wolf is in another area, and Sword needs the same one \(house"):
        ann("attack", who="Aldith", target="Wolf")
    assert ann.odds("attack", who="Aldith", target="Wolf", reaches=True)


def test_a_ranged_weapon_reaches_any_area(ann, referee):
    referee("sheet", who="Aldith", sheet=referee.view.system.sheets.example("Aldith").replace("Sword", "Bow"))
    assert labels(ann, "Aldith", "attack") == ["Bow at Wolf"]


def test_a_run_covers_two_ways_and_takes_the_turn(ann, referee):
    give_turn_to(referee, "Aldith")
    ann.move("Close with Wolf", "Aldith")
    assert (figures(ann)["Aldith"], ann.state["turns"]["now"]) == ("Stairs", "Wolf")
    with pytest.raises(InputError, match="not Aldith’s turn"):
        ann("run", who="Aldith", to="Roof")
    referee.move("Close with Aldith", "Wolf")
    assert figures(ann)["Wolf"] == "Stairs"
    assert {"Sword at Wolf", "Run to Gate"} <= set(labels(ann, "Aldith"))
    assert "Go to Yard" not in labels(ann, "Aldith")
