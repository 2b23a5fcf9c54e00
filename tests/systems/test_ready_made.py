import pytest

from rulewright.table.sheets import add
from rulewright.testing import Evening


@pytest.mark.parametrize(
    ("game", "hero", "foe"),
    [
        ("timelord", "Noor", "Rustmaw"),
        ("tugs", "Odo", "Wolf"),
        ("icon", "Sefa", "Guard"),
        ("tucs", "Maud", "Orc"),
    ],
)
def test_every_ready_made_is_described_and_a_player_is_offered_only_heroes(game, hero, foe):
    evening, menu = Evening(game), add.parameters["example"].input
    referee, ann = evening.referee.view, evening.join("Ann").view
    sheets, groups = referee.system.sheets, menu.groups(referee)
    assert sorted(sheets.ready_made) == sheets.example_names
    assert groups["Foes"][foe] == f"{foe}: {sheets.ready_made[foe].about}"
    assert menu.groups(ann) == {"Heroes": groups["Heroes"]}
    assert hero in menu.suggestions(ann)
    assert foe not in menu.suggestions(ann)
