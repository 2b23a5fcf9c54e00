"""The plan on the table's page, pointing at it, and the shared screen."""

import json
import re
from contextlib import ExitStack

import httpx
import pytest
from support.plans import KEEP, UNREVEALED
from support.servers import bearer, serving
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from rulewright.kit.outlines import Box
from rulewright.kit.plans import Area, Door, Plan
from rulewright.table import pictures, portraits
from rulewright.table.picture_sizes import Prepared, Size
from rulewright.table.seating import JOIN_CODE
from rulewright.table.shared_screen import SCREEN_KEY
from rulewright.testing import Evening
from rulewright.testing.twins import everything
from rulewright.web.parts.crowd import CROWD
from rulewright.web.plan_drawing import drawing_of
from rulewright.web.screen import Screen, Showing

IN_GATE, IN_CELLAR, BY_THE_DOOR = [50, 50], [50, 300], [210, 80]


class Keep:
    def __init__(self, text=KEEP):
        self.evening = Evening("timelord")
        self.table, self.referee = self.evening.table, self.evening.referee
        self.referee("adventure", text=text)
        self.ann, self.bob = self.evening.join("Ann"), self.evening.join("Bob")
        self.ann("claim", who="Ada")
        self.referee("scene", name="Arrival")
        self.referee("share-screen")
        self.key = self.referee.view.state.get(SCREEN_KEY)
        self.path = f"/tables/{self.table.charter.id}"


@pytest.fixture
def keep():
    return Keep()


@pytest.fixture
def served(keep):
    with serving(keep.evening.venue) as keep.url, ExitStack() as sockets:

        def open_page(token, query=""):
            address = f"ws{keep.url[4:]}/api{keep.path}/live?format=html{query}"
            socket = sockets.enter_context(connect(address, additional_headers=bearer(token), proxy=None))
            socket.send(json.dumps({"parts": ["plan"]}))
            receive(socket, "parts")
            return socket

        keep.open_page = open_page
        yield keep


def receive(socket, key):
    while key not in (news := json.loads(socket.recv(30))):
        pass
    return news[key]


def point(socket, at):
    socket.send(json.dumps({"point": at}))
    return receive(socket, "point")


def drawn(keep, sitter, part):
    return "".join(html for _, html in Screen(keep.table).update(sitter.view, Showing((part,))).values())


def test_a_players_drawing_is_bounded_by_what_they_know(keep):
    ours, theirs = (drawn(keep, each, "plan") for each in (keep.referee, keep.ann))
    assert all(word in ours for word in UNREVEALED)
    assert not any(word in theirs for word in (*UNREVEALED, "Yard", "Guard", "Keep"))
    left, top, width, height = map(int, re.search(r'class="plan" viewBox="(.*?)"', theirs)[1].split())
    assert (2 * left + width, 2 * top + height) == (200, 150)


def test_a_move_redraws_one_figure_and_not_the_plan(keep):
    keep.referee("reveal-area", area="Yard")
    ada, showing = keep.ann.view.character("Ada"), Showing(("plan",))
    screens = {each: Screen(keep.table) for each in (keep.referee, keep.ann, keep.bob)}
    for sitter, screen in screens.items():
        screen.update(sitter.view, showing)
    keep.ann("place", who="Ada", area="Yard")
    for sitter, screen in screens.items():
        assert set(screen.update(sitter.view, showing)) == {f"piece/{ada.id}"}


def test_in_a_crowd_only_those_near_the_party_are_suggested_an_attack(keep):
    for area in ("Yard", "Tower"):
        keep.referee("reveal-area", area=area)
    keep.referee("place", who="Guard", area="Tower")
    deeds = f"deeds/{keep.referee.view.character('Guard').id}"
    assert "Revolver at Ada" in drawn(keep, keep.referee, deeds)
    keep.referee("add", name="Rat", role="seen", count=CROWD)
    far_off = drawn(keep, keep.referee, deeds)
    assert "Revolver at Ada" not in far_off
    assert "Damage: Guard" in far_off
    keep.ann("place", who="Ada", area="Yard")
    assert "Revolver at Ada" in drawn(keep, keep.referee, deeds)


