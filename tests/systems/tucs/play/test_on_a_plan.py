"""Reach and moving on a plan."""

from random import Random

import pytest
from support.adventures import figures, labels, on_a_plan

from rulewright import InputError
from rulewright.chance import RandomDice
from rulewright.kit.forecast.question import ask
from rulewright.systems.tucs.rules import arms
from rulewright.testing import Evening


@pytest.fixture
def evening():
    return Evening("tucs")


@pytest.fixture
def ann(evening):
    return on_a_plan(evening, "Sigrid", "Orc")


def declared(sitter, name):
    view = sitter.view
    return view.system.status_of(view, view.character(name)).intent.partition(": ")[2]


def test_a_blow_needs_the_same_area_and_a_bow_does_not(ann):
    assert labels(ann, "Sigrid", "attack") == ["Short bow at Orc", "Close with Orc"]
    with pytest.raises(
        InputError, match=r"Orc is in another area, and long sword needs the same one \(house"
    ):
        ann("declare", who="Sigrid", action="long sword", target="Orc")
    ann("declare", who="Sigrid", action="long sword", target="Orc", reaches=True)
    assert declared(ann, "Sigrid") == "long sword at Orc"


@pytest.mark.parametrize("name", ["heavy crossbow", "Thrown axe", "darts", "fiery breath", "sling"])
def test_what_is_shot_or_thrown_is_known_by_its_name(name):
    assert arms.missile(name)
    assert not any(map(arms.missile, ["long sword", "bite", "rocking chair", "bowl"]))


def test_a_foe_closes_one_area_at_a_time_and_then_strikes(ann, referee):
    referee("reveal-area", area="Yard")
    referee.move("Close with Sigrid", "Orc")
    referee("skip", who="Sigrid")
    assert declared(referee, "Orc") == "move towards Sigrid"
    referee("run-foes")
    assert figures(ann)["Orc"] == "Yard"
    referee("run-foes")
    assert (figures(ann)["Orc"], declared(referee, "Orc")) == ("Gate", "short sword at Sigrid")


def test_a_blow_whose_target_has_left_meets_nothing_and_follows(ann, referee):
    referee("place", who="Orc", area="Gate")
    referee("declare", who="Orc", target="Sigrid")
    referee("skip", who="Sigrid")
    referee("place", who="Sigrid", area="Yard")
    referee("run-foes")
    assert "It has no target, so nothing is rolled." in referee.last
    assert declared(referee, "Orc") == "move towards Sigrid"


def test_in_a_fight_a_players_move_takes_time_for_each_way(ann, referee):
    referee("declare", who="Orc", action="wait", speed=20, due=50)
    ann.move("Move to Stairs", "Sigrid", dice=[4])
    for area, due in (("Yard", 4), ("Stairs", 7)):
        referee("advance")
        ann.move("Move towards Stairs", "Sigrid", **({"dice": [3]} if area == "Yard" else {}))
        assert figures(ann)["Sigrid"] == area
        assert f"TU {due}" in ann.view.system.heading(ann.view)
    assert "Long sword at Orc" in labels(ann, "Sigrid")


def test_in_a_forecast_no_blow_falls_before_they_meet(ann, referee):
    for seed in range(20):
        fight, dice = ask(referee.view, {}).begin(), RandomDice(Random(seed))
        while not any(body.damage for body in fight.fight.bodies):
            fight = fight.step(dice)
        assert fight.positions.distance(0, 1) == 0
