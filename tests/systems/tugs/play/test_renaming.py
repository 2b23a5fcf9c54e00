"""A setting that renames things, with sheets carried over or mended by hand."""

import pytest

from rulewright.systems.tugs import template
from rulewright.systems.tugs.pages.editor import setting_panel

NAMES = {
    "Dwarf": "Delver",
    "Stamina": "Vigour",
    "Noble blood": "High birth",
    "Oathbound": "Sworn",
    "Hast weapons": "Polearms",
    "Knight": "Rider",
    "Mail": "Hauberk",
    "Power": "Mana",
}


def renamed(*names):
    text = template("Thornmarch")
    for name in names:
        text = text.replace(name, NAMES[name])
    return text


@pytest.fixture(autouse=True)
def _dwarf(referee, ann):
    referee("setting", template="Thornmarch")
    ann("build-race", race="Dwarf")
    ann("build-archetype", archetype="Knight")
    ann("build-gift", name="Noble blood")
    ann("build-drawback", name="Oathbound")
    ann("build-quick", least=True)
    ann("build-finish", name="Gil")
    ann("equip", who="Gil", item="Mail")
    ann("spend", who="Gil", pool="Power", amount=2)
    referee("award", who="Gil", skill="Hast weapons", levels=2)
    referee("waive", who="Gil", rule="skill-cap", only="Hast weapons", reason="Long arms")


def gil(sitter):
    return sitter.state["characters"][0]["sheet"], sitter.state["numbers"]["Gil"]


def in_new_names(value):
    if isinstance(value, dict):
        return {NAMES.get(key, key): in_new_names(it) for key, it in value.items()}
    return list(map(in_new_names, value)) if isinstance(value, list | tuple) else NAMES.get(value, value)


def test_carrying_over_loses_nothing_and_can_be_undone(referee, ann):
    before = gil(ann)
    referee("setting-draft", text=renamed(*NAMES))
    shown = setting_panel(referee.view)
    assert ({old: new for (_, old), new in shown["renames"].items()}, shown["effects"]) == (NAMES, {})
    referee("setting", text=renamed(*NAMES), carry=True)
    assert list(gil(ann)) == in_new_names(before)
    referee("undo")
    assert gil(ann) == before


def test_each_name_can_be_carried_over_after_saving(referee, ann):
    before = gil(ann)
    referee("setting", text=renamed(*NAMES), despite=True)
    for kind, old in [*setting_panel(referee.view)["to_carry"], ("item", "Mail")]:
        referee("carry-over", kind=kind, old=old, new=NAMES[old])
    assert (list(gil(ann)), setting_panel(referee.view)["to_carry"]) == (in_new_names(before), [])


def test_another_game_is_no_renaming(referee):
    referee("setting-template", template="Farlight")
    assert setting_panel(referee.view)["renames"] == {}


@pytest.mark.parametrize("tidy_first", [False, True])
def test_mending_a_renamed_race_applies_it_once(referee, ann, tidy_first):
    before = gil(ann)[0]["attributes"]
    referee("setting", text=renamed("Dwarf"), despite=True)
    ann("build-open", who="Gil")
    if tidy_first:
        ann("build-tidy")
    ann("build-race", race="Delver")
    ann("build-finish")
    assert gil(ann)[0]["attributes"] == before


def test_a_renamed_gift_is_taken_again_and_another_needs_a_waiver(referee, ann):
    referee("setting", text=renamed("Noble blood"), despite=True)
    ann("build-open", who="Gil")
    ann("build-tidy")
    ann("build-gift", name="High birth")
    assert ann.state["build"]["ok"]
    ann("build-gift", name="Ambidextrous")
    assert [problem["rule"] for problem in ann.state["build"]["problems"]] == ["late-gift"]
    referee("waive", player="Ann", rule="late-gift", only="Ambidextrous", reason="A year of practice")
    ann("build-finish")
    assert gil(ann)[0]["gifts"] == ["High birth", "Ambidextrous"]


def test_a_renamed_attribute_does_not_stand_beside_the_new_one(referee, ann):
    referee("setting", text=renamed("Stamina"), despite=True)
    tested = {move["command"].get("using") for move in ann.moves("Gil")}
    assert tested & {"Stamina", "Vigour"} == {"Vigour"}


def test_raising_an_attribute_and_lowering_it_leaves_nothing_spent(ann):
    ann("build-skill", skill="Ride")
    ann("build-skill", skill="Dodge", level=6)
    ann("build-hobby", hobby="Juggling", attribute="Dexterity")
    before = ann.state["build"]
    for by in (3, -3):
        ann("build-attribute", attribute="Dexterity", by=by)
        ann("build-gift", name="Fearless")
    after = ann.state["build"]
    assert (after["spent"], after["levels"]) == (before["spent"], before["levels"])
