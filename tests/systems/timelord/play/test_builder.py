import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import refusal, run, run_json

from rulewright.chance import RandomDice
from rulewright.errors import InputError
from rulewright.kit import Origin, Rulings
from rulewright.systems.timelord import SYSTEM
from rulewright.systems.timelord.pages.builder import create_panel
from rulewright.systems.timelord.play.builder import DRAFTS
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import COMMON
from rulewright.systems.timelord.rules.companions import random_companion
from rulewright.systems.timelord.rules.sheet import Sheet
from rulewright.systems.timelord.rules.tokens import Outlay, pay, starting_tokens
from rulewright.testing import Evening


def example(name):
    return SYSTEM.sheets.read(SYSTEM.sheets.example(name), Origin(Rulings()))[0]


def changed(sheet, **values):
    for name, value in values.items():
        sheet = sheet.having(sheet.ability(name), value)
    return sheet


def problems(sheet):
    return creation.check(sheet, Rulings()).problems


@cache
def can_merge_into(hand, wanted):
    """Play it with cards: try every order of merging two equal tokens."""
    if all(held >= need for held, need in zip(hand, wanted, strict=True)):
        return True
    merges = [
        (*hand[:at], hand[at] - 2, hand[at + 1] + 1, *hand[at + 2 :]) for at in range(5) if hand[at] >= 2
    ]
    return any(can_merge_into(merged, wanted) for merged in merges)


@given(
    st.integers(0, 20),
    st.lists(st.sampled_from([1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 6]), min_size=6, max_size=22),
)
def test_legality_agrees_with_a_literal_merging_of_tokens(extra, costs):
    tokens = starting_tokens([extra])
    possible = can_merge_into(
        *(tuple(Counter(held)[value] for value in range(1, 7)) for held in (tokens, costs))
    )
    can_merge_into.cache_clear()
    paid = pay(tokens, costs)
    assert (not paid.short) == possible == Outlay.of(costs).within(Outlay.of(tokens.elements()))
    if possible:
        for value, count in paid.merges.items():
            tokens.update({value - 1: -2 * count, value: count})
            assert tokens[value - 1] >= 0
        assert tokens == Counter(costs) + Counter(paid.left)


def test_simone_step_by_step():
    simone = Evening("timelord").join("Sim")

    def left(**values):
        for ability, value in values.items():
            simone("build-choose", ability=ability, value=value)
        return create_panel(simone.view)["payment"].left

    simone("build-roll", dice=[3, 3, 1, 2, 5, 2, 4, 6])
    assert left() == {1: 14, 2: 4, 3: 8}
    assert left(Control=3, Size=3, Weight=3, Determination=3, Strength=2, Awareness=1) == {1: 13, 2: 3, 3: 4}
    assert left(Knowledge=5) == {1: 13, 2: 3}
    assert left(Move=4) == {1: 11}
    assert left(Cheat_Death=2, Bench_thumping=2, Driving=2, Mechanics=1, Engineering=1) == {1: 3}
    assert left(Awareness=3) == {}
    assert left(Move=3) == {1: 4}
    simone("build-back")
    simone("build-finish", name="Simone")
    assert simone.view.subject(simone.view.own[0]).sheet == example("simone")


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


@pytest.fixture
def evening():
    return Evening("timelord")


@pytest.fixture
def ann(evening):
    ann = evening.join("Ann")
    ann("build-roll", dice=[1] * 8)
    for name in COMMON:
        ann("build-choose", ability=name, value=3)
    return ann


def test_a_draft_is_its_owners_alone_and_undo_reopens_it(evening, ann):
    assert DRAFTS.get(evening.referee.view) is None
    assert len(ann.events) == 2
    ann("build-finish", name="Ace")
    assert DRAFTS.get(ann.view) is None
    evening.referee("undo")
    assert DRAFTS.get(ann.view).sheet.value("Move") == 3


def test_equipment_rank_and_kept_tokens(evening, ann):
    ann("build-buy", item="Bulletproof pocket watch", cost=1)
    ann("build-buy", item="captain", cost=4, rank=True)
    ann("build-choose", ability="Con")
    with pytest.raises(InputError, match="smallest change that mends it: drop Con"):
        ann("build-finish", name="Ace")
    ann("build-return", item="captain")
    ann("build-finish", name="Ace")
    ann("spend", who="Ace", ability="Juggling", under="Control", value=3)
    ann("drop", who="Ace", item="bulletproof pocket watch")
    with pytest.raises(InputError, match="cannot pay for Driving 3"):
        ann("spend", who="Ace", ability="Driving", value=3)
    assert creation.payment(ann.view.subject(ann.view.own[0]).sheet).left == {1: 3}


def test_alison_answers_the_questionnaire_in_the_terminal(tmp_path):
    trained = "Dancing, Computing, Electronics, Musicianship (keyboards), Singing"
    answers = ["Alison", "average", "sideways", "Draw", "4", "4", "light", "", "4", "", trained, "", ""]
    answers += ["Independent Spirit", "", "", "Singing 2, Striking Appearance 2"]
    asked = run("timelord questionnaire --out", tmp_path / "me.toml", typed="\n".join(answers) + "\n")
    assert "cannot be “sideways”" in asked.stderr
    sheet = run_json("timelord sheet", tmp_path / "me.toml")
    commons = dict(zip(COMMON, (3, 4, 4, 3, 3, 3, 4, 3), strict=True))
    ones = [
        "Running",
        "Dancing",
        "Computing",
        "Electronics",
        "Musicianship (keyboards)",
        "Independent Spirit",
    ]
    twos = ["Cheat Death", "Singing", "Striking Appearance"]
    expected = commons | dict.fromkeys(ones, 1) | dict.fromkeys(twos, 2)
    assert {each["name"]: each["value"] for each in sheet["abilities"]} == expected
    assert sheet == run_json("timelord sheet alison")
    assert "already there" in refusal("timelord questionnaire --out", tmp_path / "me.toml")


@pytest.mark.parametrize(
    ("referee", "wrestling", "strength", "cheat"), [(5, 2, 5, 0), (3, 1, 4, 1), (2, -2, 2, 2)]
)
def test_arm_wrestling(referee, wrestling, strength, cheat):
    sheet = run_json(f"timelord questionnaire --name Me --referee-strength {referee} --wrestling {wrestling}")
    values = {each["name"]: each["value"] for each in sheet["abilities"]}
    assert (values["Strength"], values.get("Cheat Death", 0)) == (strength, cheat)


def test_quirks_keep_to_their_points():
    assert "take 2 points" in refusal("timelord questionnaire --name Me --quirks 'Con 1, Keen Sight 1'")
