"""The outline editor's command, and outlines at the table."""

import pytest

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import REFEREE_SEAT, plan_of
from rulewright.table import scenes
from rulewright.table.adventure import text_of
from rulewright.table.adventure_draft import draft_of
from rulewright.table.pictures import Picture
from rulewright.testing import Evening

KEEP = """\
## Arrival
- Party: Gate
## Character: Ada (party)
## Plan: Keep
![](keep.png)
Gate - Yard (locked)
Gate: 0,0 100,100
Yard: 100,0 250,100"""


@pytest.fixture
def evening():
    evening = Evening("timelord")
    evening.referee("adventure", text=KEEP)
    evening.referee("scene", name="Arrival")
    return evening


def test_a_change_is_made_to_the_draft_as_another_device_left_it(evening):
    referee = evening.referee
    referee("adventure-draft", text=f"Typed on a phone.\n\n{KEEP}")
    for _ in range(2):
        referee("edit-plan", plan="Inn", change="begin")
        referee("edit-plan", plan="Inn", change="add", area="Bar", outline="0,0 9,9")
    assert draft_of(referee.view).text == f"Typed on a phone.\n\n{KEEP}\n\n## Plan: Inn\n\nBar: 0,0 9,9"
    assert text_of(referee.view) == KEEP
    with pytest.raises(InputError, match="There is no area called “Snug”"):
        referee("edit-plan", plan="Inn", change="outline", area="Snug", outline="0,0 9,9")
    with pytest.raises(NotAllowed):
        evening.join("Ann")("edit-plan", plan="Keep", change="remove", area="Yard")


def test_a_renamed_area_stays_revealed_with_its_figures_and_its_open_way(evening):
    referee, ann = evening.referee, evening.join("Ann")
    referee("way", area="Gate", to="Yard")
    referee("edit-plan", plan="Keep", change="rename", area="Gate", to="Porch")
    referee("play-draft")
    referee("close-plan")
    referee("plan", name="Keep")
    plan = ann.state["plan"]
    assert [area["name"] for area in plan["areas"]] == ["Porch"]
    assert (plan["figures"], plan["doors"][0]["locked"]) == ([{"who": "Ada", "area": "Porch"}], False)


def test_the_referee_is_told_of_an_outline_outside_the_picture(evening):
    referee, picture = evening.referee, Picture("keep", "keep.png", 200, 100)
    note = "Line 8: The outline of Yard is {} keep.png, which is 200 × 100. Move its corners."
    evening.table.enact(REFEREE_SEAT, "picture", lambda scene: scenes.add_picture(scene, picture))
    assert referee.last[-1] == note.format("partly outside")
    referee("adventure", text=KEEP.replace("100,0 ", "200,0 "))
    assert referee.last[-1] == note.format("outside")
    referee("adventure", text=f"{KEEP}\nPicture size: 400 × 200")
    assert "outline" not in referee.last[-1]
    assert plan_of(referee.view.state).picture.width == 400
