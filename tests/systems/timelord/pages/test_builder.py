import pytest

from rulewright.systems.timelord import SYSTEM
from rulewright.systems.timelord.pages.builder import create_panel, means


def test_a_dozen_ready_made_characters_are_listed_each_with_a_line_and_players_see_no_foes(party):
    def listed(sitter):
        return [sheet for _, _, sheets in create_panel(sitter.view)["ready_made"] for sheet in sheets]

    ours = set(SYSTEM.sheets.example_names) - {"Alison", "Drekkar", "Jamie", "Simone", "Tegan"}
    assert (len(ours), {sheet.name for sheet in listed(party.referee)}) == (12, ours)
    assert all(sheet.background and sheet.value("Size") for sheet in listed(party.referee))
    assert listed(party.ann) == listed(party.referee)[:5]


@pytest.mark.parametrize(
    ("values", "worth"), [([1, 2, 3, 4, 5, 6], "up to 6"), ([1], "1"), ([1, 3, 4], "1, 3 or 4"), ([3], "3")]
)
def test_what_can_be_afforded_is_said_briefly(values, worth):
    assert f"of value {worth}, or keep" in means(values)
