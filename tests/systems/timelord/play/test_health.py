import pytest
from support.timelord import BEST, WORST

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
