"""The seats that a browser holds, and asking again for a seat or a table when the reply was lost."""

import json
from concurrent.futures import ThreadPoolExecutor
from secrets import token_urlsafe

import httpx
import pytest
from support.servers import PATIENCE, bearer, say, socket_to, story
from websockets.exceptions import InvalidStatus

from rulewright.web.cookies import MAX_AT_TABLE, MAX_HELD


@pytest.fixture
def device(referee):
    """A browser with no cookies yet."""
    with httpx.Client(base_url=referee.base_url) as client:
        yield client


def hold(device, token):
    assert device.post("session", headers=bearer(token)).status_code == 204


def join(client, made, name, **more):
    return client.post("seats", json={"join_code": made["join_code"], "name": name, **more})


def name_of(device, **query):
    reply = device.get("state", params=query)
    return reply.json()["you"]["name"] if reply.is_success else reply.status_code


def links_home(device, url):
    """The id of each seat that the front page offers."""
    return [part.partition('"')[0] for part in device.get(url).text.split("?seat=")[1:]]


def test_a_request_that_names_its_seat_never_gets_another(url, made, device, referee, token):
    hold(device, made["referee_token"])
    hold(device, token)
    ann, own = links_home(device, url)
    assert [name_of(device), name_of(device, seat=ann), name_of(device, seat=own)] == [
        "Ann",
        "Ann",
        "Referee",
    ]
    assert name_of(device, seat="nobody") == name_of(device, seat="") == name_of(referee, seat=ann) == 401

    device.post(
        "commands", params={"seat": own}, json={"do": "notes", "text": "The butler"}
    ).raise_for_status()
    assert "The butler" not in device.get(f"{url}/tables/{made['id']}?seat={ann}").text
    cookie = {"Cookie": "; ".join(map("=".join, device.cookies.items()))}
    with socket_to(device, f"?seat={own}", additional_headers=cookie) as socket:
        assert json.loads(socket.recv(PATIENCE))["state"]["you"]["referee"]

    referee.post("commands", json={"do": "revoke", "player": "Ann"})
    assert [name_of(device), name_of(device, seat=ann), name_of(device, seat=own)] == [401, 401, "Referee"]
    with pytest.raises(InvalidStatus), socket_to(device, f"?seat={ann}", additional_headers=cookie):
        pass


def test_a_cookie_from_the_release_still_opens_its_seat(url, made, device, token):
    device.cookies.set(f"rulewright-seat-{made['id']}", token)
    [seat] = links_home(device, url)
    assert name_of(device) == name_of(device, seat=seat) == "Ann"


def test_a_browser_holds_only_its_latest_seats_at_a_table(url, made, device):
    for number in range(MAX_AT_TABLE + 1):
        token = join(device, made, f"Player {number}").json()["token"]
        hold(device, token)
        hold(device, token)
    names = [name_of(device, seat=seat) for seat in links_home(device, url)]
    assert names == [f"Player {number}" for number in range(MAX_AT_TABLE, 0, -1)]


def test_a_browser_forgets_its_oldest_tables(device, token):
    old = [f"rulewright-seat-old{number}" for number in range(MAX_HELD + 1)]
    cookie = "; ".join(f"{name}=x" for name in [*old, "rulewright-seat-[odd]", "another-program"])
    reply = device.post("session", headers={**bearer(token), "Cookie": cookie})
    ended = {each.partition("=")[0] for each in reply.headers.get_list("set-cookie") if "Max-Age=0" in each}
    assert ended == set(old[:2])


def test_the_front_page_names_only_the_tables_where_the_browser_sits(url, host, made, device, token):
    other = host.post("/api/tables", json={"system": "tugs", "name": "Private"}).json()
    device.cookies.update({f"rulewright-seat-{other['id']}": token, "rulewright-seat-gone": token})
    assert "Caves" not in device.get(url).text
    hold(device, token)
    page = device.get(url).text
    assert "&lt;b&gt;Caves" in page
    assert not [secret for secret in ("Private", other["id"], token, made["join_code"]) if secret in page]


