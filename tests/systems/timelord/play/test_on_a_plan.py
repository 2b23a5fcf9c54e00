"""Range and movement from a plan."""

from fractions import Fraction

import pytest
from support.adventures import figures, labels, on_a_plan
from support.timelord import whole_turn

from rulewright import InputError
from rulewright.chance import solve
from rulewright.kit.forecast.question import ask
from rulewright.testing import Evening

NUMBERS = "Strength 4, Control 4, Size 3, Move 3"


def fighter(name, weapon):
    return {"name": name, "sheet": f"{NUMBERS}\nEquipment: {weapon}"}


def duel(mine="knife", theirs="revolver", area="Roof"):
    evening = Evening("timelord")
    return evening.referee, on_a_plan(evening, fighter("Ada", mine), fighter("Guard", theirs), area)


def chances(sitter, **fields):
    return [each["outcomes"] for each in sitter.odds("declare", **fields).values()]


@pytest.mark.parametrize("weapon", ["knife", "revolver"])
@pytest.mark.parametrize(("area", "apart"), [("Gate", 0), ("Yard", 1), ("Roof", 3)])
def test_the_plan_gives_a_player_the_odds_of_that_range(weapon, area, apart):
    _, ann = duel(weapon, area=area)
    attack = {"who": "Ada", "target": "Guard", "light": "fog", "modifier": -apart}
    assert chances(ann, **attack) == chances(ann, **attack, range=apart)
    assert chances(ann, **attack) != chances(ann, **attack, range=apart + 1)
    ann.check_odds("declare", **attack)


def test_a_knife_must_cross_the_range_that_the_gun_fires_over():
    referee, ann = duel()
    ann.move("Knife at Guard", "Ada")
    referee.move("Revolver at Ada", "Guard")
    assert ann.last == ["Ada will attack Guard with the knife, moving 3."]
    assert referee.last == ["Guard will attack Ada with the revolver at range 3."]
    referee("resolve", dice=[2, 2, 1, 1])
    assert "Ada falls short of moving 3." in ann.last
    assert figures(ann)["Ada"] == "Gate"
    referee("undo")
    referee("resolve", dice=[1, 6, 1, 1, 1, 1])
    assert figures(ann)["Ada"] == "Roof"
    assert [area["name"] for area in ann.state["plan"]["areas"]] == ["Gate", "Yard", "Stairs", "Roof"]


def test_a_range_by_hand_wins_even_if_it_is_nought():
    referee, ann = duel()
    ann("declare", who="Ada", target="Guard", range=0)
    referee("resolve")
    assert (ann.state["declarations"], figures(ann)["Ada"]) == ({}, "Gate")
    assert not any("move" in line for line in ann.last)


def test_the_range_follows_a_figure_that_is_moved_before_the_turn_is_resolved():
    referee, ann = duel("revolver")
    ann("declare", who="Ada", target="Guard", light="night")
    referee("place", who="Guard", area="Gate")
    referee("resolve")
    assert "To hit: Control 4 against Size 3." in ann.last


def test_two_who_close_with_each_other_meet():
    referee, ann = duel("club", "club", area="Stairs")
    ann("declare", who="Ada", target="Guard")
    referee("declare", who="Guard", target="Ada")
    referee("resolve")
    assert figures(ann) == {"Ada": "Stairs", "Guard": "Stairs"}


def test_one_who_fires_and_runs_out_of_sight_is_seen_to_fire():
    referee, ann = duel()
    referee("declare", who="Guard", target="Ada", to="Mast")
    referee("resolve")
    assert "Guard attacks Ada: revolver" in ann.last
    assert "Mast" not in str(ann.events)
    assert figures(referee)["Guard"] == "Mast"


def test_in_a_fight_a_players_step_is_a_declared_move_with_odds():
    referee, ann = duel()
    assert "Run to Roof" not in labels(ann, "Ada")
    ann.move("Dodge", "Ada")
    ann.check_odds("declare", who="Ada", stance="other", to="Roof")
    ann.move("Run to Roof", "Ada")
    assert ann.last == ["Ada will do something else, moving 3 to Roof."]
    referee("resolve", dice=[1, 2])
    assert figures(ann)["Ada"] == "Roof"
    with pytest.raises(InputError, match="There is no area called “Mast”"):
        referee("declare", who="Ada", stance="dodge", to="Mast")


def test_in_a_fight_a_door_to_the_unknown_is_a_declared_move_too():
    referee, ann = duel()
    ann.move("Dodge", "Ada")
    (run,) = (it for it in ann.moves("Ada") if it["label"].endswith(" of Gate"))
    assert not [label for label in labels(ann, "Ada") if label.startswith("Go ")]
    ann.check_odds("declare", who="Ada", stance="other", to=run["command"]["to"])
    ann.move(run["label"], "Ada")
    assert "Yard" not in str(ann.events)
    referee("reveal-area", area="Yard")
    referee("resolve")
    assert figures(ann)["Ada"] == "Yard"


def test_a_declared_move_ends_with_its_plan():
    referee, ann = duel()
    ann("declare", who="Ada", stance="other", to="Roof")
    referee("close-plan")
    referee("resolve")
    assert not any("move" in line for line in ann.last)


def test_no_one_closes_through_a_locked_door():
    referee, ann = duel(area="Cell")
    referee("way", area="Gate", to="Cell", passing="locked")
    assert labels(ann, "Ada", "attack") == []
    with pytest.raises(InputError, match="no open way from Ada to Guard"):
        ann("declare", who="Ada", target="Guard")


def first_turn(referee):
    fight = ask(referee.view, {}).begin()
    ada, guard = (who.id for who in referee.view.characters)

    def turn(dice):
        after = whole_turn(fight, dice)
        return (
            after.positions.areas[ada],
            after.combatants[ada].wounds > 0,
            after.combatants[guard].wounds > 0,
        )

    return solve(turn)


def test_a_forecast_starts_from_where_everyone_stands():
    referee, _ = duel()
    turn = first_turn(referee)
    assert turn.map(lambda it: it[0]).chances() == {"Roof": Fraction(5, 6), "Gate": Fraction(1, 6)}
    for place, (who, target) in enumerate([("Guard", "Ada"), ("Ada", "Guard")], 1):
        shown, _ = referee.table.odds(referee.seat, {"do": "declare", "who": who, "target": target})
        assert turn.map(lambda it, place=place: it[place]).chance(True) == shown.success


def test_in_a_forecast_one_who_is_too_far_to_close_runs_nearer():
    referee, _ = duel(area="Flag")
    assert first_turn(referee).map(lambda it: it[0]).chances() == {"Stairs": 1}
