"""Changing a plan's lines, as the outline editor does."""

from difflib import ndiff

import pytest

from rulewright.adventures.plan_editing import PlanEditor, with_picture_sizes
from rulewright.adventures.plan_fit import misfits
from rulewright.adventures.plan_layout import laid_out
from rulewright.adventures.reading import parse, read_adventure
from rulewright.errors import InputError
from rulewright.kit.outlines import Box
from rulewright.kit.plans import Passing

KEEP = """\
## Arrival
The hall is cold.
- Party: the hall
- Cast: Hall at Hall, Cook at Great Hall,
  Cook at **Hall** (hidden)
## Elsewhere
- Plan: Inn
- Party: Hall
## Plan: Keep
![](keep.png)

The Hall was built first.

- Gate - Hall - Great Hall (locked) %% Hall: barred %%
- Hall -> Cellar, Well

Hall: 0,0 100,100
Hall: A draught crosses the Hall.
## Plan: Inn
Hall - Bar
## Character: Hall
## Character: Cook
""".replace("## Arrival\n", "## Arrival\n- Plan: Keep\n")
SQUARE = Box(10, 20, 30, 40).outline


def changes(text, before=KEEP):
    return [it for it in ndiff(before.split("\n"), text.split("\n")) if it[0] in "+-"]


def added(text, before=KEEP):
    return [it[2:] for it in changes(text, before) if it[0] == "+"]


@pytest.fixture
def editor():
    return PlanEditor(KEEP, "keep")


def test_an_area_is_renamed_wherever_it_is_meant_and_nowhere_else(editor):
    assert added(editor.rename("hall", "Porch")) == [
        "- Party: the Porch",
        "- Cast: Hall at Porch, Cook at Great Hall,",
        "  Cook at **Porch** (hidden)",
        "- Gate - Porch - Great Hall (locked) %% Hall: barred %%",
        "- Porch -> Cellar, Well",
        "Porch: 0,0 100,100",
        "Porch: A draught crosses the Hall.",
    ]


@pytest.mark.parametrize("name", ["", "A - B", "A: B", "A, B", "Hall (locked)", "## A", "%% A", "A" * 61])
def test_a_name_that_would_read_as_something_else_is_refused(editor, name):
    with pytest.raises(InputError, match="An area cannot be called"):
        editor.rename("Hall", name)


@pytest.mark.parametrize("spelling", ["Jo’s Café", "Jo's Cafe\u0301", "jo's\xa0café"])
def test_an_area_is_found_however_it_is_spelt(spelling):
    text = f"## Plan: Town\n{spelling} - Lane\nJo's Café: 0,0 9,9"
    assert PlanEditor(text, "Town").rename("Jo's Café", "Inn") == "## Plan: Town\nInn - Lane\nInn: 0,0 9,9"
    assert PlanEditor(text, "Town").remove("Lane") == "## Plan: Town\nJo's Café: 0,0 9,9"


def test_a_line_of_ways_that_is_read_as_prose_is_noted():
    notes = read_adventure("## Plan: Town\nA - B\nA - B - the lane that runs by the mill")[1].notes
    assert [it.line for it in notes if it.rule == "not-a-way"] == [3]


def test_a_name_that_is_taken_is_refused(editor):
    with pytest.raises(InputError, match="already an area called gate"):
        editor.rename("Hall", "gate")


@pytest.mark.parametrize(
    ("name", "line"), [("Roof", "Roof"), ("gate", "Gate"), ("Hall", "Hall 2"), ("Café 1", "Café 1")]
)
def test_a_new_outline_is_one_more_line_and_never_replaces_another(editor, name, line):
    assert changes(editor.add(name, SQUARE)) == [f"+ {line}: 10,20 30,40"]


def test_adding_the_same_twice_is_the_same_as_once(editor):
    once = editor.add("Roof", SQUARE)
    assert PlanEditor(once, "Keep").add("Roof", SQUARE) == once


def test_a_deleted_area_leaves_its_notes_its_neighbours_and_comments(editor):
    text = editor.remove("Hall")
    assert added(text) == ["- Gate", "- Great Hall %% Hall: barred %%", "- Cellar", "- Well"]
    assert "Hall: A draught" in text


@pytest.mark.parametrize(
    ("ends", "passing", "lines"),
    [
        (("Well", "Gate"), Passing.SECRET, ["- Well - Gate (secret)"]),
        (("Great Hall", "Hall"), Passing.OPEN, ["- Gate - Hall - Great Hall %% Hall: barred %%"]),
        (("Hall", "Well"), Passing.LOCKED, ["- Hall - Cellar", "- Hall - Well (locked)"]),
        (("Hall", "Well"), None, ["- Hall - Cellar", "- Well"]),
    ],
)
def test_a_way_is_added_marked_or_taken_out(editor, ends, passing, lines):
    assert added(editor.join(*ends, passing)) == lines


def test_a_picture_is_chosen_changed_and_taken_away(editor):
    assert added(editor.picture("new map.png")) == ["![](<new map.png>)"]
    assert changes(PlanEditor(KEEP, "Keep").picture("")) == ["- ![](keep.png)"]
    assert "## Plan: Inn\n![](inn.png)\n\nHall - Bar" in PlanEditor(KEEP, "Inn").picture("inn.png")


def test_with_no_picture_the_other_areas_stay_where_they_were_laid_out():
    before, after = (
        laid_out(parse(text, None).plan("Inn"))
        for text in (KEEP, PlanEditor(KEEP, "Inn").outline("Bar", SQUARE))
    )
    assert [it.outline for it in after.areas] == [before.areas[0].outline, SQUARE]


def test_a_plan_is_drawn_without_its_lines_and_keeps_its_prose():
    assert parse(KEEP, None).plan("Keep").prose == "The Hall was built first."


@pytest.mark.parametrize(
    ("stated", "size", "notes"),
    [
        (None, (100, 100), []),
        (None, (99, 200), ["Line 18: The outline of Hall is partly outside keep.png, which is 99 × 200."]),
        ((400, 200), (40, 20), []),
        ((400, 200), (200, 200), ["Line 12: This is not the shape of keep.png, which is 200 × 200."]),
    ],
)
def test_outlines_are_held_to_their_picture(stated, size, notes):
    text = with_picture_sizes(KEEP, {"keep.png": stated})
    found = misfits(parse(text, None).plans, {"keep.png": size})
    assert [str(it).rpartition(". ")[0] + "." for it in found] == notes
