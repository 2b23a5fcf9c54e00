"""Reading a plan, and laying it out."""

from itertools import combinations

import pytest

from rulewright.adventures.plan_layout import laid_out
from rulewright.adventures.reading import read_adventure
from rulewright.kit.outlines import Box, doorway
from rulewright.kit.plans import Backdrop


def read(body, scene="- Plan: Tower"):
    adventure, findings = read_adventure(f"## Start\n{scene}\n## Plan: Tower\n{body}")
    said = [(each.line, each.message) for each in (*findings.problems, *findings.notes)]
    return adventure.plans[0], said


def ways(plan):
    return [(way.one, way.other, str(way.passing)) for way in plan.ways]


@pytest.mark.parametrize(
    "body",
    [
        "Gate - Yard - Old well (locked)",
        "- Gate – Yard\r\n* yard — Old well (Locked)\r\n",
        "Gate->Yard <-> Old well [locked door]",
        "**Gate** → Yard → [[Old well]] (locked).",
        "```\nGate -- Yard\nYard - Old well (locked)\n```",
        "Gate \\- Yard \\- Old well (locked)\nGate-Yard",
        "The tower is old - and it is falling down.\n\nGate - Yard - Old well (locked)\nMind the gap.",
    ],
)
def test_ways_read_the_same_however_they_are_typed(body):
    plan, said = read(body)
    assert (ways(plan), said) == ([("Gate", "Yard", "open"), ("Yard", "Old well", "locked")], [])


def test_a_list_joins_each_and_a_hyphen_may_be_part_of_a_name():
    plan, _ = read("Hall - Ante-room, Study (secret)\nVault (locked) - Hall")
    expected = [("Hall", "Ante-room", "open"), ("Hall", "Study", "secret"), ("Vault", "Hall", "locked")]
    assert ways(plan) == expected


def test_outlines_notes_and_the_picture():
    plan, said = read(
        "![](tower.png)\nYard: damp - and dark\nGate - Yard\nGate: 200,150 0,0\nyard: (0, 0) (9.6,0) (5,5)"
    )
    assert (plan.picture, said) == ("tower.png", [])
    assert [(area.name, area.outline, area.note) for area in plan.areas] == [
        ("Gate", ((0, 0), (200, 0), (200, 150), (0, 150)), ""),
        ("Yard", ((0, 0), (10, 0), (5, 5)), "damp - and dark"),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Gate: 0,0 5", "Give Gate two corners or more, each as x,y: Gate: 0,0 200,150."),
        ("Gate: 0,0 5,5 9,9", "The outline of Gate is a line, with nothing inside it. Move a corner."),
        ("Gate: " + "1,2 " * 41, "An outline may have 40 corners. Give Gate fewer."),
        ("Gate - gate", "Gate is joined to itself. Give each chain of areas a line of its own."),
        ("Yards: 0,0 5,5", "No way joins Yards to the rest of the plan Tower. Did you mean Yard?"),
        (
            "Cave - Pit",
            "No way joins Cave and Pit to the rest of the plan Tower. Add a way, such as Gate - Cave.",
        ),
        ("Stair: Steep.", "There is no area called “Stair”, so this is prose. Did you mean Stairs?"),
    ],
)
def test_a_fault_is_named_with_its_line(line, message):
    assert read(f"Gate - Yard - Stairs\n{line}")[1] == [(5, message)]


def test_a_scenes_places_are_checked():
    assert read("Gate - Yard", "- Plan: tower\n- Party: at the gate")[1] == []
    assert read("Gate - Yard", "- Plan: Tower\n- Party: Yad")[1] == [
        (3, "Tower has no area called “Yad”. Did you mean Yard?")
    ]
    assert read("Gate - Yard", "- Plan: Tower\n- Cast: Guard at Moat")[1] == [
        (3, "Tower has no area called “Moat”. Choose from Gate, Yard.")
    ]
    assert "Did you mean Tower?" in read("Gate - Yard", "- Plan: Towr")[1][0][1]


def test_a_plan_past_its_limit_is_refused():
    _, said = read("\n".join(f"Room {number} - Room {number + 1}" for number in range(200)))
    assert said == [(203, "A plan holds 200 areas. Split it in two.")]


@pytest.mark.parametrize(
    "body",
    [
        " - ".join("ABCDEFGHI"),
        "A - B - C - D - A\nC - E - F",
        "Hub - A, B, C, D\nA - E",
        "A - B - C - D - E - F - A\nB - E",
    ],
)
def test_areas_that_are_joined_are_laid_out_side_by_side_and_compactly(body):
    plan = laid_out(read(body)[0])
    boxes = {area.name: Box.around(area.outline) for area in plan.areas}
    assert all(one != other for one, other in combinations(boxes.values(), 2))
    for way in plan.ways:
        (x, y), (end_x, end_y) = way.ends
        assert abs(x - end_x) + abs(y - end_y) == 30
    whole = Box.around(corner for area in plan.areas for corner in area.outline)
    assert max(whole.width, whole.height) < 4 * 210


def test_an_area_with_no_outline_goes_below_the_picture():
    plan = laid_out(read("Gate - Yard\nGate: 0,0 50,50")[0], Backdrop("id", 1600, 900))
    assert Box.around(plan.named["Yard"].outline) == Box(0, 960, 360, 1240)


def test_a_door_is_in_the_middle_of_a_shared_wall():
    hall, study = Box(0, 0, 100, 300).outline, Box(102, 200, 200, 400).outline
    assert doorway(hall, study) == ((100, 250), (102, 250))
