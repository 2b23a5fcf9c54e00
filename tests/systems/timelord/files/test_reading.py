from dataclasses import replace

import pytest
from support.cli import refusal, run, run_json

from rulewright.errors import InputError
from rulewright.kit import Origin, Rulings
from rulewright.systems.timelord import SYSTEM, read_sheet
from rulewright.systems.timelord.rules.abilities import Ability
from rulewright.systems.timelord.rules.sheet import Device, Item, Kind, Lesson

SHEETS = SYSTEM.sheets
SIMONE = SHEETS.example("simone")
JAMIE = """Jamie

Abilities and special abilities
Strength: 5, Cheat Death 1
Control: 4, Brawling 2, Edged Weapons 2, Marksmanship 2, Mountaineering 2
Size: 4
Weight: 4
Move: 3, Running 1
Knowledge: 3
Determination: 4
Awareness: 3, Acute Hearing 1, Musicianship (bagpipes) 1
Equipment: dirk (edged weapon, Wounds 4)
"""


def read(text):
    return SHEETS.read(text, Origin(Rulings()))


def legal(text):
    sheet, findings = read(text)
    findings.insist()
    return sheet


@pytest.mark.parametrize("name", SHEETS.example_names)
def test_each_example_is_legal_and_written_as_it_is_shipped(name):
    assert SHEETS.write(legal(SHEETS.example(name))) == SHEETS.example(name)


def test_everything_on_a_sheet_survives_writing():
    sheet = replace(
        legal(SHEETS.example("jamie")).having(Ability("Caber Tossing (pine)", "Strength"), 2),
        name='"Jamie" \\ #1',
        background="Two lines,\n[with] = signs.",
        rank=Item("sergeant", 3),
        equipment=(Item("gun", 0, Kind.BLASTER, 8, 4, puzzle=8), Item("fob", 4, device=Device.WATCH)),
        adventures=2,
        lessons=(Lesson("Running", True, 3, 4), Lesson("Con", False, 1, 5)),
    )
    assert legal(SHEETS.write(sheet)) == sheet


@pytest.mark.parametrize(
    "typed",
    [
        JAMIE,
        JAMIE.replace("\n", "\r\n\r\n"),
        "My companions\n" + JAMIE.replace(",", ";"),
        JAMIE.replace(": ", "\t").replace("Equipment\t", "Equipment:\n- "),
        JAMIE.replace(": ", ",").replace("Equipment,", "Equipment: "),
        JAMIE.replace("Cheat Death", "CHEAT_death").replace("Size: 4\n", "• size 4, "),
    ],
)
def test_a_stat_block_as_people_paste_it(typed):
    assert legal(typed) == legal(SHEETS.example("jamie"))


def test_a_stat_block_adds_an_ability_of_its_own_but_not_a_slip():
    sheet, findings = read("Bo\nControl: 3, Juggling 2, Brawlng 1\nStrength 3, Musicianship")
    assert sheet.find("juggling") == Ability("Juggling", "Control", 2)
    assert [(each.line, each.message[-22:]) for each in findings.problems] == [
        (2, "ommon one it is under."),
        (3, " it as Musicianship 2."),
    ]
    assert "Did you mean Brawling?" in findings.problems[0].message


def test_toml_as_people_type_it():
    typed = SIMONE.replace('"Cheat Death"', "cheat death").replace("[abilities]", "[ ABILITIES ]")
    typed = "Simone's sheet\n" + typed.replace("Bench-thumping", "bench_thumping").replace(
        '"Simone"', "“Simone”"
    )
    assert legal(typed.replace("\n", "\r\n").replace("[0, 1, 3, 2]", "0 1 3 2")) == legal(SIMONE)


def test_all_problems_come_at_once_each_with_its_line(tmp_path):
    file = tmp_path / "simone.toml"
    broken = SIMONE.replace("Driving", "Drivng").replace("Weight = 3", "Weight = 5")
    file.write_text(broken.replace('"Cheat Death" = 2', '"Cheat Death" = 3').replace("name", "nmae"))
    report = run_json("check", file, status=1)
    lines = file.read_text().splitlines()
    found = {each["rule"]: lines[each["line"] - 1] if each["line"] else None for each in report["problems"]}
    assert found == {
        "missing": None,
        "unknown-key": 'nmae = "Simone"',
        "tokens": "[creation]",
        "special-cap": '"Cheat Death" = 3',
        "range": "Weight = 5",
        "unknown-ability": "Drivng = 2",
    }
    assert "Did you mean Driving?" in run("check", file, status=1).stdout


def test_check_recognises_a_stat_block_and_refuses_what_is_no_sheet(tmp_path):
    file = tmp_path / "sheet.txt"
    file.write_text(JAMIE, encoding="utf-8-sig")
    assert run_json("check", file)["ok"]
    file.write_text(JAMIE, encoding="utf-16")
    assert "not UTF-8" in refusal("check", file)
    file.write_text("Shopping list")
    assert "does not say its game" in refusal("check", file)


@pytest.mark.parametrize(("who", "chance"), [("tegan", "5/9"), ("jamie", "1/6")])
def test_stopping_the_time_rotor_from_a_sheet(who, chance):
    assert (
        run_json(f"timelord test --sheet {who} --using tardis --difficulty 6 --odds")["outcomes"]["success"]
        == chance
    )


def test_a_misspelt_ability_gets_a_suggestion():
    assert "Did you mean TARDIS?" in refusal("timelord test --sheet tegan --using tradis --difficulty 6")


def test_ordinary_equipment_in_a_stat_block():
    sheet = legal("Bo\nStrength 3\nEquipment: sword, revolver, Armour 4")
    assert ([it.name for it in sheet.weapons], sheet.armour) == (["revolver", "sword", "fist"], 4)


def test_a_stat_block_with_no_name_fails_the_check_but_a_table_may_name_it(tmp_path, party):
    nameless = JAMIE.removeprefix("Jamie\n")
    (tmp_path / "sheet.txt").write_text(nameless)
    assert [it["rule"] for it in run_json("check", tmp_path / "sheet.txt", status=1)["problems"]] == [
        "missing"
    ]
    party.referee("add", sheet=nameless, name="Hamish")
    assert party.sheet("Hamish").value("Brawling") == read_sheet(nameless).value("Brawling") == 2
    with pytest.raises(InputError):
        party.referee("add", sheet=nameless)


def test_a_file_that_underpays_or_moves_a_listed_ability_still_opens_with_a_note():
    typed = SIMONE.replace("Driving = 2", 'Driving = { under = "Control", value = 1 }')
    sheet, findings = read(typed + '[[equipment]]\nname = "revolver"\ncost = 1\n')
    assert (findings.problems, {it.rule for it in findings.notes}) == ([], {"moved-ability", "price"})
    assert (sheet.find("Driving").under, sheet.equipment[0].cost) == ("Control", 1)
