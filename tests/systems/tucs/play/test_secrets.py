"""What players can and cannot tell of a hidden monster."""

from contextlib import suppress
from random import Random

import pytest

from rulewright.errors import InputError
from rulewright.testing import Evening
from rulewright.web.screen import Screen


def seen_by(player):
    return player.state, player.story, Screen(player.table).panels(player.view)


@pytest.fixture
def ann(evening, referee):
    """Her Bolog is due at 9, and a hidden orc at 5."""
    ann = evening.join("Ann")
    ann("claim", who="Bolog")
    referee("add", example="Orc")
    referee("declare", who="Bolog", action="punch", due=9)
    referee("declare", who="Orc", due=5)
    return ann


@pytest.mark.parametrize("to", [None, 5, 30])
def test_a_jump_to_a_hidden_monsters_tu_shows_a_player_nothing(referee, ann, to):
    before = seen_by(ann)
    referee("advance", to=to)
    referee("act", dice=[1])
    assert (referee.state["now"], seen_by(ann)) == (5, before)


@pytest.mark.parametrize("step", [lambda now: {"do": "count"}, lambda now: {"do": "advance", "to": now + 1}])
def test_a_steady_count_does_not_falter_at_a_hidden_monster(referee, ann, step):
    for now in range(9):
        referee.table.do(referee.seat, step(now))
        assert ann.state["now"] == now + 1


def test_the_steady_count_acts_for_the_hidden(referee, ann):
    for _ in range(5):
        referee("count")
    assert "Orc acts: short sword" in referee.last
    assert referee.state["waiting"] == []


def test_the_count_repeats_the_tus_that_the_referee_jumped_unseen(referee, ann):
    referee("advance")
    referee("count")
    assert (referee.state["now"], ann.state["now"]) == (5, 1)


def test_a_player_acts_by_the_clock_that_they_can_see(referee, ann):
    referee("advance")
    ann("declare", who="Bolog", action="dagger", dice=[1], at=0)
    assert [entry["due"] for entry in referee.state["queue"]] == [3, 5]


def test_ending_the_fight_does_not_tell_the_hidden_time(referee, ann):
    referee("effect", name="Shield", rounds=1)
    referee("advance")
    referee("end-fight")
    assert ann.state["effects"] == [{"name": "Shield", "ends": 10}]
    assert "TU 5" not in " ".join(ann.story)


def test_a_hidden_monster_is_as_unknown_as_one_that_does_not_exist(referee, ann):
    def refusal():
        with pytest.raises(InputError) as error:
            ann("declare", who="Bolog", action="punch", target="Orc")
        return str(error.value)

    while_there = refusal()
    referee("remove", who="Orc")
    assert refusal() == while_there


def test_a_blow_from_hiding_shows_only_its_damage(fight):
    fight.referee("add", example="Spider")
    fight.ready("Spider", target=["Bolog"], due=4)
    fight.referee("advance")
    fight.referee("act", dice=[20, 3, 2, 1])
    assert fight.ann.last == ["TU 4", "Bolog takes 3 damage.", "11 of 14 hit points."]


def test_a_monster_in_view_keeps_its_numbers(fight):
    fight.referee("declare", who="Orc 1", target="Bolog", dice=[4])
    assert fight.ann.last == ["Orc 1 declares short sword", "Due at TU 7"]
    fight.do("Sigrid", None, ["Orc 1"], [15, 1])
    assert not [line for line in fight.ann.last if "AC" in line or "hit points" in line]


@pytest.mark.parametrize("seed", range(3))
def test_a_counted_fight_looks_the_same_with_or_without_a_hidden_brawl(seed):
    random, twins = Random(seed), []
    for _ in range(2):
        evening = Evening("tucs", seed)
        evening.referee("add", example="Bolog", role="party")
        ann = evening.join("Ann")
        ann("claim", who="Bolog")
        twins.append((evening.referee, ann))
    hiding = twins[1][0]
    hiding("add", example="Spider", count=2)
    hiding("declare", who=["Spider 1", "Spider 2"], target=["Spider 2", "Spider 1"])

    for _ in range(40):
        face, restless = random.randint(1, 10), random.random() < 0.15
        action = random.choice(["quarterstaff", "dagger", "Shield", "Fireball"])
        for referee, ann in twins:
            if restless or ann.state["waiting"]:
                with suppress(InputError):
                    ann("declare", who="Bolog", action=action, dice=[face])
            with suppress(InputError):
                referee("count")
        assert twins[0][1].state == twins[1][1].state
    assert twins[0][1].story == twins[1][1].story
    assert "Spider 1 acts: bite" in hiding.story
