import json

import pytest
from support.servers import PATIENCE, bearer, say, socket_to, story
from websockets.exceptions import ConnectionClosed, InvalidStatus


def test_the_referee_reads_as_a_player_and_cannot_act_so(url, made, referee, ann):
    referee.post("commands", json={"do": "add", "name": "Lurker"})
    say(referee, "/gr d6 # ambush")
    say(ann, "Hello")
    assert story(referee, **{"as": "ann"}) == story(ann) == ["Ann joins the table.", "Hello"]
    assert referee.get("state?as=Ann").json() == ann.get("state").json()
    assert "Lurker" not in referee.get(f"{url}/tables/{made['id']}?as=Ann").text
    assert referee.post("commands?as=Ann", json={"do": "say", "text": "Hi"}).status_code == 403


def test_a_player_cannot_borrow_a_view_or_a_seat(url, made, ann):
    for path in ("state", "events", "transcript.txt", f"{url}/tables/{made['id']}"):
        assert ann.get(path, params={"as": "Referee"}).status_code == 403
    with pytest.raises(InvalidStatus), socket_to(ann, "?as=Referee"):
        pass
    assert ann.post("links", json={"player": "Referee"}).status_code == 403
    assert [ann.post("referee").status_code, ann.get("export").status_code] == [401, 401]


@pytest.mark.parametrize(
    ("route", "body"),
    [("links", {"player": "Ann", "move": True}), ("commands", {"do": "revoke", "player": "Ann"})],
)
def test_a_device_that_loses_its_seat_hears_no_more(referee, ann, route, body):
    with socket_to(ann) as socket:
        socket.recv(PATIENCE)
        referee.post(route, json=body).raise_for_status()
        say(referee, "Now we can talk.")
        with pytest.raises(ConnectionClosed, match="1008"):
            socket.recv(PATIENCE)
    assert ann.get("state").status_code == 401


def test_a_seat_is_live_on_two_devices(referee, ann):
    second = bearer(ann.post("links").json()["token"])
    with socket_to(ann) as phone, socket_to(ann, additional_headers=second) as tablet:
        assert phone.recv(PATIENCE) == tablet.recv(PATIENCE)
        say(referee, "/w Ann Behind you")
        for device in (phone, tablet):
            assert json.loads(device.recv(PATIENCE))["events"][0]["lines"][0]["text"] == "Behind you"


def test_a_socket_catches_up_from_its_cursor(referee, ann):
    cursor = ann.get("events").json()["cursor"]
    for text in ("one", "/gr d6", "two"):
        say(referee, text)
    with socket_to(ann, f"?after={cursor}") as socket:
        assert [event["lines"][0]["text"] for event in json.loads(socket.recv(PATIENCE))["events"]] == [
            "one",
            "two",
        ]
