"""The foes' turns, played with one command."""

import pytest

from rulewright.errors import InputError

MISS = [1, 1]
"""An attack roll, and the damage that falls whatever comes of it."""


@pytest.fixture
def fight(fight):
    fight.referee("skip", who=["Sigrid", "Maud"])
    fight.ready("Orc 1", target=["Sigrid"], due=4)
    fight.ready("Orc 2", target=["Maud"], due=6)
    return fight


def test_each_acts_as_declared_and_the_count_stops_at_the_party(fight):
    fight.ready("Bolog", due=9)
    fight.referee.move("Run the foes", dice=[20, 2, 10, 20, 3, 10])
    assert (fight["Sigrid"]["hit_points"], fight["Maud"]["hit_points"]) == (22, 14)
    assert (fight.ann.state["now"], fight.dues) == (9, {"Bolog": 9, "Orc 1": 17, "Orc 2": 19})
    fight.referee("undo")
    assert (fight.ann.state["now"], fight["Maud"]["hit_points"]) == (0, 17)


def test_undo_names_the_first_blow_and_not_who_is_due_next(fight):
    fight.ready("Bolog", due=9)
    fight.referee("run-foes", dice=[*MISS, 10, *MISS, 10])
    undo, _ = fight.referee.table.undo_and_redo(fight.referee.view)
    assert undo.headline == "Orc 1 acts: short sword at Sigrid"


@pytest.mark.parametrize("due", [4, 5])
def test_it_never_passes_one_of_the_party(fight, due):
    fight.ready("Bolog", due=due)
    fight.referee("run-foes", dice=[*MISS, 10])
    assert (fight.referee.state["now"], fight.dues) == (due, {"Bolog": due, "Orc 1": 17, "Orc 2": 6})


def test_no_foe_acts_twice(fight):
    fight.ready("Bolog", due=500)
    fight.referee("run-foes", dice=[*MISS, 1, *MISS, 1])
    assert (fight.referee.state["now"], fight.dues) == (8, {"Orc 1": 8, "Orc 2": 10, "Bolog": 500})


def test_it_stops_for_a_caster_whose_spell_is_lost(fight):
    fight.ready("Orc 1", target=["Bolog"], due=4)
    fight.ready("Bolog", "Fireball", due=7)
    fight.referee("run-foes", dice=[20, 1, 10])
    assert (fight.referee.state["now"], fight.referee.state["waiting"]) == (4, ["Bolog"])


@pytest.mark.parametrize("due", [None, 2])
def test_it_is_refused_unless_a_foe_is_next(fight, due):
    if due:
        fight.ready("Bolog", due=due)
    assert "run-foes" not in [move["command"]["do"] for move in fight.referee.moves()]
    with pytest.raises(InputError):
        fight.referee("run-foes")


def test_the_players_are_not_told_of_a_hidden_foes_turn(fight):
    fight.referee("add", example="Spider")
    fight.ready("Spider", target=["Maud"], due=2)
    fight.ready("Bolog", due=3)
    fight.referee("run-foes", dice=[*MISS, 1, 10])
    assert fight.dues["Spider"] == 18
    assert fight.ann.last == ["TU 3", "Bolog is due: quarterstaff."]
