"""No sheet, setting, skill list or pack is a fault in the program, however it is spoilt."""

from functools import partial

import pytest
from support import readers
from support.mutation import survives

from rulewright import InputError
from rulewright.kit import Origin, Rulings
from rulewright.kit.registry import find_system

GAMES = list(readers.PASTED)
ORC = 'system = "tucs"\nname = "Orc"\nhp = 5\nac = 6\nthac0 = 19\n'


def read(game, text):
    return find_system(game).sheets.read(text, Origin(Rulings()))


def problems(game, text):
    return [(problem.rule, problem.line) for problem in read(game, text)[1].problems]


@pytest.mark.parametrize("game", GAMES)
def test_spoilt_sheets(game):
    survives(partial(readers.use_sheet, game), readers.sheets_of(game), 25)


def test_spoilt_settings():
    survives(readers.use_setting, [readers.shipped_file("tugs", "starter.toml")], 8)


def test_spoilt_skill_lists():
    survives(readers.use_skill_list, readers.SKILL_LISTS, 10)


def test_spoilt_packs():
    survives(readers.use_pack, [readers.shipped_file("icon", "pack.toml")], 8)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "name", ["0x" + "f" * 5000, "{" + "b." * 3000 + "b = 1}", '" "'], ids=["vast", "deep", "blank"]
)
def test_a_table_refuses_an_impossible_name(game, name):
    text = readers.sheets_of(game)[0].replace("name = ", f"name = {name} # ", 1)
    with pytest.raises(InputError):
        readers.send(game, ("add", {"name": "Ada", "sheet": text}))


@pytest.mark.parametrize(
    "attack", ['name = " "\ndamage = 1', 'name = "bite"\ndamage =', 'name = "axe"\npoison = 2\nrounds =']
)
def test_a_blank_is_not_what_an_attack_needs(attack):
    assert set(problems("tucs", f"{ORC}[[attacks]]\n{attack}\n")) == {("missing", 6)}


def test_a_stored_setting_whose_name_is_a_space_still_opens():
    setting = readers.shipped_file("tugs", "starter.toml").replace("name = ", 'name = " " # ', 1)
    assert problems("tugs", setting) == []


def test_specializations_join_in_any_spelling():
    block = "Ada\nFitness 1\nDodge (Low Blows) 1 (2)\nDodge (low-blows) 1 (3)\nDodge (Stones) 1 (2)"
    [skill] = read("icon", block)[0].skills
    assert skill.specializations == {"Low Blows": 3, "Stones": 2}


def test_archetypes_that_need_too_many_skills_go_unchecked_and_say_so():
    fields = 'attribute = "Body", difficulty = "easy", category = "common"'
    chain = "".join(f'S{n} = {{ {fields}, requires = "S{n + 1}" }}\n' for n in range(100))
    setting = readers.shipped_file("tugs", "starter.toml")
    setting = setting.replace("[skills]\n", f"[skills]\n{chain}S100 = {{ {fields} }}\n")
    setting += "".join(f"[archetypes.A{n}]\nS0 = 5\n" for n in range(120))
    unchecked = [note.place for note in read("tugs", setting)[1].notes if note.rule == "unchecked-archetype"]
    assert unchecked == ["archetypes.A99"]
