"""Tests that several people roll, rounds, and fights."""

from fractions import Fraction

import pytest
from support.cli import run_json

from rulewright.errors import InputError, NotAllowed
from rulewright.systems.icon.play.open_rolls import TERMS


def odds(line):
    return run_json(f"icon {line} --odds")["outcomes"]


def test_opposed_courage_is_chosen_in_secret_after_both_have_rolled(crew):
    shown = crew.ann.odds("oppose", who="Garvey", using="Stealth", against="Okoro", against_using="Search")
    assert shown["Garvey wins"]["outcomes"] == odds(
        "opposed --pool 3 --skill 2 --against-pool 4 --against-skill 1"
    )
    crew.ann("say", text="/oppose Stealth vs Okoro: Search")
    assert crew.bo.odds("throw")["Okoro wins"]["success"] == shown["Garvey wins"]["outcomes"]["lose"]
    crew.ann("throw", dice=[3, 2, 2])
    with pytest.raises(InputError, match="No roll of yours is waiting for Courage"):
        crew.ann("courage", points=1)
    crew.bo("throw", dice=[2, 5, 1, 1])
    assert [crew.member(crew.ann, "Garvey")["least"], crew.member(crew.bo, "Okoro")["least"]] == [1, 0]
    crew.ann("courage", points=3)
    assert crew.courage() == 4
    crew.bo("courage", points=2)
    assert (crew.ann.last[-1], crew.courage(), crew.courage("Okoro")) == ("Garvey wins", 1, 2)


@pytest.mark.parametrize(
    ("mine", "theirs", "outcome"),
    [
        ([4, 2, 2], [3, 4], "win"),
        ([3, 4, 2], [4, 2], "lose"),
        ([4, 4, 2], [4, 2], "win"),
        ([1, 1, 1], [1, 2], "lose"),
    ],
)
def test_ties_and_all_1s(crew, mine, theirs, outcome):
    crew.ann("oppose", who="Garvey", using="Stealth", against="Guard", against_using="Search")
    crew.referee("close", dice=mine + theirs)
    assert crew.outcome == outcome


def test_an_opposed_test_by_the_numbers_pauses_too(crew):
    crew.ann("opposed", who="Garvey", using="Search", against_pool=1, against_skill=3, dice=[2, 2, 2, 2, 4])
    assert crew.member(crew.ann, "Garvey")["least"] == 4
    crew.ann("courage", points=4)
    assert crew.outcome == "win"


def test_a_team_effort_at_21(crew):
    crew.referee("add", example="Sefa", role="party")
    team = {"team": ["Okoro", "Garvey", "Sefa"], "using": "Engineering (Power)", "difficulty": "impossible"}
    shown = crew.referee.odds("combine", **team)
    assert shown[""]["outcomes"] == odds("combined --team '4+5, 3+3, 4+1' --difficulty 21")
    assert shown["With 11 Courage between them"]["outcomes"] == odds(
        "combined --team '4+9, 3+7, 4+4' --difficulty 21"
    )
    crew.referee("combine", **team)
    crew.bo("throw", dice=[6, 5, 1, 1])
    crew.bo("courage", points=3)
    # With Okoro at 19, both helpers must reach 10, unless one of them does better than he did.
    assert 0 < Fraction(crew.ann.odds("throw")[""]["success"]) < Fraction(1, 36)
    crew.ann("throw", dice=[5, 1, 1])
    crew.referee("throw", who="Sefa", using="Surgery", dice=[2, 6, 1, 1])
    crew.referee("courage", who="Sefa", points=0)
    assert crew.member(crew.ann, "Garvey")["least"] == 2
    crew.ann("courage", points=2)
    assert "The best result is 19, and 2 helpers reached 10: 21." in crew.bo.last
    assert (crew.outcome, crew.courage(), crew.courage("Okoro"), crew.open) == ("success", 2, 1, [])


def test_an_extended_test_goes_on_until_the_total_or_the_last_try(crew):
    task = {"team": ["Garvey", "Okoro"], "using": "Power", "total": 40, "tries": 3, "minutes": 10}
    assert crew.ann.odds("extend", **task)[""]["outcomes"] == odds(
        "extended --team '3+3, 4+5' --total 40 --tries 3"
    )
    crew.ann("extend", **task)
    crew.referee("close", dice=[4, 4, 4, 5, 5, 5, 5])
    assert (crew.outcome, crew.ann.last[-1]) == ("under_way", "That was try 1 of 3. It has taken 10 minutes.")
    assert crew.ann.odds("throw")[""]["outcomes"] == odds("extended --team '3+3, 4+5' --total 23 --tries 2")
    crew.referee("close", dice=[1, 1, 1, 2, 2, 2, 2])
    assert next(iter(crew.referee.view.state.all(TERMS).values())).progress == 24
    crew.ann("throw", dice=[3, 3, 3])
    crew.bo("throw", dice=[3, 3, 3, 3])
    crew.bo("courage", points=0)
    assert crew.member(crew.ann, "Garvey")["least"] == 2
    crew.ann("courage", points=1)
    assert (crew.outcome, crew.open) == ("failure", [])
    crew.referee("undo")
    crew.referee("set-progress", progress=25)
    crew.ann("courage", points=1)
    assert crew.outcome == "success"


