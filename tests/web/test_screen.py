"""Drawing only what is on screen, and sending only what a page lacks."""

import json
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.servers import next_parts, socket_to
from websockets.exceptions import ConnectionClosed

from rulewright.errors import InputError
from rulewright.table.badges import hue
from rulewright.testing import Evening
from rulewright.web.feed import Feed
from rulewright.web.patches import patch, patched
from rulewright.web.screen import Screen, Showing
from rulewright.web.story import Result, entries, passages

PLAY = Showing(("strip", "stage", "waiting", "prepare"))


@pytest.fixture
def evening():
    evening = Evening("timelord")
    evening.referee("add", name="Hero", example="Jamie", role="party", count=5)
    evening.referee("add", name="Guard", example="Patrolman", role="seen", count=6)
    return evening


@settings(derandomize=True, max_examples=100)
@given(*[st.lists(st.sampled_from(["", "<p>", "a line worth naming", "another long line\r"]))] * 2)
def test_a_patch_makes_the_new_text(old, new):
    old, new = "\n".join(old), "\n".join(new)
    assert patched(old, json.loads(json.dumps(patch(old, new)))) == new


def test_a_patch_holds_only_the_lines_that_are_new():
    old = [f"<li>Line number {place}</li>" for place in range(100)]
    new = [*old[:40], "New", *old[41:]]
    assert patch("\n".join(old), "\n".join(new)) == [(0, 40), "New", (41, 100)]


def test_damage_sends_only_parts_about_whoever_took_it(evening):
    referee, screen = evening.referee, Screen(evening.table)
    assert len(screen.update(referee.view, PLAY)) > 22
    referee("damage", who="Guard 2", points=1)
    guard, sent = referee.view.character("Guard 2").id, screen.update(referee.view, PLAY)
    assert f"row/{guard}" in sent
    assert sent.keys() <= {f"row/{guard}", f"deeds/{guard}"}
    assert screen.update(referee.view, PLAY) == {}


def watching(evening, sitter):
    feed = Feed(evening.table, sitter.seat, sitter.token, evening.table.log.latest, Screen(evening.table))
    feed.showing = Showing(("stage",))
    assert feed.update()["parts"]
    return feed


def test_only_a_change_to_what_is_on_screen_needs_drawing(evening):
    feed = watching(evening, evening.join("Ann"))
    evening.referee("field", who="Hero 1", name="Mood", value="Calm", shown="everyone")
    assert "Calm" in feed.cached_update()["entries"]
    evening.referee("damage", who="Hero 1", points=1)
    assert feed.cached_update() is None
    assert feed.update()["parts"]


def test_a_device_that_has_lost_its_seat_is_told_nothing_more(evening):
    ann = evening.join("Ann")
    feed = watching(evening, ann)
    evening.table.link(ann.seat, move=True)
    evening.referee("say", text="After the move")
    evening.table.view(ann.seat)
    assert feed.cached_update() is None
    with pytest.raises(InputError, match="moved or revoked"):
        feed.update()


def test_a_page_is_not_sent_what_it_came_with(evening):
    view = evening.referee.view
    html = "".join(Screen(evening.table).inline(view, PLAY.parts).values())
    held = {name: digest for digest, name in re.findall(r'data-digest="(\w+)" data-part="([^"]+)"', html)}
    assert Screen(evening.table).update(view, Showing(PLAY.parts, held=held)) == {}
    del held["stage"]
    assert list(Screen(evening.table).update(view, Showing(PLAY.parts, held=held))) == ["stage"]


def test_the_first_change_to_the_dock_is_a_patch_on_the_source_that_the_page_came_with(evening):
    zoe = evening.join("Zoe")
    page = Screen(evening.table).inline(zoe.view, ["dock"])["dock"]
    source, digest = re.search(r'data-source="([^"]*)" data-digest="(\w+)"', page).groups()
    screen, showing = Screen(evening.table), Showing(("dock",), held={"dock": digest})
    assert screen.update(zoe.view, showing) == {}
    evening.referee("add", name="Newcomer", role="party")
    _, change = screen.update(zoe.view, showing)["dock"]
    assert not isinstance(change, str)
    assert (
        patched(unescape(source), change)
        == Screen(evening.table).update(zoe.view, Showing(("dock",)))["dock"][1]
    )


def test_a_fold_is_drawn_while_it_is_open_and_caught_up_when_it_opens_again(evening):
    referee, screen = evening.referee, Screen(evening.table)
    closed, opened = Showing(("more",)), Showing(("more",), frozenset(["the-cast"]))
    assert list(screen.update(referee.view, closed)) == ["more"]
    assert list(screen.update(referee.view, opened)) == ["more", "cast"]
    screen.update(referee.view, closed)
    referee("rename", who="Hero 1", name="Zoe")
    assert screen.update(referee.view, closed) == {}
    assert "Zoe" in screen.update(referee.view, opened)["cast"][1]


def test_a_large_cast_is_on_the_stage_a_page_at_a_time(evening):
    evening.referee("add", name="Rat", role="seen", count=100)
    first = Screen(evening.table).update(evening.referee.view, Showing(("stage",)))
    assert sum(name.startswith("row/") for name in first) == 40
    assert first["stage"][1].count('id="further-rows') == 2


@pytest.mark.parametrize("name", ["", "nothing", "row/", "move//Fly", "panel/../table", "controls", "ask"])
def test_a_part_that_is_not_a_players_says_so(evening, name):
    ann = evening.join("Ann")
    assert "no longer here" in Screen(evening.table).update(ann.view, Showing((name,)))[name][1]


def test_a_name_cannot_pass_for_markup_or_for_a_part(evening):
    name = '<i data-part="stage">'
    evening.referee("rename", who="Hero 1", name=name)
    assert name not in "".join(Screen(evening.table).inline(evening.referee.view, PLAY.parts).values())
    assert name not in "".join(Screen(evening.table).panels(evening.referee.view).values())


def test_each_of_the_party_has_a_colour_of_its_own(evening):
    evening.referee("add", name="Friend", role="party", count=5)
    view = evening.referee.view
    assert len({hue(view, who) for who in view.party}) == 10


def test_a_result_is_one_line_with_its_first_dice_and_the_rest_folded(evening):
    referee = evening.referee
    referee("attack", who="Guard 1", ability=5, size=3, wounds=4, strength=3, armour=5, secret=True)
    lines = evening.join("Ann").events[-2]["lines"]
    [result] = passages(lines)
    rolled = [line for line in lines if line["kind"] == "dice"]
    assert isinstance(result, Result)
    assert len([die for line in rolled for die in line["pieces"]]) > len(result.dice["pieces"]) == 2
    assert result.title["foe"]
    assert entries(referee.events[-2:-1], referee.view).count("<summary>") == 1


def test_pages_are_compressed_and_commands_are_not(url, made, referee):
    assert referee.get(f"{url}/tables/{made['id']}").headers["content-encoding"] == "gzip"
    assert "content-encoding" not in referee.post("commands", json={"do": "say", "text": "Hi"}).headers


@pytest.mark.parametrize("said", ["[]", "{", '{"parts": 3}', json.dumps({"parts": ["stage"] * 100})])
def test_a_socket_that_says_anything_else_is_told_why_it_is_closed(referee, said):
    with socket_to(referee, "?format=html") as socket:
        socket.send(said)
        with pytest.raises(ConnectionClosed, match="what is on its screen"):
            next_parts(socket)