def test_the_dock_offers_the_nearest_foes_and_follows_their_steps(keep):
    keep.referee("add", name="Rat", role="seen", count=3)
    for area, foes in {"Tower": ["Guard", "Rat 1"], "Yard": ["Rat 2"], "Gate": ["Rat 3"]}.items():
        keep.referee("reveal-area", area=area)
        keep.referee("place", who=foes, area=area)
    screen = Screen(keep.table)

    def targets():
        return re.findall("Revolver at </small>(.*?)<", screen.inline(keep.ann.view, ["dock"])["dock"])

    assert targets() == ["Rat 3", "Rat 2", "Guard"]
    keep.ann("place", who="Ada", area="Tower")
    assert targets() == ["Guard", "Rat 1", "Rat 2"]


def test_attacks_on_a_friend_are_folded_away_in_their_close_up():
    keep = Keep(KEEP.replace("Character: Guard", "Character: Guard (friend)"))
    keep.referee("reveal-area", area="Yard")
    html = drawn(keep, keep.ann, f"figure/{keep.ann.view.character('Guard').id}")
    assert html.index("Now and then") < html.index("Revolver at Guard")


def test_in_a_fight_a_players_figure_carries_the_games_own_moves(keep):
    keep.referee("reveal-area", area="Yard")
    keep.ann.move("Revolver at Guard", "Ada")
    steps = json.loads(re.search("data-steps='(.*?)'", drawn(keep, keep.ann, "plan"), re.S)[1])
    assert steps["Yard"]["command"] in [move["command"] for move in keep.ann.moves("Ada")]
    assert steps["Yard"]["command"]["do"] != "place"
    assert "data-steps" not in drawn(keep, keep.referee, "plan")


def test_an_areas_name_stays_text(keep):
    name = 'A < "B" & C'
    keep.referee("new-plan", name="Odd", text=f"{name} - Hall")
    for part in ("plan", f"area/{name}", f"way/{name} - Hall"):
        html = drawn(keep, keep.referee, part)
        assert "A &lt; &#34;B&#34; &amp; C" in html
        assert "A < " not in html


@pytest.mark.parametrize("turn", [1, -1])
def test_a_door_leads_out_of_its_wall_whichever_way_the_outline_runs(turn):
    doors = tuple(Door("Hall", at, locked=False) for at in ((100, 30), (40, 100), (0, 50), (100, 100)))
    plan = Plan("", (Area("Hall", Box(0, 0, 100, 100).outline[::turn]),), (), doors=doors)
    assert [each.angle % 360 for each in drawing_of(plan).doors] == [0, 90, 180, 45]


def test_a_name_is_broken_to_fit_the_floor_of_a_bent_area():
    bent = ((0, 0), (40, 0), (40, 160), (200, 160), (200, 320), (0, 320))
    [area] = drawing_of(Plan("", (Area("The old lighthouse", bent),), ())).areas
    assert (area.floor, area.lines) == (Box(0, 160, 200, 320), ["The old", "lighthouse"])


def test_an_area_inside_another_is_drawn_on_top_of_it():
    areas = Area("Cupboard", Box(10, 10, 30, 30).outline), Area("Hall", Box(0, 0, 99, 99).outline)
    assert [each.area.name for each in drawing_of(Plan("", areas, ())).areas] == ["Hall", "Cupboard"]


def test_a_point_reaches_everyone_in_the_pointers_colour_and_is_not_kept(served):
    ann, *others = map(served.open_page, (served.ann.token, served.referee.token, served.key))
    latest = served.table.log.latest
    signal = point(ann, IN_GATE)
    assert (signal["at"], signal["name"]) == (IN_GATE, "Ann")
    assert f"piece hue-{signal['hue']} own" in drawn(served, served.ann, "plan")
    assert [receive(each, "point") for each in others] == [signal, signal]
    assert point(ann, BY_THE_DOOR)["at"] == [200, 75]
    assert served.table.log.latest == latest


def test_a_point_in_an_unrevealed_area_reaches_no_player_and_no_screen(served):
    referee, ann = map(served.open_page, (served.referee.token, served.ann.token))
    others = [*map(served.open_page, (served.bob.token, served.key))]
    others.append(served.open_page(served.referee.token, "&as=Bob"))
    # The second is within reach of a door that the players know.
    assert all(point(referee, at)["private"] for at in (IN_CELLAR, [100, 185]))
    # A player cannot tell an unrevealed area from solid rock.
    assert all(point(ann, at)["private"] for at in (IN_CELLAR, [-500, -500]))
    point(ann, IN_GATE)
    assert [receive(each, "point")["at"] for each in others] == [IN_GATE] * 3