def test_teams_that_are_refused(crew):
    with pytest.raises(NotAllowed, match="one of your own"):
        crew.ann("combine", team=["Okoro", "Guard"], using="Search", difficulty=7)
    with pytest.raises(NotAllowed, match="Only the referee"):
        crew.ann("combine", team=["Okoro", "Garvey"], using="Search", difficulty=7, secret=True)
    with pytest.raises(InputError, match="two characters or more"):
        crew.ann("combine", team=["Garvey"], using="Search", difficulty=7)
    with pytest.raises(InputError, match="someone else"):
        crew.ann("oppose", who="Garvey", using="Search", against="Garvey")


@pytest.mark.parametrize("start", ["/oppose Stealth vs Guard: Search", "/attack Guard at 9"])
def test_a_roll_is_called_off_if_someone_in_it_is_removed(crew, start):
    crew.ann("say", text=start, dice=[3, 3, 3])
    crew.referee("remove", who="Guard")
    crew.referee("close")
    assert (crew.open, crew.courage()) == ([], 4)
    assert "called off" in crew.ann.last[-1]


def test_a_round_with_an_extra_action(crew):
    crew.ann("say", text="/rounds")
    crew.referee("rounds")
    crew.ann("say", text="/declare Pistol x2 # Fire twice", dice=[2, 2, 2, 3])
    crew.referee("declare", who="Guard", using="Rifle", dice=[4, 2])
    assert [(it["who"], it["initiative"]) for it in crew.bo.state["order"]] == [("Garvey", 6), ("Guard", 6)]
    with pytest.raises(InputError, match="has declared for round 1"):
        crew.ann("declare", who="Garvey", using="Pistol")

    def chance(**more):
        return crew.ann.odds("test", who="Garvey", using="Pistol", **more)["Garvey"]["outcomes"]

    assert (
        chance(difficulty=7)
        == chance(difficulty=8, immediate=True)
        == odds("test --pool 3 --skill 3 --difficulty 8")
    )
    crew.referee("dodge", who="Guard", dice=[2, 5])
    assert "Out of turn: Garvey has yet to act." in crew.ann.last
    crew.referee("set", who="Garvey", courage_left=0)
    for dice, outcome in (([3, 3, 3], "miss"), ([4, 3, 3], "hit")):
        crew.ann("say", text="/attack Guard", dice=dice)
        assert crew.outcome == outcome
    assert crew.member(crew.ann, "Garvey")["stage"] == "damage"
    crew.ann("roll-damage", dice=[4, 3])
    assert (crew.wounds("Guard"), crew.ann.state["order"][0]["taken"]) == ("injured", 2)
    crew.referee("next-round")
    assert crew.ann.state["order"] == []
    assert chance(difficulty=7) == odds("test --pool 3 --skill 3 --difficulty 7")


def test_in_free_posting_a_dodge_lasts_for_one_attack(crew):
    def chance():
        return crew.referee.odds("attack", who="Guard", target="Garvey", range="medium")["Guard hits"][
            "outcomes"
        ]

    shot = "attack --pool 2 --skill 2 --range medium --damage 3d6 --resistance 3"
    crew.ann("say", text="/dodge", dice=[2, 2, 2, 5])
    crew.ann("courage", points=2)
    assert chance() == odds(f"{shot} --dodge 9")
    crew.referee("say", text="/attack Guard: Garvey with beam rifle at point-blank range", dice=[5, 6])
    assert (crew.outcome, chance()) == ("miss", odds(shot))


def test_a_hit_with_the_servers_dice_rolls_its_damage_at_once(crew):
    crew.referee("attack", who="Guard", target="Garvey", using="12+9", damage=7)
    assert (crew.wounds("Garvey"), crew.open) == ("injured", [])
    crew.referee("undo")
    assert crew.wounds("Garvey") == "healthy"


def test_wounds_add_up_and_their_penalties_reach_every_kind_of_test(crew):
    def chances():
        by_name = crew.ann.odds("test", who="Garvey", using="Sensors", difficulty=7)["Garvey"]["outcomes"]
        assert (
            by_name
            == crew.ann.odds("test", who="Garvey", pool=3, skill=3, difficulty=7)["Garvey"]["outcomes"]
        )
        contest = crew.ann.odds("oppose", who="Garvey", using="Sensors", against="Guard", against_using="2")
        return by_name, contest["Garvey wins"]["outcomes"]

    for damage, level, penalty in (
        (3, "healthy", 0),
        (1, "stunned", 1),
        (5, "injured", 1),
        (1, "wounded", 2),
    ):
        crew.referee("damage", who="Garvey", damage=damage)
        assert crew.wounds("Garvey") == level
        assert chances() == (
            odds(f"test --pool 3 --skill 3 --difficulty {7 + penalty}"),
            odds(f"opposed --pool 3 --skill {3 - penalty} --against-pool 2"),
        )
    crew.referee("test", who="Garvey", using="Sensors", difficulty=7, shown="blind", dice=[5, 5, 5])
    assert crew.outcome == "failure"
    crew.referee("damage", who="Garvey", damage="1d6", dice=[3])
    for line in ("/test Sensors 7", "/attack Guard", "/dodge", "/oppose Stealth vs Guard"):
        with pytest.raises(InputError, match="Garvey is Incapacitated, and cannot act"):
            crew.ann("say", text=line)


