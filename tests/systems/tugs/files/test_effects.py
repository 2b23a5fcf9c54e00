"""Reading weapons, armour, pools, modifiers and equipment."""

import pytest

from rulewright.systems.tugs import read_setting, read_sheet, template, write
from rulewright.systems.tugs.files.skill_list import merge_skills


@pytest.mark.parametrize(
    ("more", "rule"),
    [
        ('[weapons]\nOar = { skill = "Rowing", damage = "d6" }', "unknown-skill"),
        ('[weapons]\nOar = { skill = "Swim", damage = "lots" }', "bad-value"),
        ('[weapons]\nOar = { skill = "Swim" }', "missing"),
        ('[weapons]\nOar = "d6"', "bad-value"),
        ('[weapons]\nOar = { skill = "Swim", damage = 1, defences = "Duck" }', "unknown-skill"),
        ('[weapons]\nOar = { skill = "Swim", damage = 1, reach = 2 }', "unknown-key"),
        ("[armour]\nHide = -1", "bad-value"),
        ("[armour]\nHide = { stops = 1, modifies = -5 }", "bad-value"),
        ('[armour]\nHide = { stops = 1, modifies = { Swim = "very easy" } }', "bad-value"),
        ("[pools]\nLuck = {}", "unknown-secondary"),
        ("[pools]\nFocus = {}", "bad-value"),
        ('[combat]\ninitiative = "Speed"', "unknown-attribute"),
    ],
)
def test_a_fault_is_named_with_its_line(check, world, more, rule):
    [problem] = check(f"{world}\n{more}", status=1)["problems"]
    assert (problem["rule"], problem["line"]) == (rule, world.count("\n") + 3)


def test_a_setting_without_them_has_none(world):
    setting = read_setting(world)
    assert not any((setting.weapons, setting.armour, setting.pools, setting.initiative))


@pytest.mark.parametrize(
    "lines",
    ['equipment = ["sword", "Rope"]\nwearing = "MAIL"', "Equipment: sword, Rope, mail\nWearing: Mail"],
)
def test_equipment_is_read_as_typed_and_written_back(lines):
    thornmarch = read_setting(template("Thornmarch"))
    sheet = read_sheet(f'name = "Gil"\n{lines}', thornmarch)
    assert (sheet.equipment, sheet.wearing) == (("Sword", "Rope", "Mail"), "Mail")
    assert read_sheet(write(sheet), thornmarch) == sheet


def test_an_item_that_is_nearly_a_weapon_gets_a_note(check):
    found = check('system = "tugs"\nsetting = "Thornmarch"\nname = "Gil"\nequipment = ["Swrod", "Rope"]')
    assert [note["line"] for note in found["notes"] if note["rule"] == "plain-item"] == [4]


@pytest.mark.parametrize(
    ("cells", "cascade", "requires"),
    [
        ("Botany,Strength,hard,occupation", "life", ("Biology",)),
        ("name,attribute,difficulty,category\nBotany,Strength,hard,occupation", "life", ("Biology",)),
        ("name,attribute,difficulty,category,cascade\nBotany,Strength,hard,occupation", "", ("Biology",)),
        ("Botany,Strength,hard,occupation,,", "", ()),
    ],
)
def test_a_skill_keeps_what_its_row_has_no_column_for(world, cells, cascade, requires):
    botany = read_setting(merge_skills(world, cells).text).skills["Botany"]
    assert (botany.attribute, botany.cascade, botany.requires) == ("Strength", cascade, requires)
