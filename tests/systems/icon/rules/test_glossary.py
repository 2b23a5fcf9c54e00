"""Each term of the glossary that is a rule, in the glossary's order."""

import pytest
from support.cli import refusal, run_json

from rulewright.errors import InputError
from rulewright.systems.icon.rules.checks import category


def roll(flags, dice):
    rolled = run_json(f"icon test {flags} --dice {dice}")
    return rolled["outcome"], rolled["result"]


def build(buy="", status=0, origin="--template Human --overlay Scientist"):
    return run_json(f"icon build --name Vale {origin} --renown Openness --buy", buy, status=status)


def price(buy):
    return build(buy)["spent"] - build()["spent"]


def test_action_immediate_or_declared(crew):
    crew.referee("rounds")
    crew.ann("declare", who="Garvey", using="Pistol", dice=[3, 3, 3, 3])
    crew.ann("act", who="Garvey", text="shouts a warning", immediate=True)
    assert crew.ann.state["order"][0]["taken"] == 0
    crew.ann("act", who="Garvey", text="opens the hatch")
    assert crew.ann.state["order"][0]["taken"] == 1
    crew.ann("act", who="Garvey", text="closes it again")
    assert crew.ann.last[-1] == "This action was not declared."


def test_advantage_costs_points_and_may_give_courage():
    assert price("Patron") == 3
    assert build("Dauntless")["courage"] == build()["courage"] + 1


def test_attribute_five_of_them_from_1_to_5():
    assert list(build()["sheet"]["attributes"]) == ["Fitness", "Coordination", "Intellect", "Presence", "Psi"]
    for level in (0, 6):
        message = refusal("icon build --name V --template Human --overlay Pilot --buy", f"Fitness {level}")
        assert "from 1 to 5" in message


def test_attribute_test_adds_no_skill():
    assert roll("--sheet garvey --using Intellect --difficulty 5", "2,5,3") == ("success", 5)


def test_combined_test_is_the_best_and_1_for_each_other_success():
    def result(*flags):
        return run_json("icon combined --team '1+4, 1+3, 1+2, 1' --difficulty 7 --dice 5,4,5,2", *flags)[
            "result"
        ]

    assert result() == 9 + 2
    assert result("--ruling=team-failures=2") == 9 + 2 - 2


def test_combined_test_failures_may_delay():
    rolled = run_json("icon combined --team '1+4, 1, 1' --difficulty 7 --dice 5,4,2 --ruling team-delay=10")
    assert "They hold the work up by 20 minutes." in [line["text"] for line in rolled["trace"]]


def test_courage_points_come_after_the_dice_and_add_1_each(crew):
    crew.ann("test", who="Garvey", using="Sensors", difficulty=10, dice=[2, 3, 1])
    assert [it["result"] for it in crew.member(crew.ann, "Garvey")["options"]] == [6, 7, 8, 9, 10]
    crew.ann("courage", points=4)
    assert (crew.outcome, crew.courage()) == ("success", 0)


def test_courage_points_are_refunded_forced_granted_and_refreshed(crew):
    crew.referee("grant-courage", who="Garvey", points=-3, reason="Impulsive")
    assert crew.courage() == 1
    crew.referee("end-scene")
    crew.referee("refund", who="Garvey", reason="heroic sacrifice")
    crew.referee("grant-courage", who="Okoro", points=2)
    assert (crew.courage(), crew.courage("Okoro")) == (4, 6)
    crew.referee("grant-courage", who="Garvey", points=-4)
    crew.referee("end-episode")
    assert (crew.courage(), crew.courage("Okoro")) == (4, 6)


def test_d6():
    assert "from 1 to 6" in refusal("icon test --pool 1 --difficulty 4 --dice 7")


def test_development_points_buy_attributes_edges_and_advantages():
    assert [price(it) for it in ("Intellect 4", "Logic +2", "Ally", "Stealth 2")] == [4, 2, 2, 6]


