"""Playing on a plan: figures, what is revealed, and doors."""

import json
from itertools import combinations
from random import Random

import pytest
from support.adventures import add_picture, figures, names

from rulewright.adventures.plan_layout import laid_out
from rulewright.adventures.reading import parse
from rulewright.errors import InputError, NotAllowed
from rulewright.kit import distance
from rulewright.kit.plans import plan_of
from rulewright.table.adventure import text_of
from rulewright.table.export import export, import_campaign
from rulewright.testing import Evening

KEEP = """\
# The Keep
## Arrival
- Plan: Keep
- Party: Gate
- Cast: 2 Guard at Stairs, Cook at Gate, Spy at Yard (hidden)

## A dream
## Return
- Cast: Cook at Roof
- Party: Yard

## Character: Ada (party)
## Character: Bo (party)
## Character: Guard
## Character: Cook
## Character: Spy

## Plan: Keep
![](keep.png)
Gate - Yard - Stairs - Roof
Yard - Cellar (locked)
Gate - Roof (secret)
Yard: The well is poisoned.
"""


def begin(text=KEEP):
    evening = Evening("timelord")
    evening.referee("adventure", text=text)
    ann = evening.join("Ann")
    ann("claim", who="Ada")
    evening.referee("scene", name="Arrival")
    return evening, evening.referee, ann


@pytest.fixture
def table():
    return begin()[1:]


def areas(sitter):
    return [area["name"] for area in sitter.state["plan"]["areas"]]


def doors(sitter):
    return sitter.state["plan"]["doors"]


def test_players_start_with_the_partys_area_and_who_is_in_it(table):
    referee, ann = table
    assert (areas(ann), figures(ann)) == (["Gate"], {"Ada": "Gate", "Bo": "Gate", "Cook": "Gate"})
    assert names(ann) == ["Ada", "Bo", "Cook"]
    assert [door["area"] for door in doors(ann)] == ["Gate"]
    assert figures(referee)["Guard 2"] == "Stairs"


def test_entering_an_area_reveals_it_and_those_in_it_but_not_the_hidden(table):
    referee, ann = table
    ann("place", who="Ada", door=doors(ann)[0]["door"])
    assert ann.last == ["Ada goes to Yard."]
    assert referee.last == ["Ada goes to Yard.", "Yard: The well is poisoned."]
    ann("place", who="Ada", area="stairs")
    assert ann.last == ["Ada goes to Stairs.", "Guard 1 and Guard 2 are there."]
    assert names(ann) == ["Ada", "Bo", "Cook", "Guard 1", "Guard 2"]
    referee("undo")
    assert (areas(ann), names(ann)) == (["Gate", "Yard"], ["Ada", "Bo", "Cook"])


def test_a_second_tap_on_a_door_goes_no_further(table):
    _, ann = table
    door = doors(ann)[0]["door"]
    ann("place", who="Ada", door=door)
    events = ann.events
    ann("place", who="Ada", door=door)
    assert (figures(ann)["Ada"], ann.events) == ("Yard", events)


def test_a_foe_who_leaves_the_revealed_areas_is_hidden_until_found(table):
    referee, ann = table
    referee("role", who="Cook", role="open")
    referee("place", who="Cook", area="Roof")
    assert (ann.last, names(ann)) == (["Cook goes out of sight."], ["Ada", "Bo"])
    referee("reveal-area", area="Roof")
    assert ann.state["characters"][-1]["role"] == "open"
    referee("hide-area", area="Roof")
    assert (areas(ann), names(ann)) == (["Gate"], ["Ada", "Bo"])
    with pytest.raises(InputError, match="Move Ada and Bo out of Gate first"):
        referee("hide-area", area="Gate")


def test_bringing_someone_in_shows_where_they_are(table):
    referee, ann = table
    referee("enter", who="Guard 1")
    assert figures(ann)["Guard 1"] == figures(ann)["Guard 2"] == "Stairs"
    referee("role", who="Guard 2", role="hidden")
    referee("place", who="Guard 2", area="Gate")
    assert "Guard 2" not in names(ann)


