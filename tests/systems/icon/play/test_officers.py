"""What an officer buys and carries, and which pack they go by."""

from pathlib import Path

import pytest
from support.cli import run_json

from rulewright import InputError
from rulewright.kit import Origin, Rulings
from rulewright.systems.icon import SYSTEM, read_sheet
from rulewright.systems.icon.pages import builder

OUTPOST = (Path(__file__).parents[4] / "examples/icon/outpost.toml").read_text(encoding="utf-8")


@pytest.fixture
def novice(crew):
    """Ann also plays Imre, who has spent none of the 51 points that a Human Engineer has over."""
    crew.ann("build-choose", template="Human", overlay="Engineer")
    crew.ann("build-finish", name="Imre", aspect="Skill")
    return crew


def test_experience_buys_the_list_in_its_own_hint(crew):
    crew.referee("award", who=["Guard"], experience=20)
    crew.referee("improve", who="Guard", buy="Dodge 2, Security (Alarms) 1 (2), Logic +1, Ally.")
    sheet = crew.sheet("Guard")
    bought = (
        sheet.skill("Dodge").level,
        sheet.skill("Security").specializations,
        sheet.edges,
        sheet.advantages,
    )
    assert (*bought, sheet.experience) == (2, {"Alarms": 2}, {"Logic": 1}, {"Ally": 2}, 11)


def test_a_list_that_costs_too_much_buys_nothing(crew):
    crew.referee("award", who=["Guard"], experience=4)
    before = crew.sheet("Guard")
    with pytest.raises(InputError, match="costs 5"):
        crew.referee("improve", who="Guard", buy="Dodge 2, Ally")
    assert crew.sheet("Guard") == before


def test_unspent_points_are_spent_later_and_after_experience(novice):
    assert novice.ann.state["unspent"]["Imre"] == 51
    novice.referee("award", who=["Imre"], experience=1)
    novice.ann.move("Buy Fitness 3, for 2 points", "Imre")
    sheet = novice.sheet("Imre")
    assert (sheet.attributes["Fitness"], sheet.experience, novice.ann.state["unspent"]["Imre"]) == (3, 0, 50)
    assert read_sheet(SYSTEM.sheets.write(sheet)) == sheet


@pytest.mark.parametrize(
    ("buy", "cause"),
    [
        ("Bluff 9, Endurance 9", "costs 54"),
        ("Strength +2, Focus +1", "Psi 0"),
        ("Telepathy 1", "Psi 0"),
        ("Strength +2, Empathy +2, Willpower +1", "creation allows 4"),
    ],
)
def test_unspent_points_keep_to_the_limits_of_creation(novice, buy, cause):
    with pytest.raises(InputError, match=cause):
        novice.ann("improve", who="Imre", buy=buy)


def test_the_builder_sells_nothing_that_has_no_dice(crew):
    crew.ann("build-choose", template="Human", overlay="Engineer")
    assert "Telepathy" not in dict(builder.context(crew.ann.view)["offers"])
    for phrase in ("Telepathy 1", "Focus -2"):
        with pytest.raises(InputError, match="Psi 0"):
            crew.ann("build-buy", buy=phrase)
    crew.ann("build-buy", buy="Telepathy 1, Psi 1")
    crew.ann("build-return", name="Psi")
    with pytest.raises(InputError, match="Psi 0"):
        crew.ann("build-finish", name="Imre", aspect="Skill")


def test_a_saved_sheet_with_a_skill_that_has_no_dice_still_opens():
    text = SYSTEM.sheets.example("garvey").replace("Diplomacy 1", "Telepathy 1")
    _, findings = SYSTEM.sheets.read(text, Origin(Rulings()))
    assert (findings.problems, [note.rule for note in findings.notes if note.place]) == ([], ["no-dice"])


def test_a_new_pack_leaves_officers_as_they_were(novice):
    def abilities():
        heal = novice.ann.odds("heal", who="Garvey", patient="Okoro")
        return heal, novice.ann.moves("Garvey"), novice.ann.state["unspent"]

    novice.referee("set", who="Okoro", wounds="injured")
    before = abilities()
    for _ in range(2):
        novice.referee("pack", text=OUTPOST)
        assert abilities() == before
    novice.referee("pack", text=OUTPOST, everyone=True)
    assert abilities()[0].keys() != before[0].keys()


def test_a_weapon_keeps_its_figures_as_it_passes(crew):
    pistol = crew.sheet("Garvey").weapons[0]
    crew.ann.move("Hand over Beam Pistol", "Garvey", to="Okoro")
    assert crew.sheet("Garvey").weapons == ()
    held = [(it.name, it.damage) for it in crew.sheet("Okoro").weapons]
    assert held == [("Beam Pistol", pistol.damage), ("Beam Pistol 2", pistol.damage)]


def test_items_are_picked_up_passed_on_and_saved(crew):
    for item in ("medkit", "medkit", "knife", "rope (30 m, frayed)"):
        crew.ann("pick-up", who="Garvey", item=item)
    crew.ann("hand-over", who="Garvey", item="medkit", to="Okoro")
    sheet = crew.sheet("Garvey")
    assert (sheet.items, crew.sheet("Okoro").items) == (("medkit", "rope (30 m, frayed)"), ("medkit",))
    assert read_sheet(SYSTEM.sheets.write(sheet)) == sheet
    assert sheet.weapons[-1].damage == "1d6+2"
    crew.ann.move("Drop Knife", "Garvey")
    assert "Knife" not in crew.sheet("Garvey").carried


def test_a_pasted_block_lists_equipment():
    sheet = read_sheet(
        "Vale\nFitness 2, Coordination 2, Intellect 2, Presence 2\nEquipment: medkit, 2 flares"
    )
    assert sheet.items == ("medkit", "2 flares")


@pytest.mark.parametrize(
    ("do", "fields"), [("wear", {"armour": 9}), ("pick-up", {"item": "Knife"}), ("improve", {"buy": "Ally"})]
)
def test_a_players_change_can_be_refused_and_needs_them_able(novice, do, fields):
    imre = novice.referee.view.character("Imre").id
    novice.referee("approve", change=imre)
    before = novice.sheet("Imre")
    novice.ann(do, who="Imre", **fields)
    assert novice.sheet("Imre") != before
    novice.referee("refuse", change=imre)
    assert novice.sheet("Imre") == before
    novice.referee("set", who="Imre", wounds="killed")
    with pytest.raises(InputError, match="cannot act"):
        novice.ann(do, who="Imre", **fields)


@pytest.mark.parametrize(
    ("term", "names"),
    [
        ("drama die", ["Drama Die"]),
        ("10", ["Challenging (9 to 11)"]),
        ("impossible", ["Impossible (21 and up)"]),
        ("dramatic", ["Dramatic failure", "Dramatic success"]),
    ],
)
def test_the_reference(term, names):
    assert list(run_json(f"icon reference --term '{term}'")["terms"]) == names
