import pytest
from support.tables import Evening

from rulewright.errors import InputError, NotAllowed


@pytest.fixture
def evening():
    evening = Evening("tucs")
    evening.referee("add", name="Bolog", role="party")
    return evening


@pytest.fixture
def referee(evening):
    return evening.referee


def test_bolog_acts_at_8_and_19_and_undo_takes_each_step_back(referee):
    referee("declare", who="Bolog", action="Magic Missile", casting_time=1, dice=[4])
    missile = [{"who": "Bolog", "action": "Magic Missile", "due": 8}]
    assert referee.state["queue"] == missile
    referee("advance", to=30)
    assert (referee.state["now"], referee.state["queue"]) == (8, missile)
    referee("declare", who="Bolog", action="punch", speed=5, dice=[6])
    assert referee.state["queue"] == [{"who": "Bolog", "action": "punch", "due": 19}]
    for expected in [(8, missile), (0, missile), (0, [])]:
        referee("undo")
        assert (referee.state["now"], referee.state["queue"]) == expected


def test_an_action_that_is_done_drops_out_when_the_clock_moves_on(referee):
    referee("declare", who="Bolog", action="punch", speed=5, dice=[1])
    referee("advance")
    referee("advance", to=7)
    assert (referee.state["now"], referee.state["queue"]) == (7, [])


@pytest.mark.parametrize("command", ["declare", "interrupt"])
@pytest.mark.parametrize(("now", "lost"), [(24, False), (25, True), (26, True), (27, True), (28, False)])
def test_the_fireballs_casting_window(referee, command, now, lost):
    referee("advance", to=20)
    referee("declare", who="Bolog", action="Fireball", casting_time=3, dice=[2])
    referee("advance", to=now)
    referee(command, who="Bolog", **({"action": "run", "speed": 0} if command == "declare" else {}))
    assert referee.state["lost_spells"] == [{"who": "Bolog", "action": "Fireball"}] * lost


def test_an_effect_stops_the_clock_when_it_ends(referee):
    referee("advance", to=37)
    referee("effect", name="Shield", rounds=4)
    assert referee.state["effects"] == [{"name": "Shield", "ends": 77}]
    referee("advance", to=100)
    assert (referee.state["now"], referee.state["effects"]) == (77, [])


def test_rulings_change_the_delay(referee):
    referee("ruling", name="Spell Expense", value="0")
    referee("declare", who="Bolog", action="Magic Missile", casting_time=1, dice=[4])
    assert referee.state["queue"][0]["due"] == 5
    referee("declare", who="Bolog", action="staff", speed=4, rate="3/2", dice=[6])
    assert referee.state["queue"][0]["due"] == 7


def test_a_hidden_monster_does_not_move_the_players_clock(evening, referee):
    ann = evening.join("Ann")
    referee("add", name="Orc")
    referee("declare", who="Bolog", action="punch", speed=5, dice=[4])
    before = ann.state, ann.events
    referee("declare", who="Orc", action="stab", speed=2, dice=[3])
    referee("advance")
    assert referee.state["now"] == 5
    assert (ann.state, ann.events) == before
    referee("advance")
    assert ann.state["now"] == 9


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"who": "Bolg", "speed": 1}, "Did you mean Bolog"),
        ({"speed": -1}, "Speed must be a whole number from 0"),
        ({"action": "run"}, "a speed for a blow or a casting time"),
        ({"speed": 1, "dice": [11]}, "cannot show 11"),
        ({"speed": 1, "dice": [1, 1]}, "Too many dice"),
        ({"sped": 1}, "Did you mean speed"),
    ],
)
def test_a_bad_declaration_changes_nothing(referee, fields, message):
    with pytest.raises(InputError, match=message):
        referee("declare", **{"who": "Bolog", "action": "punch", **fields})
    assert referee.state["queue"] == []


def test_the_clock_is_the_referees_and_runs_forward(evening, referee):
    referee("advance", to=5)
    with pytest.raises(InputError, match="only runs forward"):
        referee("advance", to=4)
    with pytest.raises(NotAllowed):
        evening.join("Ann")("advance", to=6)
