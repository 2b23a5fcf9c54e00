"""Checking a setting, those that ship, and bringing in a list of skills."""

from pathlib import Path

import pytest
from support.cli import refusal, run, run_json

from rulewright import InputError
from rulewright.systems.tugs import Sheet, quick_build, read_setting, template
from rulewright.systems.tugs.files.library import TEMPLATES
from rulewright.systems.tugs.files.skill_list import merge_skills


@pytest.mark.parametrize(
    ("changes", "rule", "line", "words"),
    [
        (
            ('cascade = "life" }', 'requires = "Botany" }'),
            "cycle",
            20,
            "Biology requires Botany, which requires",
        ),
        (('requires = "Biology"', 'requires = "Botany"'), "cycle", 21, "Botany requires Botany"),
        (('s" = "Strength"', 's" = "Focus"', "Intelligence //", "hit points //"), "cycle", 15, "uses Focus"),
        (('requires = "Biology"', 'requires = "Biologie"'), "unknown-skill", 21, "Did you mean Biology?"),
        (('attribute = "Strength"', 'attribute = "Strenght"'), "unknown-attribute", 19, "Strength?"),
        (("Intelligence //", "Inteligence //"), "bad-formula", 16, "Try Intelligence // 3"),
        (("Intelligence // 3", "Hitpionts"), "bad-formula", 16, "Try Hit Points"),
        (("Intelligence // 3", ""), "bad-formula", 16, "It is empty"),
        (("Intelligence // 3", "d6"), "bad-formula", 16, "Nothing is rolled"),
        (("Intelligence // 3", "3 / (Strength - 10)"), "bad-formula", 16, "zero"),
        (("Intelligence // 3", "len('abc')"), "bad-formula", 16, "cannot be worked out"),
        (('"Hit Points" = "Strength"', ""), "missing", 14, "Every setting has Hit Points"),
        (('Focus = "Intelligence // 3"', ""), "missing", 14, "Every setting has Focus"),
        (("free = 70", ""), "missing", 5, "no free points"),
        (('"easy"', '"simple"'), "bad-value", 19, "Difficulty cannot be"),
        (("Biology = 6", "Zoology = 6"), "unknown-skill", 30, "Zoology"),
        (("Biology = 6", "Biology = 60"), "unaffordable-archetype", 29, "No one can afford Scholar"),
        (("[gifts]", "[gift]"), "unknown-key", 23, "Did you mean gifts?"),
        (("Limp = 2", "Limp = 2\nlimp = 1"), "duplicate", 28, "twice"),
        (("Limp = 2", 'Limp = 2\n[races.Elf]\ngifts = "Wings"'), "unknown-gift", 29, "Wings"),
    ],
)
def test_each_fault_has_its_line_and_fix(check, world, changes, rule, line, words):
    [problem] = check(world.but(*changes), status=1)["problems"]
    assert (problem["rule"], problem["line"]) == (rule, line)
    assert words in problem["message"]


@pytest.mark.parametrize(
    ("attribute", "formula", "focus"),
    [
        ("Social Status", "social_status // 3", 4),
        ("Know-how", "Know-how-Strength", 2),
        ("Str.", "=Str./3", 4),
        ("6th sense", "6th sense // 6", 2),
        ("Strength+", "Strength+ - Strength", 2),
        ("Strength Intelligence", "Strength - Intelligence + 1", 1),
        ("Max", "max(Max, Strength) ÷ 4", 3),
        ("3", "9 / 3", 3),
    ],
)
def test_a_formula_takes_names_as_the_setting_spells_them(world, attribute, formula, focus):
    text = world.but("[attributes]", f'[attributes]\n"{attribute}" = 12', "Intelligence // 3", formula)
    setting = read_setting(text)
    assert setting.derive(setting.averages()).secondary["Focus"] == focus


