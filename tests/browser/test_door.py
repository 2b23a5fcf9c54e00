"""The front page and the join page: every button is tapped twice, and replies are lost."""

import re

import httpx
import pytest
from playwright.sync_api import expect
from support.servers import bearer

AT_TABLE = re.compile(r"/tables/[\w-]+(\?seat=[\w-]+)?$")
WAYS = ("Your tables", "Start a table", "Play alone")


@pytest.fixture
def api(server):
    with httpx.Client(base_url=f"{server.url}/api", headers=bearer(server.key)) as client:
        yield client


def make(api, system="timelord", name="Thursdays"):
    made = api.post("tables", json={"system": system, "name": name}).json()
    path = f"{api.base_url.join('/')}tables/{made['id']}"
    return made | {"page": path, "join": f"{path}/join#code={made['join_code']}"}


def tables(api):
    return [(table["system"], table["name"]) for table in api.get("tables").json()["tables"]]


def seats(api, made):
    return api.get(f"tables/{made['id']}/state", headers=bearer(made["referee_token"])).json()["seats"]


def seat_name(page):
    """Ask who this tab is, as its own script would."""
    expect(page).to_have_url(AT_TABLE)
    page.wait_for_load_state()
    return page.evaluate("fetch(`/api${location.pathname}/state${location.search}`).then(it => it.json())")[
        "you"
    ]["name"]


def tap_twice(button):
    button.evaluate("it => { it.click(); it.click(); }")


def lose_next_reply(page, pattern):
    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=1)


def as_host(room, **options):
    host = room.person(**options)
    host.page.goto(room.server.host_link)
    expect(host.page.get_by_label("Name of the table")).to_be_visible()
    host.page.wait_for_load_state()
    return host


def take_seat(page, name):
    page.get_by_label("Your name").fill(name)
    tap_twice(page.get_by_role("button", name="Take a seat"))


def inspect_at_both_sizes(person, name):
    page = person.page
    person.inspect(name)
    sizes = page.locator("input").evaluate_all("all => all.map(it => getComputedStyle(it).fontSize)")
    assert all(float(size.removesuffix("px")) >= 16 for size in sizes), "iOS would zoom"
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    person.inspect(f"{name}-large")
    page.evaluate("document.documentElement.style.fontSize = ''")


@pytest.mark.parametrize("phone", [True, False])
@pytest.mark.parametrize("hosting", [True, False])
def test_the_three_ways_in_show_without_scrolling(room, api, phone, hosting):
    for system in ("icon", "tugs", "tucs", "timelord"):
        make(api, system, "")
    person = as_host(room, phone=phone) if hosting else room.person(phone=phone)
    page = person.page
    page.goto(room.server.url)
    for way in WAYS:
        expect(page.get_by_role("link" if phone else "heading", name=way)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("An evening of")).to_have_count(4 if hosting else 0)
    inspect_at_both_sizes(person, f"home-{'host' if hosting else 'visitor'}-{'phone' if phone else 'laptop'}")
    if phone:
        page.get_by_role("link", name="Play alone").click()
    expect(page.get_by_role("link", name="Play Switchback")).to_be_in_viewport()


def test_one_tap_starts_a_table_and_two_start_no_more(room, api):
    page = as_host(room).page
    page.get_by_label("Name of the table").press("Enter")
    tap_twice(page.get_by_role("button", name="Start TUGS"))
    assert seat_name(page) == "Referee"
    assert tables(api) == [("tugs", "An evening of TUGS")]

    page.go_back()
    tap_twice(page.get_by_role("button", name="Start TUGS"))
    assert seat_name(page) == "Referee"
    assert len(tables(api)) == 2


def test_a_start_whose_reply_is_lost_makes_one_table_across_a_restart(room, api, server):
    page = as_host(room).page
    lose_next_reply(page, "**/api/tables")
    page.get_by_label("Name of the table").fill("Caves")
    page.get_by_role("button", name="Start TUCS").click()
    expect(page.get_by_text("Cannot reach the server")).to_be_in_viewport()
    server.kill()
    server.start()
    page.reload()
    page.get_by_label("Name of the table").fill("Caves")
    page.get_by_role("button", name="Start TUCS").click()
    assert seat_name(page) == "Referee"
    assert tables(api) == [("tucs", "Caves")]


def test_the_host_opens_a_table_as_referee_though_they_sit_there_too(room, api):
    made, page = make(api), as_host(room).page
    for _ in range(2):
        page.goto(made["join"])
        take_seat(page, "Ann")
        assert seat_name(page) == "Ann"
        page.goto(room.server.url)
        tap_twice(page.get_by_role("button", name="Open Thursdays"))
        assert seat_name(page) == "Referee"
    assert seats(api, made) == ["Referee", "Ann"]


def test_two_taps_import_a_campaign_once(room, api, tmp_path):
    file = tmp_path / "campaign.json"
    file.write_bytes(api.get(f"tables/{make(api)['id']}/export").content)
    host = as_host(room)
    host.page.get_by_text("Import a campaign").click()
    host.page.get_by_label("Exported file").set_input_files(file)
    tap_twice(host.page.get_by_role("button", name="Import"))
    assert seat_name(host.page) == "Referee"
    assert len(tables(api)) == 2


@pytest.mark.parametrize("lost", ["seats", "session"])
def test_a_seat_whose_reply_is_lost_waits_for_its_own_device(room, api, lost):
    made, page, other = make(api), room.person(phone=True).page, room.person(phone=True).page
    page.goto(made["join"])
    lose_next_reply(page, f"**/{lost}")
    take_seat(page, "Ann")
    expect(page.get_by_role("alert")).to_contain_text("Cannot reach the server")

    other.goto(made["join"])
    take_seat(other, "Ann")
    expect(other.get_by_role("alert")).to_contain_text("Someone here is called Ann")

    page.reload()
    take_seat(page, "ann")
    assert seat_name(page) == "Ann"
    assert seats(api, made) == ["Referee", "Ann"]
    assert not page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('retry'))")


def test_a_player_gets_back_to_each_of_their_seats(room, api):
    made, player = make(api), room.person(phone=True)
    make(api, "icon", "Not theirs")
    page = player.page
    for name in ("Ann", "Bob"):
        page.goto(made["join"])
        inspect_at_both_sizes(player, f"join-{name}")
        take_seat(page, name)
        assert seat_name(page) == name
    page.goto(room.server.url)
    assert "Not theirs" not in page.content()
    player.inspect("home-player")
    expect(page.get_by_role("link", name="Open as Ann")).to_be_in_viewport()
    tap_twice(page.get_by_role("link", name="Open as Ann"))
    assert seat_name(page) == "Ann"

    api.post(
        f"tables/{made['id']}/commands",
        json={"do": "revoke", "player": "Ann"},
        headers=bearer(made["referee_token"]),
    )
    expect(page.get_by_text("This device does not hold that seat")).to_be_visible()
    player.inspect("refusal")
    page.get_by_role("link", name="Go to the front page").click()
    expect(page.get_by_role("link", name="Open as")).to_have_text(["Open as Bob"])