def test_difficulty_is_met_at_or_above_and_has_named_ranges():
    assert roll("--pool 1 --difficulty 5", "5")[0] == "success"
    assert roll("--pool 1 --difficulty 5", "4")[0] == "failure"
    ranges = {"routine": (3, 5), "moderate": (6, 8), "challenging": (9, 11), "difficult": (12, 14)}
    for name, ends in (ranges | {"nearly impossible": (15, 20), "impossible": (21, 40)}).items():
        assert [category(end) for end in ends] == [name, name]


def test_disadvantage_gives_points():
    assert price("Sworn Enemy") == -3


def test_drama_die_is_the_first_and_a_6_adds_the_next_highest():
    assert roll("--pool 3 --difficulty 7", "6,2,4") == ("success", 10)
    assert roll("--pool 3 --difficulty 7", "4,6,6") == ("failure", 6)


def test_drama_die_1_may_be_a_complication(crew):
    crew.ann("test", who="Garvey", using="Sensors", difficulty=3, dice=[1, 6, 2])
    assert crew.outcome == "dramatic_success"
    assert crew.referee.state["complications"] == {"Garvey": "Shipboard Systems (Sensors)"}
    assert crew.ann.state["complications"] == {}
    crew.referee("complication", who="Garvey", text="The sweep is noticed.")
    assert crew.ann.last == ["A complication for Garvey: The sweep is noticed."]
    assert crew.referee.state["complications"] == {}


def test_drama_die_all_1s_is_a_dramatic_failure():
    assert roll("--pool 2 --difficulty 2 --skill 5 --courage 4", "1,1") == ("dramatic_failure", 10)


def test_single_test_die_is_rolled_again_once_only():
    assert roll("--pool 1 --difficulty 12", "6,6") == ("success", 12)
    assert "Too many dice" in refusal("icon test --pool 1 --difficulty 12 --dice 6,6,6")
    assert roll("--pool 1 --skill 5 --difficulty 3", "1")[0] == "dramatic_failure"


def test_dramatic_failure_is_6_below():
    assert roll("--pool 1 --difficulty 12", "5") == ("dramatic_failure", 5)
    assert [roll(f"--pool 1 --difficulty {it}", "5")[0] for it in (11, 10)] == ["dramatic_failure", "failure"]


def test_dramatic_success_is_6_above():
    assert roll("--pool 2 --difficulty 5", "6,6") == ("dramatic_success", 12)
    assert [roll(f"--pool 2 --difficulty {it}", "6,6")[0] for it in (6, 7)] == ["dramatic_success", "success"]


def test_edge_modifies_a_test():
    search = "--sheet garvey --using Search --difficulty 7"
    assert roll(search, "2,2,2,5") == ("success", 7)
    assert roll(f"{search} --ruling edge-effect=result", "2,2,4") == ("success", 7)
    assert roll("--pool 1 --edge -2 --difficulty 4", "4") == ("success", 4)


def test_edge_is_within_2_and_creation_changes_4():
    assert "from -2 to 2" in refusal("icon test --pool 3 --difficulty 7 --edge 3")
    assert build("Logic +2, Strength -2")["ok"]
    [problem] = build("Logic +2, Strength -2, Empathy +1", status=1)["problems"]
    assert problem["rule"] == "edge-budget"


def test_extended_test_takes_several():
    def outcome(dice):
        return run_json(f"icon extended --team 1+2 --total 12 --tries 2 --dice {dice}")["outcome"]

    assert [outcome("4,4"), outcome("4,3"), outcome("6,4")] == ["success", "failure", "success"]


def test_initiative_is_the_skill_about_to_be_used_with_reaction(crew):
    with pytest.raises(InputError, match="free posting"):
        crew.ann("declare", who="Garvey", using="Sensors")
    crew.referee("rounds")
    crew.bo("declare", who="Okoro", using="Drives", dice=[2, 3, 2])
    crew.ann("declare", who="Garvey", using="Sensors", dice=[2, 2, 2, 4])
    assert [(it["who"], it["initiative"]) for it in crew.ann.state["order"]] == [("Okoro", 8), ("Garvey", 7)]


def test_level_a_bought_skill_starts_at_1():
    assert price("Stealth 1") == 3
    assert "from 1 to" in refusal("icon build --name V --template Human --overlay Pilot --buy 'Stealth 0'")


