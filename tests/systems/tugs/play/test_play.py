"""Tests, Hit Points, the turn list and awards, and what a player may not learn from them."""

import pytest

from rulewright import InputError, NotAllowed
from rulewright.systems.tugs import SYSTEM
from rulewright.testing import Evening
from rulewright.web.screen import Screen


@pytest.fixture(autouse=True)
def _cast(referee, ann):
    referee("setting", template="Thornmarch")
    ann("add", example="Aldith")
    referee("add", example="Wolf", role="seen")


def hit_points(sitter, name):
    return sitter.state["numbers"][name]["hit_points"]["left"]


def test_anything_on_the_sheet_can_be_tested(ann):
    assert ann.odds("use", who="Aldith", using="ride", modifier="hard")["Ride"]["success"] == "1/2"
    ann("use", who="Aldith", using="locks", dice=[1])
    assert ann.last[-1] == "Failure"
    ann("use", who="Aldith", using="perception", modifier="very hard", dice=[1])
    assert ann.last[-1] == "Success"
    assert "attribute-tests" in [line.get("ruling") for line in ann.events[-1]["lines"]]
    with pytest.raises(NotAllowed):
        ann("use", who="Wolf", using="Brawl")
    with pytest.raises(NotAllowed):
        ann("use", who="Aldith", using="Brawl", secret=True)


def test_the_odds_of_resistance_are_for_those_who_know_the_resister(referee, ann):
    blow = {"who": "Aldith", "using": "Edge weapons", "against": "Wolf", "resisting": "Dodge"}
    [theirs], [hers] = referee.odds("use", **blow).values(), ann.odds("use", **blow).values()
    assert (theirs["success"], hers["success"]) == ("11/25", "4/5")
    referee("role", who="Wolf", role="open")
    assert list(ann.odds("use", **blow).values()) == [theirs]
    ann("use", **blow, dice=[16, 9])
    assert ann.last[-1] == "Blocked"


def test_someone_with_no_sheet_is_average(referee):
    referee("add", name="Guard")
    referee("use", who="Guard", using="Notice", dice=[5])
    assert referee.last[-2:] == ["Failure", "Guard has no sheet, so is average."]
    referee("hit-points", who="Guard", most=30, left=25)
    referee("heal", who="Guard", amount=2)
    assert referee.state["numbers"]["Guard"]["hit_points"] == {"left": 27, "most": 30}
    referee("hit-points", who="Guard", most=0)
    assert hit_points(referee, "Guard") == 10


def test_damage_comes_off_hit_points(referee, ann):
    assert ann.odds("damage", who="Aldith", amount="2d6")["Aldith stays up"]["success"] == "11/12"
    referee("damage", who=["Aldith", "Wolf"], amount="2d6-1", dice=[4, 6])
    assert (hit_points(ann, "Aldith"), ann.state["numbers"]["Wolf"]) == (2, {"down": True})
    ann("damage", who="Aldith", amount="d4-2", dice=[1])
    assert hit_points(ann, "Aldith") == 2
    referee("heal", who=["Aldith", "Wolf"], amount=50)
    assert (hit_points(ann, "Aldith"), ann.last[-1]) == (11, "Wolf is up again.")
    referee("undo")
    assert hit_points(referee, "Wolf") == 0
    with pytest.raises(NotAllowed):
        ann("heal", who="Wolf", amount=1)


def test_the_turn_list(referee):
    def turns(count):
        for _ in range(count):
            referee("turns-next")
            yield referee.state["turns"]["round"], referee.state["turns"]["now"]

    referee("add", name="Guard")
    referee("turns-add", who=["Aldith", "Guard", "Wolf"], by="initiative")
    assert list(turns(4)) == [(1, "Wolf"), (1, "Aldith"), (1, "Guard"), (2, "Wolf")]
    referee("turns-move", who="Guard", to=1)
    assert list(turns(2)) == [(2, "Guard"), (2, "Aldith")]
    referee("damage", who="Guard", amount=10)
    assert list(turns(1)) == [(3, "Wolf")]
    referee("remove", who="Wolf")
    assert list(turns(2)) == [(3, "Aldith"), (4, "Aldith")]
    referee("turns-clear")
    assert referee.state["turns"] == {"round": 0, "now": None, "order": []}


