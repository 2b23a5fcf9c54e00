import pytest
from support.timelord import BEST, WORST, Party

from rulewright.errors import InputError


def test_a_found_blaster_stays_on_full_kill_until_understood():
    party = Party(variable_power=True)
    party.referee("give", who="Tegan", item="Dalek gun (blaster, Wounds 8)", found=8)
    with pytest.raises(InputError, match="stays on full kill"):
        party.ann("declare", who="Tegan", target="Jamie", stun=True)
    assert (
        party.ann.odds("understand", who="Tegan", item="dalek gun")["To understand it"]["success"] == "1/18"
    )
    party.ann("understand", who="Tegan", item="dalek gun", dice=BEST)
    with pytest.raises(InputError, match="goes up to 8"):
        party.ann("declare", who="Tegan", target="Jamie", power=9)
    party.attack("Tegan", "Jamie", WORST, stun=True, power=1)
    assert party.damage("Jamie") == (0, 1)


def test_a_blaster_of_rating_10_is_safe_for_five_shots_and_its_bearer_is_not_told():
    party = Party(charge=True)
    party.referee("give", who="Jamie", item="blaster (Wounds 6)", charge=10)
    for shot in range(1, 7):
        party.attack("Jamie", "Drekkar", BEST if shot == 6 else None, range=20)
        assert ("Jamie’s blaster is empty." in party.ann.story) == (shot == 6)
    assert "Difficulty 10 − ability 6 is a difference of 4" in " ".join(party.referee.last)
    assert "charge 10" not in " ".join(party.ann.story)
    with pytest.raises(InputError, match="is empty"):
        party.ann("declare", who="Jamie", target="Drekkar")


def test_an_infallible_firearm_starts_each_adventure_full():
    party = Party(charge=True)
    party.referee("give", who="Jamie", item="infallible firearm (Wounds 5)", charge=1)
    party.attack("Jamie", "Drekkar", BEST, range=20)
    assert "empty" in party.ann.last[-1]
    party.referee("end-adventure")
    assert party.chance("Jamie", "Drekkar") == "5/6"
