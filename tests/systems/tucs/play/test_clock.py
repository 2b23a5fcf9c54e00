"""The clock and the queue, by the text's own examples."""

import pytest

from rulewright.errors import InputError, NotAllowed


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


@pytest.mark.parametrize(
    ("rate", "face", "speed", "due"),
    [("1/2", 4, 5, 18), ("1", 4, 5, 9), ("3/2", 4, 5, 6), (1.5, 5, 5, 7), ("2/1", 4, 5, 5), (6, 1, 0, 1)],
)
def test_an_attack_rate_divides_the_delay_rounding_up(referee, rate, face, speed, due):
    referee("declare", who="Bolog", action="blow", speed=speed, rate=rate, dice=[face])
    assert referee.state["queue"][0]["due"] == due
    assert "MAATU" not in " ".join(referee.story)


def test_a_referees_own_table_spaces_the_repeats(referee):
    referee("ruling", name="attack-rate", value="2: 5; 1.5 = 7")
    referee("declare", who="Bolog", action="staff", speed=4, rate="3/2", dice=[6])
    referee("advance")
    referee("act", who="Bolog")
    assert (referee.state["now"], referee.state["queue"][0]["due"]) == (10, 17)
    referee("declare", who="Bolog", action="darts", speed=2, rate=3, dice=[7])
    assert referee.state["queue"][0]["due"] == 13


@pytest.mark.parametrize(
    ("table", "message"),
    [("7", "a table such as"), ("2=5, 2/1=4", "twice"), ("7=1", "cannot be"), ("2=0", "from 1")],
)
def test_a_broken_table_of_rates_is_refused(referee, table, message):
    with pytest.raises(InputError, match=message):
        referee("ruling", name="attack-rate", value=table)


@pytest.mark.parametrize(
    ("conditions", "speed", "due"),
    [
        (["hasted"], 5, 4),
        (["slowed"], 5, 8),
        (["hasted"] * 2, 5, 4),
        (["hasted", "slowed"], 5, 6),
        (["hasted"], 0, 1),
    ],
)
def test_haste_and_slowness(referee, conditions, speed, due):
    for condition in conditions:
        referee("effect", name="Potion", rounds=1, who="Bolog", condition=condition)
    referee("declare", who="Bolog", action="blow", speed=speed, dice=[1])
    assert referee.state["queue"][0]["due"] == due


def test_a_change_of_mind_rolls_afresh_from_now_and_is_shown(evening, referee):
    referee("declare", who="Bolog", action="halberd", dice=[10])
    referee("advance", to=4)
    referee("declare", who="Bolog", action="Dagger", dice=[3])
    assert referee.state["queue"] == [{"who": "Bolog", "action": "Dagger", "due": 9}]
    assert "A change of mind, from halberd at TU 19." in evening.join("Ann").story


def test_a_change_that_would_lose_a_spell_is_warned_of_first(referee):
    referee("declare", who="Bolog", action="Fireball", casting_time=3, due=28)
    referee("advance", to=25)
    with pytest.raises(InputError, match="changing now would lose it"):
        referee("declare", who="Bolog", action="punch", sure=False)
    assert referee.state["casting_windows"] == [{"who": "Bolog", "first": 25, "last": 27}]


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("declare", {"who": "Bolog", "action": "punch"}),
        ("act", {"who": "Bolog"}),
        ("interrupt", {"who": "Bolog"}),
        ("damage", {"who": "Bolog", "points": 1}),
        ("effect", {"name": "Fog", "rounds": 1}),
        ("move", {"who": "Bolog", "to": 9}),
        ("advance", {}),
        ("count", {}),
        ("skip", {}),
    ],
)
def test_a_command_sent_against_an_old_clock_is_asked_again(referee, do, fields):
    referee("declare", who="Bolog", action="punch", due=5)
    referee("advance")
    before = referee.state
    with pytest.raises(InputError, match="moved from TU 4 to TU 5"):
        referee(do, at=4, **fields)
    assert referee.state == before


@pytest.mark.parametrize(("do", "fields"), [("count", {}), ("advance", {"to": 1, "wait": True})])
def test_the_count_waits_for_the_undeclared_unless_they_are_skipped(referee, do, fields):
    referee("add", name="Lurker")
    with pytest.raises(InputError, match=r"Waiting for Bolog\."):
        referee(do, **fields)
    referee("skip")
    referee(do, **fields)
    assert (referee.state["now"], referee.state["waiting"]) == (1, [])
    referee("declare", who="Bolog", action="punch", due=1)
    assert referee.state["waiting"] == ["Bolog"]


def test_a_late_arrival_rolls_from_now(referee):
    referee("advance", to=30)
    referee("add", name="Wolf", role="seen", count=2)
    referee("declare", who=["Wolf 1", "Wolf 2"], action="bite", speed=3, dice=[9, 2])
    assert [(it["who"], it["due"]) for it in referee.state["queue"]] == [("Wolf 2", 35), ("Wolf 1", 42)]


def test_the_referee_moves_any_entry_but_not_into_the_past(referee):
    referee("declare", who="Bolog", action="Fireball", casting_time=3, due=28)
    referee("effect", name="Fog", rounds="1d4", dice=[3])
    referee("advance", to=5)
    referee("move", who="Bolog", to=12)
    referee("move", effect="fog", to=6)
    assert referee.state["casting_windows"] == [{"who": "Bolog", "first": 9, "last": 11}]
    assert referee.state["effects"] == [{"name": "Fog", "ends": 6}]
    with pytest.raises(InputError, match="nothing can move to TU 4"):
        referee("move", who="Bolog", to=4)
    referee("move", effect="Fog", to=5)
    assert referee.state["effects"] == []


def test_the_next_fight_starts_at_0_with_what_is_left_of_each_effect(referee):
    referee("effect", name="Shield", rounds=4)
    referee("declare", who="Bolog", action="punch", due=30)
    referee("advance", to=15)
    referee("end-fight")
    state = referee.state
    assert (state["now"], state["queue"], state["effects"]) == (0, [], [{"name": "Shield", "ends": 25}])