def test_awards_are_held_to_focus_skills_an_adventure(referee, ann):
    for skill in ("Ride", "Locks", "shield", "Ride", "Locks"):
        referee("award", who="Aldith", skill=skill)
    assert {"Ride": 17, "Locks": 6, "Shield": 15}.items() <= ann.state["numbers"]["Aldith"][
        "familiar"
    ].items()
    with pytest.raises(
        InputError, match="Focus lets 3 skills improve in one adventure, and Ride, Locks and Sh"
    ):
        referee("award", who="Aldith", skill="Dodge")
    referee("award", who="Aldith", skill="Shield", levels=-1)
    referee("award", who="Aldith", skill="Dodge")
    referee("award", who="Aldith", skill="Brawl", waive="A long winter")
    assert ann.last[-1].endswith("The referee waives that: A long winter")
    referee("end-adventure")
    referee("award", who="Aldith", skill="Notice")
    assert ann.state["numbers"]["Aldith"]["improved"] == ["Notice"]


@pytest.mark.parametrize(
    ("skill", "levels", "words"),
    [
        ("Joust", 5, "Joust 16 needs Ride at 16"),
        ("Strength", 1, "only skills improve"),
        ("Ride", -1, "0 awarded levels"),
        ("Ride", 90, "at most 99"),
        ("Ryde", 1, "Did you mean Ride?"),
    ],
)
def test_awards_that_are_refused(referee, skill, levels, words):
    with pytest.raises(InputError, match=words):
        referee("award", who="Aldith", skill=skill, levels=levels)


def everything_seen(sitter):
    pages = Screen(sitter.table).panels(sitter.view)
    blow = {"who": "Aldith", "using": "Ride", "against": "Beast"}
    with pytest.raises(InputError) as refused:
        sitter("use", **blow, resisting="Howling")
    return sitter.events, sitter.state, pages, sitter.odds("use", **blow), str(refused.value)


def test_evenings_that_differ_in_a_monster_send_a_player_the_same():
    wolf = SYSTEM.sheets.example("Wolf") + '[hobbies]\nHowling = { attribute = "Will" }'
    seen = []
    for secrets in (False, True):
        evening = Evening("tugs")
        referee, ann = evening.referee, evening.join("Ann")

        def secretly(do, secrets=secrets, referee=referee, **fields):
            if secrets:
                referee(do, id=f"{do} {len(referee.events)}", **fields)

        referee("setting", id="a", template="Thornmarch")
        ann("add", id="b", example="Aldith")
        referee("add", id="c", name="Beast", role="seen", **({"sheet": wolf} if secrets else {}))
        secretly("add", name="Lurker", example="Wolf")
        secretly("setting-draft", text="Notes for next week")
        secretly("build-skill", skill="Locks")
        secretly("turns-add", who="Lurker")
        referee("turns-add", id="d", who=["Beast", "Aldith"])
        for turn in range(3):
            if turn % 2 == 0:
                secretly("turns-next")
            referee("turns-next", id=f"turn {turn}")
        secretly("damage", who="Lurker", amount="d6")
        secretly("award", who="Beast", skill="Dodge")
        ann("use", id="e", who="Aldith", using="Ride", against="Beast", resisting="Dodge", dice=[9, 20, 2])
        referee("use", id="f", who="Beast", using="Brawl", dice=[20, 19])
        referee("damage", id="g", who="Beast", amount=5)
        referee("heal", id="h", who="Beast", amount=6)
        secretly("hit-points", who="Beast", most=40)
        seen.append((everything_seen(ann), referee.story))
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]
