"""What a check of an adventure tells a newcomer, and what it spares them."""

import pytest

from rulewright import InputError
from rulewright.adventures.reading import parse
from rulewright.adventures.writing import starter, with_system
from rulewright.kit import REFEREE_SEAT
from rulewright.kit.registry import find_system
from rulewright.table.adventure_check import check_adventure
from rulewright.table.script import scratch_table
from rulewright.web import editor

GAMES = ["timelord", "tugs", "icon", "tucs"]


def table_of(game, *party):
    table = scratch_table(find_system(game))
    for name in party:
        do(table, "add", example=name, role="party")
    return table


def do(table, do, **fields):
    table.do(REFEREE_SEAT, {"do": do, **fields})


def said(table, text):
    report = check_adventure(table.system, text, [], table.view(REFEREE_SEAT))
    return [each.message for each in report.problems + report.notes]


@pytest.mark.parametrize("game", GAMES)
def test_the_model_and_the_buttons_cast_foes_and_earn_no_warning(game):
    table, system = table_of(game), find_system(game)
    model = parse(starter(system), system)
    names = [model.scenes[1].cast[0].name, *editor._cast(model, table.view(REFEREE_SEAT))]
    assert all(system.sheets.ready_made[name].foe for name in names)
    test, sheet = editor.examples(system)
    assert "name =" not in sheet.partition("\n[")[0]
    assert said(table, f"## S\n- Test: {test}\n- Cast: New\n## Character: New\n```\n{sheet}\n```") == []


def test_casting_one_of_the_party_as_a_foe_is_a_warning():
    table = table_of("icon", "Garvey")
    [warning] = said(table, "## S\n- Cast: Garvey")
    assert warning.startswith("Garvey is one of the party")
    assert said(table, "## S\n- Cast: Garvey (party), Okoro") == []


@pytest.mark.parametrize(
    ("game", "test", "ending"),
    [
        ("timelord", "Strength 6 to cross the river", "purpose: Strength 6 # to cross the river"),
        ("timelord", "Strength 6 secret to cross", "purpose: Strength 6 secret # to cross"),
        ("tugs", "Dexterity very hard to cross", "purpose: Dexterity very hard # to cross"),
        ("tucs", "Strength to cross the river", "purpose: Strength # to cross the river"),
        ("icon", "Agility -2 to cross", "not “-2”. Put # before the purpose: Agility -2 # to cross"),
        ("icon", "Fitness modrate", "Did you mean moderate?"),
    ],
)
def test_with_no_party_a_test_is_tried_on_the_ready_made_heroes(game, test, ending):
    [warning] = said(table_of(game), f"## S\n- Test: {test}")
    assert warning.startswith("No ready-made hero can make")
    assert warning.endswith(ending)


def test_a_test_that_no_one_can_make_is_refused_with_one_reason():
    table = table_of("icon")
    do(table, "add", name="Dog", role="party")
    for name in ("Garvey", "Okoro"):
        do(table, "add", example=name, role="party")
    do(table, "adventure", text="## S\n- Test: Fitness 5 to cross")
    with pytest.raises(InputError) as refusal:
        do(table, "ask-prepared", scene="S")
    assert str(refusal.value).splitlines()[1:] == ["Put # before the purpose: Fitness 5 # to cross"]


def test_a_section_with_no_sheet_is_the_ready_made_of_its_name():
    table = table_of("tugs")
    text = "## S\n- Test: Strength\n- Cast: Wolf\n## Character: Aldith (party)\n## Character: Wolf\nHungry."
    assert said(table, text) == []
    do(table, "adventure", text=text)
    do(table, "scene", name="S")
    view = table.view(REFEREE_SEAT)
    assert view.subject(view.character("Aldith")).sheet.archetype == "Knight"
    assert view.subject(view.character("Wolf")).sheet.attributes["Perception"] == 15
    assert said(table_of("tugs"), text.replace("Aldith", "Bo"))[0].endswith("Bo has no sheet to test.")


@pytest.mark.parametrize("label", ["Foe", "Foes", "**Enemy**", "monsters", "NPC"])
def test_another_word_for_cast_is_a_warning(label):
    [warning] = said(table_of("tugs"), f"## S\n- {label}: Bandit\n\nEnemy: they have none, so they say.")
    assert "- Cast:" in warning


def test_an_unknown_character_is_told_how_to_be_made():
    assert "## Character: Bandit with a sheet" in said(table_of("tugs"), "## S\n- Cast: 2 Bandit")[0]


def test_a_handout_that_has_been_shown_is_not_unused():
    table, text = table_of("tucs"), "## S\n## Handout: Map\nHere.\n## Handout: Key\nThere."
    do(table, "adventure", text=text)
    do(table, "show", handout="Map")
    assert said(table, text) == ["No scene uses the handout Key. Add - Handout: Key to one."]


@pytest.mark.parametrize(
    ("text", "exported"),
    [
        ("# T\n## S\n", "# T\nSystem: tugs\n\n## S\n"),
        ("## S\n", "System: tugs\n\n## S\n"),
        ("T\n===\n", "System: tugs\n\nT\n===\n"),
        ("---\ntitle: T\n---\n## S\n", "---\ntitle: T\n---\nSystem: tugs\n\n## S\n"),
        ("# T\nSystem: TUGS\n", "# T\nSystem: TUGS\n"),
    ],
)
def test_an_export_says_its_game(text, exported):
    assert with_system(text, find_system("tugs")) == exported
    assert parse(exported, None).system == "tugs"
    assert parse(exported, None).title == parse(text, None).title
