from fractions import Fraction

import pytest
from support.timelord import BEST, WORST, Party, dice_in

from rulewright.errors import InputError

DALEK = "Dalek\nStrength: 6\nControl: 4\nSize: 2\nEquipment: Dalek gun (ranged weapon, Wounds 8, stun 4)"


def test_a_double_knockout_and_one_undo(party):
    party.ann("declare", who="Tegan", target="Jamie", weapon="fist", stun=True)
    party.ann("declare", who="Jamie", target="Tegan", weapon="fist", stun=True)
    before = party.referee.state
    party.referee("resolve", dice=BEST * 3)
    assert [(party.health(who)["down"], party.damage(who)) for who in ("Tegan", "Jamie")] == [
        (True, (0, 2))
    ] * 2
    with pytest.raises(InputError, match="is down"):
        party.ann("declare", who="Tegan", stance="dodge")
    party.referee("undo")
    assert party.referee.state == before


def test_armour_is_all_or_nothing(party):
    party.attack("Jamie", "Drekkar", [1, 2])
    assert party.damage("Drekkar") == (0, 0)
    party.attack("Jamie", "Drekkar", [1, 3])
    assert (party.damage("Drekkar"), party.health("Drekkar")["down"]) == ((4, 0), True)


def test_a_charge_that_falls_short_strikes_no_blow(party):
    assert Fraction(party.chance("Jamie", "Drekkar", range=5)) == Fraction(5, 9) ** 3
    party.attack("Jamie", "Drekkar", WORST, range=5)
    assert party.ann.last[-1] == "Jamie falls short of moving 5."


def test_group_fire_is_one_better_shot(party):
    party.referee("add", example="Drekkar", role="open", count=3)
    group = ["Drekkar 1", "Drekkar 2", "Drekkar 3"]
    party.ann("declare", who="Jamie", stance="dodge")
    assert party.chance(group, "Jamie", range=1, group=True) == "1/6"
    party.attack(group, "Jamie", BEST, range=1, group=True)
    assert party.damage("Jamie") == (6, 0)


@pytest.mark.parametrize(
    ("safe", "stun", "damage"), [(True, False, (8, 0)), (True, True, (0, 8)), (False, True, (4, 0))]
)
def test_the_dalek_gun(safe, stun, damage):
    party = Party(safe_combat=safe)
    party.referee("add", sheet=DALEK, role="open")
    party.attack("Dalek", "Tegan", None, stun=stun)
    assert party.damage("Tegan") == damage


def test_the_watch_stops_one_bullet_from_the_front(party):
    party.referee("give", who="Tegan", item="bullet-proof watch")
    party.referee(
        "add", sheet="Thug\nControl: 9\nEquipment: revolver (firearm, Wounds 4)", role="open", count=2
    )
    assert [party.chance("Thug 1", "Tegan", behind=behind) for behind in (False, True)] == ["0", "1"]
    party.attack(["Thug 1", "Thug 2"], "Tegan", None)
    assert (party.damage("Tegan"), len(party.sheet("Tegan").equipment)) == ((4, 0), 1)


@pytest.mark.parametrize(
    "gun", ["Dalek gun", "Dalek gun (ranged weapon, Wounds 8)", "Dalek gun (blaster, Wounds 8)"]
)
@pytest.mark.parametrize(("safe", "damage"), [(True, (0, 8)), (False, (4, 0))])
def test_a_dalek_gun_stuns_however_it_is_written(gun, safe, damage):
    party = Party(safe_combat=safe)
    party.referee("give", who="Drekkar", item=gun)
    party.attack("Drekkar", "Tegan", None, weapon="dalek", stun=True)
    assert party.damage("Tegan") == damage


def test_those_who_fire_to_stun_are_a_group_of_their_own(party):
    party.referee("add", example="Drekkar", role="open", count=3)
    party.referee("declare", who="Drekkar 1", target="Jamie", group=True)
    party.attack(["Drekkar 2", "Drekkar 3"], "Jamie", WORST, group=True, stun=True)
    assert party.damage("Jamie") == (0, 6)


def test_a_weapon_that_is_gone_is_not_replaced_by_one_with_a_longer_name(party):
    for item in ("pistol", "laser pistol"):
        party.referee("give", who="Jamie", item=item)
    party.ann("declare", who="Jamie", target="Drekkar", weapon="pistol")
    party.ann("drop", who="Jamie", item="pistol")
    with pytest.raises(InputError, match="declare again"):
        party.referee("resolve")


@pytest.mark.parametrize(("certain", "rolled"), [(False, 6), (True, 0)])
def test_a_certain_blow_at_secret_numbers_takes_no_dice_if_the_referee_says(certain, rolled):
    party = Party("seen", certain_results=certain)
    party.referee("drop", who="Drekkar", item="metal skin")
    party.attack("Jamie", "Drekkar", None)
    assert dice_in(party.referee.events[-1]) == rolled
    assert party.damage("Drekkar") == (4, 0)
    assert "Size 2" not in " ".join(party.ann.story)