def test_only_its_holder_moves_a_figure(table):
    _, ann = table
    for other in ("Bo", "Cook"):
        with pytest.raises(NotAllowed, match=f"You do not play {other}"):
            ann("place", who=other, area="Yard")
    with pytest.raises(NotAllowed):
        ann("reveal-area", area="Yard")


def test_an_unrevealed_area_is_refused_in_the_words_for_one_that_does_not_exist(table):
    referee, ann = table
    for name in ("Roof", "Stairs", "Cellar", "Moon", "Yrad"):
        with pytest.raises(InputError, match=f"^There is no area called “{name}”. Choose from Gate.$"):
            ann("place", who="Ada", area=name)
    with pytest.raises(InputError, match=r"“Celar”\. Did you mean Cellar\?"):
        referee("place", who="Ada", area="Celar")


def test_a_locked_door_stops_a_player_until_the_referee_opens_it(table):
    referee, ann = table
    ann("place", who="Ada", area="Yard")
    (locked,) = (door["door"] for door in doors(ann) if door["locked"])
    with pytest.raises(InputError, match="That door is locked"):
        ann("place", who="Ada", door=locked)
    referee("way", area="Yard", to="Cellar")
    assert ann.last == ["A way out of Yard is open."]
    ann("place", who="Ada", door=locked)
    referee("way", area="Yard", to="Cellar", passing="locked")
    with pytest.raises(InputError, match="Ada knows of no open way to Gate"):
        ann("place", who="Ada", area="Gate")


@pytest.mark.parametrize("command", [{"do": "reveal-area"}, {"do": "place", "who": "Bo"}])
def test_the_only_way_in_opens_when_the_referee_shows_what_is_behind_it(table, command):
    referee, ann = table
    referee("place", who=["Ada", "Bo"], area="Yard")
    referee.table.do(referee.seat, {**command, "area": "Cellar"})
    ann("place", who="Ada", area="Cellar")
    assert figures(ann)["Ada"] == "Cellar"


def test_a_secret_way_stays_secret_between_revealed_areas_and_counts_once_it_is_found(table):
    referee, ann = table
    referee("place", who="Cook", area="Roof")
    referee("reveal-area", area="Roof")
    pair = ann.view.character("Ada"), ann.view.character("Cook")
    assert (ann.state["plan"]["ways"], distance(ann.view.state, *pair)) == ([], 3)
    referee("way", area="Gate", to="Roof")
    assert (ann.last, distance(ann.view.state, *pair)) == (["A secret way between Gate and Roof is open."], 1)


def test_a_player_who_is_down_stays_put(table):
    referee, ann = table
    referee("sheet", who="Ada", sheet="Strength 3, Control 3, Size 3, Move 3")
    referee("fate", who="Ada", state="down")
    with pytest.raises(InputError, match="Ada is down, and cannot act"):
        ann("place", who="Ada", area="Yard")


def test_the_moves_offer_each_step_and_chat_takes_one(table):
    referee, ann = table
    (step,) = (move["label"] for move in ann.moves("Ada") if move["command"]["do"] == "place")
    assert step == "Go through the east door"
    ann.move(step, "Ada")
    ann.move("Go to Gate", "Ada")
    ann("say", text="/go yard")
    assert figures(ann)["Ada"] == "Yard"
    referee("say", text="/go Roof")
    referee("say", text="/go Cook: Yard")
    assert figures(ann) == {"Ada": "Roof", "Bo": "Roof", "Cook": "Yard"}


def test_a_plan_remembers_how_it_was_left(table):
    referee, ann = table
    referee("place", who="Guard 1", area="Gate")
    referee("place", who="Cook", area="Cellar")
    referee("way", area="Yard", to="Cellar")
    before = referee.state, ann.state
    referee("scene", name="A dream")
    assert ann.state["plan"] is None
    referee("scene", name="Arrival")
    assert (referee.state, ann.state) == before
    referee("close-plan")
    referee("plan", name="keep")
    assert (referee.state, ann.state) == before


