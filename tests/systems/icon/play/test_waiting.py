"""Rolls that wait on someone else: for a dodge's Courage, or for a member who can no longer act."""

import pytest


def dodge_9_then_shoot_7(crew):
    crew.ann("dodge", who="Garvey", dice=[5, 2, 2, 2], using="4+4")
    crew.referee("attack", who="Guard", target="Garvey", dice=[5, 2])


@pytest.mark.parametrize("in_rounds", [False, True])
def test_an_attack_waits_for_an_open_dodge(crew, in_rounds):
    if in_rounds:
        crew.referee("rounds")
    dodge_9_then_shoot_7(crew)
    assert crew.member(crew.referee, "Guard")["stage"] == "wait"
    crew.ann("courage", points=4)
    assert (crew.outcome, crew.open, crew.wounds("Garvey")) == ("miss", [], "healthy")
    crew.referee("attack", who="Guard", target="Garvey", dice=[5, 2])
    assert crew.outcome == ("miss" if in_rounds else "hit")


@pytest.mark.parametrize(("points", "outcome"), [(1, "hit"), (2, "miss")])
def test_the_dodgers_courage_counts(crew, points, outcome):
    crew.ann("dodge", who="Garvey", dice=[4, 2, 2, 2])
    crew.referee.check_odds("attack", who="Guard", target="Garvey", damage=4)
    crew.referee("attack", who="Guard", target="Garvey", dice=[5, 2])
    crew.ann("courage", points=points)
    assert crew.outcome == outcome


@pytest.mark.parametrize("in_rounds", [False, True])
def test_a_second_attack_meets_an_open_dodge_only_in_rounds(crew, in_rounds):
    if in_rounds:
        crew.referee("rounds")
    crew.ann("dodge", who="Garvey", using="1", dice=[2])
    dodge_9_then_shoot_7(crew)
    crew.referee.check_odds("attack", who="Guard", target="Garvey", damage=4)
    crew.referee("attack", who="Guard", target="Garvey", dice=[5, 2])
    crew.ann("say", text="/courage 0 for 2")
    stages = [roll["members"][0]["stage"] for roll in crew.open if roll["kind"] == "attack"]
    assert stages == ([] if in_rounds else ["damage"])


def test_the_attacker_chooses_courage_after_the_dodger(crew):
    crew.ann("dodge", who="Garvey", dice=[4, 2, 2, 2])
    crew.bo.check_odds("attack", who="Okoro", target="Garvey", using="1+2", damage=4)
    crew.bo("attack", who="Okoro", target="Garvey", using="1+2", dice=[4])
    crew.ann("courage", points=2)
    assert crew.member(crew.bo, "Okoro")["least"] == 2


@pytest.mark.parametrize(
    ("do", "place", "outcome"), [("close", 0, "miss"), ("close", 1, "miss"), ("call-off", 0, "hit")]
)
def test_the_referee_can_end_the_wait(crew, do, place, outcome):
    dodge_9_then_shoot_7(crew)
    rolls = {roll["kind"]: roll["id"] for roll in crew.open}
    crew.referee(do, roll=rolls[("dodge", "attack")[place]])
    assert crew.outcome == outcome


def test_a_secret_dodge_holds_an_attack_and_stays_secret(make_crew):
    stories = []
    for points in (1, 2):
        crew = make_crew("seen")
        crew.referee("set", who="Guard", courage_left=2)
        crew.referee("dodge", who="Guard", dice=[5, 2])
        crew.ann.move("Beam Pistol at Guard", "Garvey", dice=[2, 2, 2])
        crew.referee("courage", who="Guard", points=points)
        crew.ann("courage", points=0)
        assert crew.outcome == "miss"
        stories.append(crew.ann.story)
    assert stories[0] == stories[1]


FELLING = {
    "set": {"who": "Okoro", "wounds": "incapacitated"},
    "damage": {"who": ["Okoro"], "damage": 99},
    "attack": {"who": "Guard", "target": "Okoro", "using": "12+20", "damage": 99},
}


@pytest.mark.parametrize("do", FELLING)
def test_a_team_goes_on_without_a_member_who_falls(crew, do):
    crew.ann("combine", team=["Garvey", "Okoro"], using="Power", difficulty=7)
    crew.ann("throw", dice=[4, 4, 4])
    crew.ann("courage", points=0)
    crew.referee(do, **FELLING[do])
    assert (crew.outcome, crew.open) == ("success", [])


def test_a_member_who_falls_after_rolling_sits_out_the_later_tries(crew):
    crew.ann("extend", team=["Garvey", "Okoro"], using="1", total=10, tries=2)
    crew.bo("throw", dice=[3])
    crew.referee("set", **FELLING["set"])
    crew.referee("close", dice=[3])
    assert [member["who"] for member in crew.open[0]["members"]] == ["Garvey"]
    crew.referee("close", dice=[4])
    assert (crew.outcome, crew.open) == ("success", [])


@pytest.mark.parametrize(
    ("who", "against", "outcome"), [("Garvey", "Okoro", "win"), ("Okoro", "Garvey", "lose")]
)
def test_a_side_that_falls_loses_an_opposed_test(crew, who, against, outcome):
    crew.referee("oppose", who=who, using="Fitness", against=against)
    crew.referee("set", **FELLING["set"])
    assert (crew.outcome, crew.open) == (outcome, [])


def test_a_test_with_no_one_left_is_called_off(crew):
    crew.bo("extend", team=["Okoro"], using="1", total=10, tries=2)
    crew.referee("set", **FELLING["set"])
    assert crew.open == []


def test_an_undecided_dodge_does_not_outlast_its_round(crew):
    crew.referee("rounds")
    crew.ann("dodge", who="Garvey", dice=[5, 2, 2, 2], using="4+4")
    crew.referee("next-round")
    assert crew.open == []
    crew.referee("attack", who="Guard", target="Garvey", dice=[5, 2])
    assert crew.outcome == "hit"
