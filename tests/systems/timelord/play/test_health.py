import pytest
from support.timelord import BEST, WORST, labels

from rulewright.errors import InputError


def test_4_shock_resting_at_strength_3(party):
    party.referee("damage", who="Tegan", points=4, kind="shock")
    party.referee("damage", who="Tegan", points=4)
    assert party.health("Tegan")["label"] == "Seriously wounded"
    party.referee("rest", turns=1)
    assert party.damage("Tegan") == (4, 1)
    party.referee("rest", days=1)
    assert (party.damage("Tegan"), party.health("Tegan")["label"]) == ((3, 0), "Lightly wounded")


def test_first_aid_works_once_on_each_kind_and_excess_is_lost(party):
    party.referee("set-ability", who="Tegan", ability="first aid", value=3)
    party.referee("damage", who="Jamie", points=1, kind="shock")
    party.referee("damage", who="Jamie", points=5)
    party.ann("treat", who="Tegan", patient="Jamie", kind="shock")
    assert party.damage("Jamie") == (5, 0)
    party.ann("treat", who="Tegan", patient="Jamie", kind="wounds")
    assert party.damage("Jamie") == (2, 0)
    for healer, message in (("Tegan", "already had First Aid"), ("Jamie", "has no First Aid")):
        with pytest.raises(InputError, match=message):
            party.ann("treat", who=healer, patient="Jamie", kind="wounds")


def test_waking_counts_shock_and_waits_for_time_to_pass(party):
    party.attack("Drekkar", "Jamie", BEST, stun=True)
    assert party.ann.odds("wake", who="Jamie")["To wake"]["success"] == "5/9"
    party.ann("wake", who="Jamie", dice=WORST)
    with pytest.raises(InputError, match="Wait until time passes"):
        party.ann("wake", who="Jamie")
    party.referee("rest", turns=1)
    party.ann("wake", who="Jamie")
    assert not party.health("Jamie")["down"]


def test_only_wounds_kill_and_the_referee_confirms_it(party):
    party.referee("damage", who="Tegan", points=20, kind="shock")
    party.referee("damage", who="Tegan", points=6)
    assert "against death" not in " ".join(party.referee.story)
    party.referee("damage", who="Tegan", points=1)
    assert "must test against death" in party.referee.last[-1]
    assert party.referee.odds("survive", who="Tegan")["To survive"]["success"] == "1/3"
    party.referee("survive", who="Tegan", dice=WORST)
    assert not party.health("Tegan")["dead"]
    party.referee("fate", who="Tegan", state="dead")
    assert party.ann.state["health"]["Tegan"]["dead"]


DEEDS = [
    ("declare", {"stance": "dodge"}),
    ("test", {"using": "Con", "difficulty": 4}),
    ("contest", {"using": "Con", "against": "Drekkar"}),
    ("treat", {"patient": "Jamie", "kind": "wounds"}),
    ("learn", {"ability": "TARDIS"}),
    ("understand", {"item": "ray gun"}),
    ("spend", {"ability": "Con"}),
    ("drop", {"item": "ray gun"}),
    ("hand-over", {"item": "ray gun", "to": "Jamie"}),
]


@pytest.mark.parametrize(
    ("do", "fields"), [("fate", {"state": "dead"}), ("fate", {"state": "down"}), ("damage", {"points": 7})]
)
def test_the_dead_the_fallen_and_those_whose_life_is_at_stake_do_nothing(party, do, fields):
    party.referee("damage", who="Jamie", points=1)
    party.referee("give", who="Tegan", item="ray gun", found=6)
    for _ in range(2):
        party.referee("end-adventure")
    party.referee(do, who="Tegan", **fields)
    for deed, given in DEEDS:
        with pytest.raises(InputError, match="cannot act"):
            party.ann(deed, who="Tegan", **given)
    assert not {move["command"]["do"] for move in party.ann.moves("Tegan")} & dict(DEEDS).keys()


def test_the_dead_are_not_attacked_and_have_no_more_adventures(party):
    party.referee("declare", who="Drekkar", target="Tegan")
    party.referee("fate", who="Tegan", state="dead")
    for do, fields in (
        ("resolve", {}),
        ("declare", {"who": "Jamie", "target": "Tegan"}),
        ("survive", {"who": "Tegan"}),
    ):
        with pytest.raises(InputError, match="Tegan is dead"):
            party.referee(do, **fields)
    party.referee("end-adventure")
    assert [party.sheet(who).adventures for who in ("Tegan", "Jamie")] == [0, 1]


@pytest.mark.parametrize("secret", [False, True])
def test_a_test_against_death_holds_up_the_turn(party, secret):
    party.ann.move("Dodge", "Tegan")
    party.referee("damage", who="Tegan", points=7, secret=secret)
    assert labels(party.referee, kind="answer") == []
    with pytest.raises(InputError, match="Tegan may die"):
        party.referee("resolve")
    # Holding up her own deeds would tell her that the damage was Wounds.
    assert ("Dodge" in labels(party.ann, "Tegan")) is secret
    party.referee.move("Test against death", "Tegan", dice=BEST)
    party.referee.move("Resolve the turn without Jamie and Drekkar")


def test_no_one_wakes_while_their_life_is_at_stake(party):
    party.referee("fate", who="Tegan", state="down")
    party.referee("damage", who="Tegan", points=7)
    assert labels(party.ann, "Tegan", "answer") == []
    with pytest.raises(InputError, match="life and death"):
        party.ann("wake", who="Tegan")


@pytest.mark.parametrize("failed", [False, True])
def test_may_die_ends_with_a_recovery(party, failed):
    party.referee("damage", who="Tegan", points=8)
    if failed:
        party.referee("survive", who="Tegan")
    party.referee("rest", days=1)
    assert labels(party.referee, "Tegan", "answer")
    party.referee("rest", days=1)
    assert labels(party.referee, "Tegan", "answer") == []
    party.ann.move("Dodge", "Tegan")
