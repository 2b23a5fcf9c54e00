import pytest
from support.timelord import BEST, outcomes

from rulewright.errors import InputError


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Jamie: Drekkar", {"weapon": "laser pistol", "range": 0, "stun": False}),
        ("Jamie: drekkar with the dirk # for the clan", {"weapon": "dirk"}),
        (
            "Jamie: Drekkar with pistol at range 2 to stun",
            {"weapon": "laser pistol", "range": 2, "stun": True},
        ),
        ("Jamie: Drekkar to kill, moving 1, range 3, with laser", {"move": 1, "range": 3, "stun": False}),
    ],
)
def test_attack(party, text, fields):
    party.referee("give", who="Jamie", item="laser pistol")
    party.ann("say", text=f"/attack {text}")
    assert party.ann.state["declarations"]["Jamie"].items() >= {"target": "Drekkar", **fields}.items()


def test_a_player_with_one_character_need_not_name_it(party):
    party.ann("release", who="Jamie")
    party.referee("damage", who="Jamie", points=2, kind="shock")
    party.ann("say", text="/treat Jamie for shock with first aid")
    assert party.damage("Jamie") == (0, 1)
    party.ann("say", text="/dodge # diving")
    assert party.ann.state["declarations"]["Tegan"]["stance"] == "dodge"
    party.referee("say", text="/resolve")
    party.referee("say", text="/rest 1 turn")
    assert (party.ann.state["turn"], party.damage("Jamie")) == (2, (0, 0))
    party.referee("fate", who="Tegan", state="down")
    party.ann("say", text="/wake")
    for _ in range(2):
        party.referee("end-adventure")
    party.ann("say", text="/learn TARDIS", dice=BEST)
    assert party.sheet("Tegan").value("TARDIS") == 2


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("/contest Tegan: Con vs Jamie: Determination # a fib", "success"),
        ("/contest Tegan: Strength vs. Jamie", "failure"),
        ("/test Jamie: Musicianship (bagpipes) 4 # a lament", "success"),
        ("/test Jamie: TARDIS 4", "failure"),
    ],
)
def test_tests_and_contests(party, text, outcome):
    party.ann("say", text=text, dice=[1, 2])
    assert outcomes(party.ann.events[-1]) == [outcome]


def test_a_test_with_no_difficulty_waits_for_the_referee(party):
    party.ann("say", text="/test Tegan: TARDIS # to get home")
    party.referee.move("Set the difficulty of TARDIS", "Tegan", difficulty=6)
    assert party.ann.moves("Tegan")[0]["odds"][0]["success"] == "5/9"


@pytest.mark.parametrize(
    "text", ["/attack", "/contest Tegan: Con", "/dodge", "/rest a while", "/treat", "/learn"]
)
def test_a_line_that_says_too_little_is_shown_how_to_write_it(party, text):
    before = party.referee.state
    with pytest.raises(InputError, match=text.split()[0]):
        party.referee("say", text=text)
    assert party.referee.state == before