def test_every_fault_is_told_at_once(check, world):
    broken = world.but("Focus", "Will", '"easy"', '"simple"', '"Biology" }', '"Botany" }')
    assert [it["rule"] for it in check(broken, status=1)["problems"]] == ["missing", "bad-value", "cycle"]


def test_an_archetype_within_every_cap_may_still_cost_too_much(check, world):
    skills = "".join(
        f'S{n} = {{ attribute = "Strength", difficulty = "m", category = "o" }}\n' for n in range(6)
    )
    greedy = world.but("[gifts]", f"{skills}[gifts]") + "".join(f"S{n} = 15\n" for n in range(6))
    [problem] = check(greedy, status=1)["problems"]
    assert "at least 76 free points, and there are at most 72" in problem["message"]


def test_an_archetype_that_needs_hobby_points_is_no_fault(check, world):
    found = check(world.but("Biology = 6", "Biology = 28"))
    assert [note["rule"] for note in found["notes"]] == ["costly-archetype"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("Strength = 10", "Strength = 16"), "Strength is 16. The text advises 5 to 15"),
        (('s" = "Strength"', 's" = 40'), "Hit Points is 40. The text advises 5 to 15"),
        (("Intelligence // 3", "6"), "Focus is 6. The text advises 1 to 5"),
        (("free = 70", "free = 170"), "There are 200 skill points"),
        (("common = 30", "common = 3"), "96% of the skill points. The text advises 70%"),
        (("hobby = 20", "hobby = 36"), "is 36. The text advises 20 to 35"),
        (("free = 70", "free = 40"), "hobbies only with specific skills"),
        (("Ambidexterity = 1", "Ambidexterity = 6"), "is 6. The text advises 1 to 5"),
        (("Limp = 2", "Limp = 4"), "is 4. The text advises 1 to 3"),
        (("Biology = 6", "Biology = 7"), "10% of the free points. The text advises 40%"),
        (('"life" }', '"lief" }'), "alone in the cascade lief"),
    ],
)
def test_the_advised_ranges_are_notes(check, world, changes, words):
    assert any(words in note["message"] for note in check(world.but(*changes))["notes"])


def test_a_long_chain_of_prerequisites_needs_no_deep_stack(world):
    fields = 'attribute = "Strength", difficulty = "easy", category = "common"'
    chain = "".join(f'S{n} = {{ {fields}, requires = "S{(n + 1) % 1500}" }}\n' for n in range(1500))
    with pytest.raises(InputError, match=r"S0 requires S1, which requires S2, which requires …"):
        read_setting(world.but("[gifts]", f"{chain}[gifts]"))


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_shipped_setting_is_within_all_advice(check, name):
    assert check(run(f"tugs setting --template {name}").stdout) == {"ok": True, "problems": [], "notes": []}


@pytest.mark.parametrize("name", TEMPLATES)
def test_every_archetype_has_a_quick_build_that_spends_its_points(name):
    setting = read_setting(template(name))
    races = [*setting.races] or [""]
    for number, archetype in enumerate(setting.archetypes):
        built = quick_build(Sheet(race=races[number % len(races)], archetype=archetype), setting)
        assert (built.problems, built.receipt.left[:2]) == ([], (0, 0))


def test_what_ships():
    fantasy, future = read_setting(template("Thornmarch")), read_setting(template("Farlight"))
    assert fantasy.derive(fantasy.averages()).budget.free == 70
    assert fantasy.archetypes["Knight"].least == {
        "Ride": 10,
        "Edge weapons": 10,
        "Hast weapons": 4,
        "Etiquette": 4,
    }
    assert " ".join(future.attributes) == (
        "Strength Dexterity Stamina Intelligence Stability Will Charisma Education Technology "
        "Spot Listen Smell Quickness Social Status"
    )
    assert len(future.skills) >= 60
    assert {skill.attribute for skill in future.skills.values()} == set(future.attributes)


