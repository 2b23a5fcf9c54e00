"""Checking a character's file."""

import pytest
from support.cli import refusal, run, run_json

from rulewright.systems.tugs import SYSTEM, appraise, read_setting, read_sheet, write


def rules(found, kind="problems"):
    return [each["rule"] for each in found[kind]]


def test_ines(check, ines):
    found = check(ines)
    assert (found["ok"], found["problems"], found["notes"]) == (True, [], [])
    assert found["spent"] == {"common": 3, "free": 19, "hobby": 8}
    assert found["left"] == {"common": 27, "free": 53, "hobby": 12}
    assert found["secondary"] == {"Hit Points": 9, "Focus": 3}
    assert found["levels"] == {"Swim": 8, "Biology": 16, "Botany": 8}


@pytest.mark.parametrize(
    ("changes", "rule", "line", "words"),
    [
        (("Strength = 9", "Strength = 6"), "attribute-range", 9, "Choose from 7 to 13"),
        (("Strength = 9", "Strength = 10"), "attribute-balance", 8, "Take 1 off"),
        (("Strength = 9", "Strength = 0"), "bad-value", 9, "from 1 to 99"),
        (
            ("Biology = 16", "Biology = 18"),
            "skill-cap",
            13,
            "18 free points, and one skill may take 17 (25% of 70)",
        ),
        (("Botany = 8", "Botany = 17"), "prerequisite", 14, "needs Biology at 17"),
        (("Botany = 8", "Botany = 5"), "starting-level", 14, "gives level 6"),
        (("Biology = 16", "Biology = 8"), "archetype", 13, "calls for 6 points in Biology, which has 5"),
        (("Swim = 8", "Swim = 16"), "hobby-levels", 18, "stop at level 15"),
        (("Swim = 1", "Swim = 3"), "hobby-levels", 18, "cannot pay for 3"),
        (("Swim = 8\n", ""), "hobby-levels", 17, "Buy Swim first"),
        (("level = 9", "level = 22"), "hobby-points", 20, "Give back 1"),
        (("level = 9", "level = 6"), "starting-level", 21, "gives level 7"),
        (("Chess", "botany"), "hobby", 21, "is a skill here"),
        (("Botany", "Botny"), "unknown-skill", 14, "Did you mean Botany?"),
        (('"Limp"', '"Limb"'), "unknown-drawback", 6, "Did you mean Limp?"),
        (('"Limp"', '"Limp", "limp"'), "duplicate", 6, "twice"),
        (("Scholar", "Soldier"), "unknown-archetype", 4, "Scholar"),
        (("[hobby_levels]", "[hoby_levels]"), "unknown-key", 17, "Did you mean hobby_levels?"),
    ],
)
def test_each_broken_rule_has_its_line_and_fix(check, ines, changes, rule, line, words):
    [problem] = [it for it in check(ines.but(*changes), status=1)["problems"] if it["rule"] == rule]
    assert problem["line"] == line
    assert words in problem["message"]


def test_every_problem_is_told_at_once(check, ines):
    broken = ines.but("Strength = 9", "Strength = 14", "Biology = 16", "Biology = 19", "Botany", "Botny")
    expected = ["attribute-balance", "attribute-range", "skill-cap", "unknown-skill", "hobby-levels"]
    assert rules(check(broken, status=1)) == expected


def test_the_cap_is_a_ruling_and_common_points_are_outside_it(check, ines):
    assert check(ines.but("Biology = 16", "Biology = 17"))["spent"]["free"] == 21
    assert check(ines.but("Biology = 16", "Biology = 18"), flags="--ruling skill-cap=30")["skill_cap"] == 21
    swimmer = check(ines.but("Swim = 8", "Swim = 32", "Swim = 1\n", ""))
    assert {"name": "Swim", "common": 30, "free": 16}.items() <= swimmer["receipt"][2].items()


def test_gifts_cost_free_points_and_drawbacks_earn_them(check, ines, world):
    dear = world.but("Ambidexterity = 1", "Ambidexterity = 54")
    assert check(ines, dear)["left"]["free"] == 0
    assert rules(check(ines.but('"Limp"', ""), dear, status=1)) == ["free-points"]
    capped = world + "[caps]\ngifts = 0\ndrawbacks = 1"
    assert rules(check(ines, capped, status=1)) == ["gift-cap", "drawback-cap"]


def test_a_race_has_its_own_averages_and_free_traits(check, ines, world):
    world += '[races.Ogre]\nStrength = 14\ngifts = ["Ambidexterity"]\ndrawbacks = ["Limp"]'
    ogre = ines.but('name = "Ines"', 'name = "Ines"\nrace = "ogre"', "Swim = 8", "Swim = 9")
    assert rules(check(ogre, world, status=1)) == ["attribute-range"]
    found = check(ogre.but("Strength = 9", "Strength = 13"), world)
    assert (found["spent"]["free"], found["earned"], found["secondary"]["Hit Points"]) == (18, 0, 13)


def test_an_innate_gift_cannot_be_bought(check, ines, world):
    innate = world.but("Ambidexterity = 1", "Ambidexterity = { innate = true }")
    assert rules(check(ines, innate, status=1)) == ["innate"]