def test_a_scene_finds_its_plan_by_its_areas_and_moves_its_cast(table):
    referee, ann = table
    referee("scene", name="Return")
    assert (areas(ann), figures(ann)) == (["Gate", "Yard"], {"Ada": "Yard", "Bo": "Yard"})
    referee("reveal-area", area="Roof")
    assert figures(ann)["Cook"] == "Roof"


def test_one_who_is_recalled_from_an_unrevealed_area_is_in_view(table):
    referee, ann = table
    referee("scene", name="A dream")
    referee("recall", who="Guard 1")
    assert names(ann) == ["Ada", "Bo", "Guard 1"]


def test_a_changed_plan_keeps_what_has_happened(table):
    referee, ann = table
    referee("place", who="Ada", area="Stairs")
    changed = KEEP.replace(": Keep", ": Castle").replace("Stairs", "Steps").replace("Gate", "gate")
    referee("adventure", text=changed)
    assert referee.last[-1] == "The plan no longer has Stairs. Place those who were there."
    assert (areas(ann), figures(ann)) == (["gate"], {"Bo": "gate", "Cook": "gate"})


def test_a_late_picture_goes_under_the_plan():
    evening, _, ann = begin()
    add_picture(evening, "keep")
    assert plan_of(ann.view.state).picture.id == "keep"
    assert figures(ann)["Ada"] == "Gate"


def test_a_plan_is_made_on_the_spot(table):
    referee, ann = table
    referee("new-plan", name="Barge", text="Bow - Hold - Stern")
    assert (areas(ann), figures(ann)) == (["Bow"], {"Ada": "Bow", "Bo": "Bow"})
    assert text_of(referee.view).endswith("## Plan: Barge\nBow - Hold - Stern")
    with pytest.raises(InputError, match="Give the plan a picture, or some areas"):
        referee("new-plan", name="Nothing")


def test_the_party_comes_onto_a_plan_when_it_first_has_areas(table):
    referee, ann = table
    referee("new-plan", name="Barge", picture="barge.png")
    referee("adventure", text=text_of(referee.view) + "\nBow - Hold")
    assert figures(ann) == {"Ada": "Bow", "Bo": "Bow"}


def test_a_plan_survives_an_export():
    evening, referee, _ = begin()
    referee("scene", name="Return")
    copy = import_campaign(
        evening.venue, "".join(export(evening.venue.store, evening.table)).encode(), lambda table: None
    )
    assert plan_of(copy.view("referee").state) == plan_of(referee.view.state)


def test_two_evenings_that_differ_only_in_what_is_unrevealed_look_the_same():
    other = KEEP.replace("Stairs", "Ladder").replace("Cellar", "Crypt").replace("2 Guard", "3 Guard")
    other = other.replace("poisoned", "dry").replace(", Spy at Yard (hidden)", "").replace("Keep", "Tomb")
    seen = []
    for text in (KEEP, other):
        _, referee, ann = begin(text)
        ann("place", who="Ada", area="Yard")
        referee("place", who="Cook", area="Roof")
        shown = [[line for event in ann.events for line in event["lines"]], ann.state, ann.moves("Ada")]
        seen.append((json.dumps(shown), plan_of(ann.view.state)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("seed", range(20))
def test_a_players_distance_is_the_true_one_whatever_is_revealed(seed):
    random = Random(seed)
    rooms = [f"Room {number}" for number in range(10)]
    marks = ["", "", "", " (locked)", " (secret)"]
    ways = [f"{a} - {b}{random.choice(marks)}" for a, b in random.sample(list(combinations(rooms, 2)), 14)]
    whole = laid_out(parse("\n".join(["## Plan: Maze", *ways]), None).plans[0])
    known = whole.revealed(random.sample(sorted(whole.named), 5))
    for one, other in combinations(known.named, 2):
        for on_foot in (False, True):
            assert known.distance(one, other, on_foot=on_foot) == whole.distance(one, other, on_foot=on_foot)