def test_pointing_is_paced_and_is_not_for_those_who_only_look(served, monkeypatch):
    monkeypatch.setattr("rulewright.web.pointing._PER_SECOND", 0.001)
    referee, ann, screen = map(served.open_page, (served.referee.token, served.ann.token, served.key))
    for socket in (screen, served.open_page(served.referee.token, "&as=Bob"), *[ann] * 10):
        socket.send(json.dumps({"point": IN_GATE}))
        socket.send(json.dumps({"parts": ["plan"]}))
        if socket is not ann:
            socket.send(json.dumps({"parts": ["roster"]}))
            receive(socket, "parts")
    ann.send(json.dumps({"parts": ["roster"]}))
    receive(ann, "parts")
    referee.send(json.dumps({"point": IN_GATE}))
    assert [receive(referee, "point")["name"] for _ in range(5)] == [*["Ann"] * 4, "Referee"]


def test_the_shared_screen_is_shown_no_secret_and_no_way_to_a_seat(served):
    served.ann("say", text="/w gm A whisper")
    served.ann("say", text="Aloud")
    page = httpx.get(f"{served.url}{served.path}/screen", headers=bearer(served.key)).text
    socket = served.open_page(served.key)
    sent, parts = page, everything(served.evening, "area/Gate").parts
    for start in range(0, len(parts), 10):
        socket.send(json.dumps({"parts": parts[start : start + 10]}))
        sent += json.dumps(receive(socket, "parts"))
    assert all(word in page for word in ("Gate", "Ada", "Dusk", "Aloud"))
    code = served.referee.view.state.get(JOIN_CODE)
    assert [word for word in (*UNREVEALED, "A whisper", f"code={code}", "token=") if word in sent] == []


def test_the_shared_screen_can_do_nothing(served):
    api, latest = f"/api{served.path}", served.table.log.latest
    with httpx.Client(base_url=served.url, headers=bearer(served.key)) as screen:
        for route in ("commands", "links", "odds", "read", "pictures", "session", "adventure"):
            for query in ("", "?seat=screen", "?seat=referee"):
                reply = screen.post(f"{api}/{route}{query}", json={"do": "say", "text": "Hello"})
                assert reply.status_code == 401
        assert screen.get(served.path).status_code == 401
        assert screen.get(f"{api}/events?as=Ann").json() == screen.get(f"{api}/events").json()
    assert served.table.log.latest == latest
    assert "token=" not in drawn(served, served.ann, "screen-link")


def test_the_shared_screen_is_served_public_portraits_alone(served):
    def portray(scene):
        for name in ("Ada", "Cook"):
            served.table.album.add(name, "referee", Prepared(1, 1, {Size.PHONE: b"\x89PNG"}))
            portraits.set_portrait(scene, scene.view.character(name), pictures.Picture(name, "", 1, 1))

    served.table.enact("referee", "portrait", portray)
    with httpx.Client(base_url=served.url) as screen:
        screen.post(f"/api{served.path}/screen/session", headers=bearer(served.key)).raise_for_status()
        assert [screen.get(f"{served.path}/pictures/{it}").status_code for it in ("Ada", "Cook")] == [
            200,
            404,
        ]


def test_the_shared_screen_is_served_the_plan_as_every_player_is(served):
    address = f"{served.url}{served.path}/plan/picture"
    ours, theirs, whole = (
        httpx.get(address, headers=bearer(token), timeout=60).raise_for_status().content
        for token in (served.key, served.bob.token, served.referee.token)
    )
    assert ours == theirs != whole


def test_revoking_the_link_shuts_out_a_screen_that_is_open(served):
    served.referee("share-screen")
    socket = served.open_page(served.key)
    served.referee("revoke-screen")
    served.referee("say", text="After it")
    with pytest.raises(ConnectionClosed):
        receive(socket, "entries")
    served.referee("share-screen")
    for key in (served.key, "", served.ann.token):
        headers = bearer(key) if key else {}
        assert httpx.get(f"{served.url}{served.path}/screen", headers=headers).status_code == 401