def test_taking_armour_off_changes_no_level(crew):
    crew.ann("wear", who="Garvey", armour=5)
    crew.referee("damage", who="Garvey", damage=15)
    crew.ann("wear", who="Garvey", armour=0)
    assert crew.wounds("Garvey") == "stunned"
    crew.referee("damage", who="Garvey", damage=1)
    assert crew.wounds("Garvey") == "injured"


def test_healing(crew):
    crew.referee("add", example="Sefa", role="party")
    with pytest.raises(InputError, match="no level to restore"):
        crew.referee("heal", who="Sefa", patient="Okoro")
    crew.referee("set", who="Okoro", wounds="incapacitated")
    assert "First Aid against 10" in crew.referee.odds("heal", who="Sefa", patient="Okoro")
    crew.referee("heal", who="Sefa", patient="Okoro", using="Surgery", dice=[4, 4, 4, 4])
    crew.referee("courage", points=2)
    assert crew.wounds("Okoro") == "wounded"
    crew.ann("heal", who="Garvey", patient="Okoro", dice=[5, 5, 5])
    crew.ann("courage", points=0)
    assert (crew.outcome, crew.wounds("Okoro")) == ("failure", "wounded")
    crew.referee("rest", who="Okoro", levels=5)
    assert crew.wounds("Okoro") == "healthy"
    crew.referee("damage", who="Guard", damage=99)
    with pytest.raises(InputError, match="Guard is Killed"):
        crew.referee("rest", who="Guard")


def test_the_referee_sets_values_by_hand(crew):
    crew.referee("rounds")
    crew.referee("set", who="Garvey", wounds="stunned", points=3, dodge=12, initiative=9, actions=3)
    assert crew.ann.state["order"] == [
        {"who": "Garvey", "intent": "", "actions": 3, "initiative": 9, "taken": 0}
    ]
    crew.referee("attack", who="Guard", target="Garvey", damage=1, dice=[6, 3])
    assert crew.outcome == "miss"
    crew.referee("damage", who="Garvey", damage=1)
    assert crew.wounds("Garvey") == "injured"
    with pytest.raises(InputError, match="Give a value"):
        crew.referee("set", who="Garvey")


def test_overruling_changes_what_follows(crew):
    crew.ann("say", text="/attack Guard at extreme", dice=[2, 2, 2])
    crew.referee("overrule", outcome="hit")
    crew.ann("roll-damage", dice=[2, 2])
    assert crew.wounds("Guard") == "stunned"
    crew.referee("overrule", outcome="killed")
    assert crew.wounds("Guard") == "killed"

    crew.referee("rounds")
    crew.ann("declare", who="Garvey", using="Dodge", dice=[2, 2, 2, 2])
    crew.referee("overrule", outcome=11)
    assert crew.ann.state["order"][0]["initiative"] == 11

    crew.ann("extend", team="Garvey", using="Sensors", total=30, tries=1)
    crew.ann("throw", dice=[2, 2, 2])
    crew.ann("courage", points=1)
    crew.referee("overrule", outcome="under way")
    assert (crew.ann.last[-1], crew.member(crew.ann, "Garvey")["stage"]) == ("That was try 1 of 2.", "roll")
    assert crew.courage() == 3


def test_overruling_a_contest_names_the_other_winner(crew):
    crew.ann("oppose", who="Garvey", using="Stealth", against="Guard", against_using="Search")
    crew.referee("close", dice=[5, 5, 5, 2, 2])
    assert crew.ann.last[-1] == "Garvey wins"
    crew.referee("overrule", outcome="lose")
    assert crew.ann.last[-2:] == [
        "Guard wins",
        "The referee overrules the dice, which favoured the other side.",
    ]


def test_resisting_takes_none_of_the_rounds_actions(crew):
    crew.referee("rounds")
    for who in ("Garvey", "Guard"):
        crew.referee("set", who=who, initiative=5)
    crew.ann("oppose", who="Garvey", using="Stealth", against="Guard", against_using="Search")
    crew.referee("close")
    assert {it["who"]: it["taken"] for it in crew.ann.state["order"]} == {"Garvey": 1, "Guard": 0}


@pytest.mark.parametrize(("dice", "initiative"), [([1, 1, 1, 1], 0), ([1, 2, 1, 1], 5)])
def test_a_1_on_initiative_is_flagged_and_all_1s_acts_last(crew, dice, initiative):
    crew.referee("rounds")
    crew.ann("declare", who="Garvey", using="Pistol", dice=dice)
    assert crew.ann.state["order"][0]["initiative"] == initiative
    assert crew.referee.state["complications"] == {"Garvey": "Initiative"}
