"""Whole scenes played from the chat line alone."""

import pytest

from rulewright.errors import InputError


def post(sitter, text, *dice):
    sitter("say", text=text, dice=list(dice))


@pytest.mark.parametrize(
    "line",
    [
        "/combine Power 12 with Okoro and Guard # Lift it",
        "/COMBINE garvey: engineering (power) vs difficult (12), with okoro, guard,#Lift it",
    ],
)
def test_a_combined_test(crew, line):
    post(crew.ann, line)
    assert crew.bo.last == ["Lift it: Garvey, Okoro and Guard to roll.", "Difficulty 12"]
    post(crew.bo, "/throw dark", 2, 6, 1, 1)
    post(crew.bo, "/c 1")
    post(crew.referee, "/throw Guard: Fitness", 6, 4)
    post(crew.ann, "/throw", 2, 2, 2)
    post(crew.ann, "/c 0")
    assert "The best result is 11, and 1 helper reached 10: 12." in crew.ann.last
    assert crew.outcome == "success"


@pytest.mark.parametrize("terms", ["20 in 2 tries", "20 x2", "20, in 2", "20×2"])
def test_an_extended_test(crew, terms):
    post(crew.ann, f"/extend Sensors {terms}")
    for dice, outcome in (((6, 2, 2), "under_way"), ((2, 6, 2), "success")):
        post(crew.ann, "/throw", *dice)
        post(crew.ann, "/c 0")
        assert crew.outcome == outcome


@pytest.mark.parametrize("line", ["Power 17 secret with Okoro", "Power 17 with Okoro secret"])
def test_a_teams_difficulty_may_be_secret(crew, line):
    post(crew.referee, f"/combine Garvey: {line}")
    assert [any("17" in text for text in it.story) for it in (crew.referee, crew.ann)] == [True, False]


def test_a_round_of_combat(crew):
    post(crew.referee, "/rounds")
    post(crew.ann, "/declare Pistol", 4, 2, 2, 2)
    post(crew.referee, "/init Guard: Rifle", 2, 2)
    post(crew.ann, "/act shouts: get down, immediate")
    assert crew.bo.last == ["Garvey, at once: shouts: get down"]
    post(crew.ann, "/attack Guard", 5, 2, 2)
    post(crew.ann, "/throw", 2, 2)
    post(crew.referee, "/act guard: surrenders")
    assert [it["taken"] for it in crew.ann.state["order"]] == [1, 1]
    assert crew.wounds("Guard") == "stunned"
    post(crew.referee, "/rounds Next")
    assert crew.ann.state["round"] == 2
    post(crew.referee, "/rounds end")
    post(crew.bo, "/heal Guard with First Aid", 6, 6, 1, 1)
    assert (crew.ann.state["round"], crew.wounds("Guard")) == (None, "healthy")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/combine Power with Okoro", "the skill and then the difficulty"),
        ("/combine Power 12 with Okorro", "Did you mean Okoro"),
        ("/combine Power 12", "two characters or more"),
        ("/extend Power 30", "the total and the tries"),
        ("/throw", "No roll of yours is waiting for dice"),
        ("/rounds now", "Write /rounds alone"),
        ("/rounds end", "referee"),
        ("/act", "Write it as /act"),
        ("/act Garvey:", "Write it as /act"),
        ("/heal", "Write it as /heal"),
    ],
)
def test_a_slip_is_told_to_its_sender_alone(crew, line, message):
    before = crew.referee.events
    with pytest.raises(InputError, match=message):
        post(crew.ann, line)
    assert crew.referee.events == before


@pytest.mark.parametrize(
    "line", ["/dodge", "/dodge with Acrobatics", "/attack Guard with rifle", "/heal Okoro", "/rounds"]
)
def test_a_remark_is_shown_and_is_no_name(crew, line):
    crew.referee("set", who="Okoro", wounds="stunned")
    crew.ann("say", text=f"{line} # note: diving")
    assert "note: diving" in " ".join(crew.bo.last)


@pytest.mark.parametrize(
    "line", ["/courage 2 for stealth", "/c Garvey: 2 for 2 # hush", "/courage 2 on Stealth"]
)
def test_courage_says_which_roll_it_is_for(crew, line):
    crew.ann("test", who="Garvey", using="Dodge", difficulty=7, dice=[3, 3, 3, 3])
    crew.ann("test", who="Garvey", using="Stealth", difficulty=7, dice=[3, 3, 3])
    for unclear in ("/courage 2", "/courage 2 for Garvey", "/courage 2 for 3", "/courage 2 for Helm"):
        with pytest.raises(InputError, match=r"\(1\) .*Dodge.*\(2\) .*Stealth"):
            crew.ann("say", text=unclear)
    crew.ann("say", text=line)
    assert (crew.outcome, [roll["purpose"] for roll in crew.open]) == ("success", ["Dodge"])


def test_a_throw_says_which_roll_it_is_for(crew):
    for using in ("Stealth", "Search"):
        crew.ann("say", text=f"/contest {using} vs Okoro")
    crew.bo("say", text="/throw for 2")
    assert [roll["members"][1]["stage"] for roll in crew.open] == ["roll", "wait"]


def test_items_purchases_requests_and_the_reference(crew):
    crew.referee("end-episode", experience=3)
    for line in ("/take medkit", "/drop pistol", "/improve Dodge 3", "/test Sensors ? # Life signs"):
        crew.ann("say", text=line)
    sheet = crew.sheet("Garvey")
    assert (sheet.carried, sheet.skill("Dodge").level) == (["medkit"], 3)
    assert crew.referee.moves("Garvey")[0]["command"]["do"] == "set-difficulty"
    before = crew.bo.story
    crew.ann("say", text="/lookup courage")
    assert (crew.ann.last[0].partition(":")[0], crew.bo.story) == ("Courage", before)