def test_a_seat_that_is_asked_for_again_goes_to_the_same_key_alone(made, device, referee):
    key = token_urlsafe()
    with ThreadPoolExecutor() as pool:
        [token] = set(pool.map(lambda _: join(device, made, "Bob", retry_key=key).json()["token"], range(4)))
    assert join(device, made, "Bob").status_code == 400
    assert join(device, made, "Bob", retry_key=token_urlsafe()).status_code == 400
    assert story(referee) == ["Bob joins the table."]
    assert join(device, made, "Cy", retry_key=key).json()["token"] != token

    referee.post("commands", json={"do": "change-code"})
    assert join(device, made, " bob", retry_key=key).json()["token"] == token
    referee.post("links", json={"player": "Bob", "move": True})
    assert join(device, made, "Bob", retry_key=key).status_code == 403


@pytest.mark.parametrize("key", ["", "1", "k" * 201, 10**30, ["k"] * 20])
def test_a_retry_key_must_be_long_text(host, made, referee, key):
    before = host.get("/api/tables").json()
    started = host.post("/api/tables", json={"system": "tucs", "retry_key": key})
    assert started.status_code == join(referee, made, "Bob", retry_key=key).status_code == 400
    assert (host.get("/api/tables").json(), story(referee)) == (before, [])


def test_a_table_that_is_started_again_is_the_same_until_it_is_played(url, host):
    def start(key):
        return host.post("/api/tables", json={"system": "icon", "retry_key": key}).json()

    key = token_urlsafe()
    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(start, [key] * 4)
    assert [other["id"] for other in others] == [first["id"]] * 3
    assert start(token_urlsafe())["id"] != first["id"] == start(key)["id"]
    with httpx.Client(
        base_url=f"{url}/api/tables/{first['id']}", headers=bearer(first["referee_token"])
    ) as own:
        say(own, "Welcome aboard").raise_for_status()
    assert start(key)["id"] == start(key)["id"] != first["id"]


@pytest.mark.parametrize("route", ["/api/tables/{}/links", "/tables/{}/link"])
@pytest.mark.parametrize("body", [{"move": True}, {"move": True, "player": "Referee"}])
def test_moving_ones_own_seat_keeps_only_this_device(url, made, device, referee, token, route, body):
    hold(device, made["referee_token"])
    hold(device, token)
    ann, own = links_home(device, url)
    device.post(url + route.format(made["id"]), params={"seat": own}, json=body).raise_for_status()
    assert [name_of(referee), name_of(device, seat=own), name_of(device, seat=ann)] == [401, "Referee", "Ann"]


@pytest.mark.usefixtures("token")
@pytest.mark.parametrize(
    ("body", "heading"),
    [
        ({}, "Your seat, on another device"),
        ({"move": True}, "Your other devices are shut out"),
        ({"player": "ann", "move": True}, "Ann’s seat has moved"),
    ],
)
def test_the_dialog_says_what_became_of_the_seat(url, made, referee, body, heading):
    assert f"<h2>{heading}</h2>" in referee.post(f"{url}/tables/{made['id']}/link", json=body).text


@pytest.mark.usefixtures("token")
@pytest.mark.parametrize("body", [{}, {"player": "Ann"}, {"player": "Ann", "move": True}])
def test_any_other_link_leaves_the_cookie_alone(made, device, body):
    hold(device, made["referee_token"])
    assert "set-cookie" not in device.post("links", json=body).raise_for_status().headers


def test_with_no_bot_the_discord_dialog_says_how_to_start_one(url, made, referee):
    address = f"{url}/tables/{made['id']}/discord"
    assert "--discord" in referee.post(address, json={"untie": True}).text
    assert referee.post(address, headers={"Authorization": "Bearer wrong"}).status_code == 401