def test_opposed_test_goes_to_the_higher_result():
    def outcome(dice):
        return run_json(f"icon opposed --pool 2 --skill 2 --against-pool 1 --against-skill 3 --dice {dice}")[
            "outcome"
        ]

    assert [outcome("2,5,3"), outcome("2,3,3")] == ["win", "lose"]


def test_overlay_gives_a_professions_skills():
    skills = {it["name"]: it for it in build(origin="--template Human --overlay Doctor")["sheet"]["skills"]}
    assert skills["Medicine"]["specializations"] == {"Surgery": 4}


def test_renown_has_five_signed_aspects_and_starts_with_1(crew):
    assert build(origin="--template Human --overlay Envoy")["sheet"]["renown"] == {
        "Aggression": -1,
        "Openness": 1,
    }
    before = crew.ann.odds("test", who="Garvey", using="Presence", difficulty=5)
    for aspect in ("Aggression", "Discipline", "Initiative", "Openness", "Skill"):
        crew.referee("award", who="Garvey", aspect=aspect, renown=-3)
    assert list(crew.sheet("Garvey").renown.values()) == [-3, -3, -2, -3, -2]
    assert crew.ann.odds("test", who="Garvey", using="Presence", difficulty=5) == before


def test_resistance_is_fitness_vitality_and_armour(crew):
    assert crew.sheet("Okoro").resistance == 4 + 1
    crew.bo("wear", who="Okoro", armour=2)
    assert crew.sheet("Okoro").resistance == 4 + 1 + 2


def test_round_is_five_seconds_and_is_asked_for(crew):
    crew.ann("rounds")
    assert crew.ann.state["round"] is None
    crew.referee("rounds")
    crew.referee("next-round")
    assert crew.ann.state["round"] == 2
    crew.referee("free-posting")
    assert (crew.ann.state["round"], crew.ann.last) == (None, ["Back to free posting, 10 seconds later."])


def test_skill_is_rarely_above_5():
    assert "rare-level" not in [it["rule"] for it in build("Stealth 5")["notes"]]
    assert "rare-level" in [it["rule"] for it in build("Stealth 6")["notes"]]


def test_skill_test_rolls_the_linked_attribute():
    assert roll("--sheet okoro --using 'Energy Weapon' --difficulty 6", "2,5,4") == ("success", 6)
    assert roll("--sheet okoro --using Demolitions --difficulty 6", "2,2,4,3") == ("success", 7)


def test_specialization_is_ahead_of_its_skill_and_may_be_required():
    results = [
        roll(f"--sheet garvey --using '{it}' --difficulty 7", "2,2,2")[1] for it in ("Sensors", "Helm")
    ]
    assert results == [2 + 3, 2 + 2]
    [problem] = build("Engineering 1", status=1)["problems"]
    assert problem["message"] == "Engineering needs a specialization, as in Engineering (Drives) 1 (2)."


def test_template_gives_a_species_attributes():
    assert list(build()["sheet"]["attributes"].values()) == [2, 2, 2, 2, 0]
    assert build(origin="--template Ishkari --overlay Pilot")["sheet"]["attributes"]["Psi"] == 2


@pytest.mark.parametrize(
    "modifier", ["--poor-visibility", "--off-hand", "--zero-gravity", "--wounds stunned"]
)
def test_test_modifier(modifier):
    assert roll(f"--pool 1 --difficulty 5 {modifier}", "5")[0] == "failure"
    assert roll(f"--pool 1 --difficulty 4 {modifier}", "5")[0] == "success"


def test_wound_level_seven_of_them_each_holding_the_resistance():
    levels = [run_json(f"icon wounds --resistance 3 --damage {it}")["outcome"] for it in range(21)]
    middle = ["stunned", "injured", "wounded", "incapacitated", "near_death"]
    assert levels == ["healthy"] * 4 + [level for level in middle for _ in range(3)] + ["killed"] * 2


@pytest.mark.parametrize("flags", ["--pool 3 --skill 3", "--sheet garvey --using Sensors"])
def test_garveys_scan(flags):
    assert roll(f"{flags} --difficulty moderate", "6,3,5") == ("dramatic_success", 14)
