from dataclasses import replace

import pytest
from support.timelord import BEST, WORST, Party, example

from rulewright.errors import InputError
from rulewright.systems.timelord import Item, write
from rulewright.systems.timelord.play.shelves import CHARGES
from rulewright.systems.timelord.rules import creation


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


def test_a_gun_keeps_its_figures_and_its_charge_as_it_passes():
    party = Party(charge=True)
    party.referee("give", who="Jamie", item="blaster (Wounds 7)", charge=1)
    party.referee("give", who="Tegan", item="blaster", charge=20)
    party.attack("Jamie", "Drekkar", BEST, range=20)
    party.ann.move("Hand over blaster", "Jamie", to="Tegan")
    assert [item.name for item in party.sheet("Jamie").equipment] == ["dirk"]
    assert party.sheet("Tegan").weapon("blaster 2").wounds == 7
    attacks = {move["command"].get("weapon") for move in party.ann.moves("Tegan")}
    assert attacks == {"blaster", "laser cutter", "fist", None}
    charges = party.referee.view.state.all(CHARGES).values()
    assert sorted((it.rating, it.shots) for it in charges) == [(1, 1), (20, 0)]


def test_a_token_neither_comes_back_nor_passes_with_what_it_bought(party):
    sheet = example("simone")
    sheet = replace(sheet.having(sheet.ability("Mechanics"), 0), equipment=(Item("torch", 1),))
    party.ann("add", sheet=write(sheet))
    party.ann("say", text="/give Simone: torch to Jamie")
    assert (creation.payment(party.sheet("Simone")).left, party.sheet("Jamie").item("torch").cost) == ({}, 0)


def test_the_referee_takes_an_item_from_the_fallen_and_none_is_lost_to_someone_with_no_sheet(party):
    party.referee("add", name="Shadow", role="seen")
    party.referee("fate", who="Drekkar", state="dead")
    party.referee("hand-over", who="Drekkar", item="blaster", to="Jamie")
    with pytest.raises(InputError, match="no sheet"):
        party.ann("hand-over", who="Jamie", item="blaster", to="Shadow")
    assert party.sheet("Jamie").weapons[0].name == "blaster"