def test_a_quick_build_is_a_file_that_checks(tmp_path):
    run("tugs build --setting farlight --archetype MEDIC --race synthetic --out", tmp_path / "medic.toml")
    found = run_json("check", tmp_path / "medic.toml")
    assert (found["spent"]["free"], found["attributes"]["Stability"]) == (70, 13)
    assert "Did you mean Knight?" in refusal("tugs build --setting thornmarch --archetype night")


CELLS = """Name,Attribute,Difficulty,Category,Requires,Cascade
Climb,Strength,easy,common,,
Zoology,Intelligence,very hard,occupation,Biology,life
"""


@pytest.mark.parametrize(
    "cells",
    [
        CELLS,
        CELLS.replace(",", ";").replace("\n", "\r\n"),
        CELLS.replace(",", "\t").partition("\n")[2],
        "\ufeffMy skills, by me,,,,\n,,,,,\n" + CELLS.replace("\n", "\n,,,,,\n\n"),
        "sep=;\n" + CELLS.replace(",", " ; "),
        CELLS.replace("Strength,easy,common", "STRENGTH,E,Common").replace("very hard", "Very-Hard"),
        "Cascade,Type,Skill,Prerequisite,Related attribute,Diff\n,c,Climb,,strength,e\n"
        "life,o,Zoology,biology,intelligence,v",
    ],
)
def test_a_skill_list_reads_the_same_however_it_was_saved(world, cells):
    added = (
        'Climb = { attribute = "Strength", difficulty = "easy", category = "common" }\n'
        'Zoology = { attribute = "Intelligence", difficulty = "very hard", category = "occupation", '
        'cascade = "life", requires = "Biology" }\n'
    )
    assert merge_skills(world, cells).text == world.but("\n[gifts]", f"{added}\n[gifts]")


def test_a_listed_skill_replaces_its_namesake_and_nothing_else(world):
    world = world.but("[skills]", "[skills]\n# Mine")
    merged = merge_skills(world, 'Name,Attribute,Difficulty,Category,Page\nswim,Strength,hard,common,"3, 4"')
    assert merged.text == world.but('"easy"', '"hard"')
    assert str(merged) == "Skills added: 0. Replaced: 1. Left out: “Page”."


def test_a_cell_stays_text_in_the_setting(world):
    name = 'Say "no" = [x] # \\'
    cells = 'name\tattribute\tdifficulty\tcategory\n"{}"\tStrength\te\tc'.format(name.replace('"', '""'))
    assert name in read_setting(merge_skills(world, cells).text).skills


def test_every_bad_row_is_told_with_its_line(world, tmp_path):
    rows = "Run,Legs,easy,common,,\nFly,Strength,,common,,\nclimb,Strength,silly,common,Jump,\n"
    (tmp_path / "world.toml").write_text(world)
    (tmp_path / "list.csv").write_text(CELLS + rows)
    told = refusal("tugs skills", tmp_path / "world.toml", tmp_path / "list.csv")
    for words in (
        "Line 4: The setting has no attribute called “Legs”",
        "Line 5: Fly has no difficulty",
        "Line 6: climb is on line 2 too",
        "Line 6: The setting has no skill called “Jump”",
        "Line 6: Difficulty cannot be “silly”",
    ):
        assert words in told


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("Climb\nRun", "no row of headings"),
        ("Name,Attribute,Difficulty\nClimb,Strength,easy", "no column for category"),
        (CELLS.partition("\n")[0], "no skill under the headings"),
        (CELLS + "Run, jump,Strength,easy,common,,x", "more cells than there are headings"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(world, cells, words):
    with pytest.raises(InputError, match=words):
        merge_skills(world, cells)


def test_the_manuals_setting_is_sound(check):
    page = (Path(__file__).parents[4] / "docs" / "tugs.md").read_text(encoding="utf-8")
    setting = page.split("```toml\n")[1].partition("```")[0]
    assert check(setting) == {"ok": True, "problems": [], "notes": []}
