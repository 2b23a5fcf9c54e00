import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from support.timelord import example

from rulewright.chance import RandomDice
from rulewright.kit import Rulings
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import COMMON
from rulewright.systems.timelord.rules.companions import random_companion
from rulewright.systems.timelord.rules.sheet import Sheet


def changed(sheet, **values):
    for name, value in values.items():
        sheet = sheet.having(sheet.ability(name), value)
    return sheet


def problems(sheet):
    return creation.check(sheet, Rulings()).problems


def test_jamie_could_not_be_built():
    [problem] = problems(replace(example("jamie"), rolls=(5, 5, 5, 5)))
    assert "worth of 72 one-point tokens, and the rolls give 68" in problem.message


def test_a_token_never_splits():
    sheet = changed(Sheet("Bo", rolls=(0, 0, 0, 0)), **dict.fromkeys(COMMON, 2) | {"Weight": 3})
    [problem] = problems(changed(sheet, Con=2, Driving=2))
    assert "a token never splits" in problem.message
    assert problem.message.endswith("mends it: raise Awareness to 3.")


@pytest.mark.parametrize("seed", range(25))
def test_the_change_that_is_named_mends_the_build_and_none_smaller_does(seed):
    random = Random(seed)
    sheet = random_companion(RandomDice(random), Sheet("Bo", rolls=(0, random.randrange(6), 1, 0)))
    while not creation.payment(sheet).short:
        ability = random.choice(sheet.abilities)
        raised = sheet.having(ability, ability.value + 1)
        sheet = raised if {each.rule for each in problems(raised)} <= {"tokens"} else sheet
    advice = creation.mending(sheet).partition(": ")[2].rstrip(".")
    steps = [re.fullmatch(r"\w+ (.+?)(?: to (\d))?", step).groups() for step in re.split(", | and ", advice)]
    assert not problems(changed(sheet, **{name: int(value or 0) for name, value in steps}))

    smaller = {sheet}
    for _ in range(sum(abs(sheet.value(name) - int(value or 0)) for name, value in steps) - 1):
        nudges = product(smaller, sheet.abilities, (-1, 1))
        smaller = {it.having(each, max(it.value(each.name) + by, 0)) for it, each, by in nudges}
        assert all(creation.payment(it).short or problems(it) for it in smaller)


def test_what_is_affordable_leaves_room_for_every_common_ability():
    sheet = changed(Sheet("Bo", rolls=(0, 0, 0, 0)), Knowledge=6)
    assert creation.affordable(sheet, sheet.ability("Strength")) == [1, 2, 3]
    assert creation.affordable(changed(sheet, Control=3), sheet.ability("Strength")) == [1, 2]


def test_random_companions_are_legal_well_advised_and_varied():
    sheets = [
        random_companion(RandomDice(Random(seed)), Sheet("Bo", rolls=(seed % 6,) * 4)) for seed in range(100)
    ]
    assert not any(
        creation.check(it, Rulings()).problems + creation.check(it, Rulings()).notes for it in sheets
    )
    assert len(set(sheets)) == 100


def test_advice_does_not_refuse():
    findings = creation.check(changed(example("simone"), Cheat_Death=1, Knowledge=3, Size=5), Rulings())
    assert (findings.problems, [note.rule for note in findings.notes]) == ([], ["cheat-death", "size"])


@pytest.mark.parametrize("values", [{"Knowledge": 6, "Control": 5}, {"Knowledge": 6, "Control": 6}])
def test_a_mend_leaves_enough_for_the_common_abilities_still_to_be_chosen(values):
    sheet = changed(Sheet("Bo", rolls=(0, 0, 0, 0)), **values)
    [problem] = creation.check(sheet, Rulings(), whole=False).problems
    assert problem.rule == "tokens"
    steps = re.findall(r"(?:raise|lower) (\w+) to (\d)", problem.message)
    sheet = changed(sheet, **{name: int(value) for name, value in steps})
    for name in COMMON:
        if not sheet.value(name):
            choices = [it for it in creation.affordable(sheet, sheet.ability(name)) if it in COMMON[name]]
            sheet = changed(sheet, **{name: choices[0]})
    assert not problems(sheet)