def test_budgets_follow_age_and_attributes(check, ines, world):
    world = world.but("free = 70", 'free = "age + hit points * 9 / 2"') + "[age]\nleast = 16\nmost = 60"
    assert "missing" in rules(check(ines, world, status=1))
    assert rules(check(ines.but("name =", "age = 61\nname ="), world, status=1)) == ["age"]
    found = check(ines.but("name =", "age = 30\nname ="), world)
    assert (found["left"]["free"], "fractions" in found["rulings"]) == (70 + 2 - 19, True)


def test_a_formula_that_fails_for_one_character_says_so(check, ines, world):
    odd = world.but('"Intelligence // 3"', '"3 / (Strength - 9)"')
    assert rules(check(ines, odd, status=1)) == ["bad-formula"]


def test_house_rulings_are_notes(check, ines, world):
    assert rules(check(ines.but("Strength = 9", "Strength = 8")), "notes") == ["net-cut"]
    free = ines.but('archetype = "Scholar"', "")
    assert rules(check(free), "notes") == ["archetype-required"]
    assert rules(check(free, status=1, flags="--ruling archetype-required=on")) == ["archetype"]
    easy = world.but('"hard"', '"easy"', '"moderate"', '"very hard"')
    resting = free.but("Biology = 16\n", "", "Botany = 8", "Botany = 5")
    assert "prerequisite-level" in rules(check(resting, easy), "notes")


def test_a_waiver_covers_its_rule_and_name_alone(check, ines):
    waiver = '[[waivers]]\nrule = "Skill cap"\nonly = "biology"\nreason = "A prodigy"'
    found = check(ines.but("Biology = 16", "Biology = 20") + waiver)
    assert found["notes"][0]["message"] == "The referee waives the skill-cap rule (biology): A prodigy"
    both = ines.but("Biology = 16", "Biology = 20", "Botany = 8", "Botany = 20") + waiver
    assert [it["place"] for it in check(both, status=1)["problems"]] == ["skills.Botany"]
    assert rules(check(ines + '[[waivers]]\nrule = "all"', status=1)) == ["missing"]


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.upper(),
        lambda text: text.lower().replace("hobby_levels", "Hobby Levels"),
        lambda text: "\ufeffMy notes, second try\n\n" + text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace('"', ""),
        lambda text: (
            text.replace('= "', "= “").replace('"\n', "”\n").replace('", ', "”, ").replace('" }', "” }")
        ),
    ],
)
def test_files_as_people_type_them_read_the_same(check, ines, world, retyped):
    def figures(found):
        return found["spent"], list(found["levels"].values()), found["secondary"]

    assert figures(check(retyped(ines), retyped(world))) == figures(check(ines))


def test_a_written_sheet_reads_back_the_same(ines, world):
    setting = read_setting(world)
    more = '[awards]\nchess = 2\n[[waivers]]\nrule = "all"\nreason = \'She said "no"\''
    sheet = read_sheet(ines.but("name =", 'background = """Two\nlines"""\nname =') + more, setting)
    assert read_sheet(write(sheet), setting) == sheet
    assert appraise(sheet, setting).profile.level("Chess") == 11


@pytest.mark.parametrize("name", SYSTEM.sheets.example_names)
def test_the_ready_made_characters_are_legal(name):
    assert run_json(f"tugs sheet {name}")["name"] == name


def test_a_sheet_gives_a_test_its_numbers(check, ines, tmp_path):
    check(ines.but("Botany = 8\n", ""))

    def odds(flags):
        return run_json(f"tugs {flags} --odds")["outcomes"]

    sheet = f"--sheet {tmp_path / 'checked.toml'}"
    assert odds(f"test {sheet} --using biology --modifier hard") == odds("test --level 11")
    assert odds(f"test {sheet} --using botany") == odds("test --level 4 --unfamiliar")
    assert (
        odds(f"test {sheet} --using STRENGTH")
        == odds(f"test {sheet} --using chess")
        == odds("test --level 9")
    )
    assert odds(f"resisted {sheet} --using swim --against 5") == odds("resisted --level 8 --against 5")
    assert "Did you mean Chess?" in refusal(f"tugs test {sheet} --using chest")


def test_a_setting_that_cannot_be_used_is_named(tmp_path, ines, world):
    sheet = tmp_path / "ines.toml"
    sheet.write_text(ines)
    assert "Cannot read" in refusal("check", sheet)
    (tmp_path / "world.toml").write_text(world.but("Focus", "Fokus"))
    assert "world.toml must be mended first" in refusal("check", sheet)
    assert "is a setting" in refusal("tugs receipt", tmp_path / "world.toml")


def test_the_receipt_of_an_illegal_sheet_says_why(check, ines, tmp_path):
    check(ines.but("Biology = 16", "Biology = 18"), status=1)
    printed = run("tugs receipt", tmp_path / "checked.toml", status=1).stdout
    assert "1 to buy at 6 (life cascade)" not in printed
    assert "Problem: Line 13: Biology 18 takes 18 free points" in printed
