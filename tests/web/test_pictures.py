import json
import socket
from base64 import b64encode
from contextlib import closing

import httpx
import pytest
from support.pictures import claiming, noise, opened, plain, saved
from support.servers import HOST_KEY, bearer, part, serving, story

from rulewright.errors import InputError
from rulewright.kit import REFEREE_SEAT
from rulewright.table import Store, Venue, album
from rulewright.table.backups import Backups
from rulewright.table.export import import_campaign
from rulewright.table.picture_sizes import MAX_UPLOAD, Prepared, Size
from rulewright.table.pictures import Picture, named
from rulewright.web import pictures

RED, BLUE = plain("red"), plain("blue")


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("data") / "tables.sqlite3")) as store:
        yield Venue(store)


@pytest.fixture(scope="module")
def url(venue):
    with serving(venue) as url:
        yield url


@pytest.fixture
def table(venue, made):
    return venue.table(made["id"])


@pytest.fixture
def hero(referee, ann):
    do(referee, "add", name="Guard", role="seen")
    do(ann, "add", name="Hero")


def do(client, command, **fields):
    client.post("commands", json={"do": command, **fields}).raise_for_status()


def upload(client, file, **query):
    return client.post("pictures", params=query, content=file, timeout=60)


def kept(client, file, **query):
    return upload(client, file, **query).raise_for_status().json()


def names(table):
    return {it.name: it.id for it in named(table.view(REFEREE_SEAT)).values()}


def test_a_picture_is_served_in_each_size_and_may_be_cached(referee, url):
    picture = kept(referee, plain(size=(2000, 1500)), name="tower.png")
    assert (picture["name"], picture["width"], picture["height"]) == ("tower.png", 2000, 1500)
    for size, width, kind in (("phone", 1600, "webp"), ("large", 2000, "png"), ("badge", 160, "webp")):
        reply = referee.get(url + picture["url"], params={"size": size})
        assert (opened(reply.content).width, reply.headers["content-type"]) == (width, f"image/{kind}")
        assert reply.headers["cache-control"].startswith("private, max-age=")
    assert referee.get(url + picture["url"], params={"size": "huge"}).status_code == 400
    assert referee.get("pictures/none").headers["cache-control"] == "private, no-cache"


def test_the_same_file_twice_doubles_nothing(referee, ann, table, hero):
    for client, query in ((referee, {"name": "tower.png"}), (ann, {"who": "Hero"})):
        first, told = kept(client, RED, **query), story(referee)
        assert kept(client, RED, **query) == first
        assert story(referee) == told
    kept(referee, RED, name="again.png")
    assert len(table.album.entries()) == 2


def test_undo_brings_back_a_picture_that_was_replaced_or_removed(referee, table):
    red, blue = (kept(referee, file, name="tower.png")["id"] for file in (RED, BLUE))
    do(referee, "remove-picture", name="Tower.PNG")
    assert names(table) == {}
    for earlier in (blue, red):
        do(referee, "undo")
        assert names(table) == {"tower.png": earlier}
        referee.get(f"pictures/{earlier}").raise_for_status()


def test_a_picture_that_comes_back_from_a_zip_is_the_same_one(referee, table):
    first = kept(referee, plain(kind="JPEG"), name="tower.jpg")
    assert kept(referee, referee.get(f"pictures/{first['id']}?size=large").content, name="tower.jpg") == first
    assert len(table.album.entries()) == 1


def test_photographs_of_one_name_can_be_kept_side_by_side(referee):
    given = [kept(referee, file, name="image.jpg", replace=False)["name"] for file in (RED, BLUE, BLUE, RED)]
    assert given == ["image.jpg", "image-2.jpg", "image-2.jpg", "image.jpg"]


@pytest.mark.parametrize(
    ("file", "query", "message"),
    [
        (b"Not a picture", {"name": "tower.png"}, "not a PNG"),
        (claiming(20_000, 20_000), {"name": "tower.png"}, "50 million"),
        (BLUE, {}, "Give the picture a name"),
        (BLUE, {"name": "x" * 201}, "200"),
        (BLUE, {"who": "Nobody"}, "Nobody"),
    ],
    ids=range(5),
)
def test_a_refusal_loses_nothing(referee, table, venue, file, query, message):
    before = {"tower.png": kept(referee, RED, name="tower.png")["id"]}
    reply = upload(referee, file, **query)
    assert (reply.status_code, message in reply.json()["message"]) == (400, True)
    assert (names(table), len(table.album.entries())) == (before, 1)
    assert not list(venue.store.path.parent.glob("rulewright-*"))


def test_a_file_of_just_the_limit_is_taken_and_one_more_byte_is_not(referee, monkeypatch):
    assert kept(referee, RED.ljust(MAX_UPLOAD, b"\0"), name="padded.png")["width"] == 60
    monkeypatch.setattr(pictures, "MAX_UPLOAD", len(BLUE) - 1)
    for body in (BLUE, iter([BLUE])):
        reply = upload(referee, body, name="over.png")
        assert (reply.status_code, "25 MB" in reply.json()["message"]) == (413, True)


def test_those_who_may_not_upload_are_refused_before_they_send_the_body(made, token, url, hero):
    def status(token, query, length=MAX_UPLOAD):
        with socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=20) as line:
            head = f"POST /api/tables/{made['id']}/pictures?{query} HTTP/1.1\r\nHost: here\r\n"
            line.sendall(f"{head}Authorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n".encode())
            return int(line.recv(100).split()[1])

    assert status("wrong", "name=a.png") == 401
    assert status(token, "name=a.png") == status(token, "who=Guard") == 403
    assert status(token, "who=Hero", MAX_UPLOAD + 1) == 413


def test_a_portrait_takes_the_initials_place_until_it_is_removed(referee, ann, table, hero):
    row = f"row/{table.view(REFEREE_SEAT).character('Hero').id}"
    picture = kept(ann, RED, who="Hero")["id"]
    assert f"/pictures/{picture}?size=badge" in part(referee, row)
    assert opened(ann.get(f"pictures/{picture}?size=large").content).size == (60, 40)
    do(ann, "remove-portrait", who="Hero")
    assert "<img" not in part(referee, row)
    assert ann.get(f"pictures/{picture}").status_code == 404
    do(referee, "undo")
    assert ann.get(f"pictures/{picture}").status_code == 200
    do(referee, "remove", who="Hero")
    assert ann.get(f"pictures/{picture}").status_code == 404


def test_a_clone_has_the_same_portrait(referee, hero):
    picture = kept(referee, RED, who="Guard")["id"]
    do(referee, "clone", who="Guard")
    portraits = {it["name"]: it.get("portrait") for it in referee.get("state").json()["characters"]}
    assert portraits == {"Hero": None, "Guard": picture, "Guard 2": picture}


def test_a_browser_is_served_what_any_of_its_seats_may_see(referee, ann, made, token, url):
    address = f"{url}/tables/{made['id']}/pictures/{kept(referee, RED, name='map.png')['id']}"

    def status(*tokens, **query):
        cookie = {"Cookie": f"rulewright-seat-{made['id']}={'.'.join(tokens)}"}
        return referee.send(httpx.Request("GET", address, headers=cookie, params=query)).status_code

    assert [status(), status(token), status(token, made["referee_token"])] == [401, 404, 200]
    assert status(made["referee_token"], **{"as": "Ann"}) == 404


def test_each_seat_has_its_own_room(referee, ann, hero, monkeypatch):
    monkeypatch.setattr(album, "MAX_REFEREE", album.LEAST_WEIGHT)
    monkeypatch.setattr(album, "MAX_PLAYER", album.LEAST_WEIGHT)
    for client, query, message in ((referee, {"name": "a.png"}, "full"), (ann, {"who": "Hero"}, "no room")):
        kept(client, RED, **query)
        assert message in upload(client, BLUE, **query).json()["message"]
        kept(client, RED, **query)


def test_the_players_have_a_limit_between_them(table, monkeypatch):
    monkeypatch.setattr(album, "MAX_PLAYERS", album.LEAST_WEIGHT)
    table.album.add("one", "ann", Prepared(1, 1, {Size.PHONE: RED}))
    with pytest.raises(InputError, match="no room"):
        table.album.add("two", "bob", Prepared(1, 1, {Size.PHONE: RED}))


def test_a_picture_that_is_too_slow_to_read_is_given_up(referee, table, monkeypatch):
    monkeypatch.setattr(pictures, "PATIENCE", 0)
    assert "too long" in upload(referee, RED, name="slow.png").json()["message"]
    assert table.album.entries() == []


def test_a_half_written_picture_can_be_sent_again_and_is_otherwise_cleared_away(table, venue):
    class Killed(dict):
        def items(self):
            yield Size.LARGE, bytes(500_000)
            raise KeyboardInterrupt

    for picture in ("again", "left"):
        with pytest.raises(KeyboardInterrupt):
            table.album.add(picture, REFEREE_SEAT, Prepared(1, 1, Killed()))
    assert (table.album.entries(), bool(table.album.files("left"))) == ([], True)
    table.album.add("again", REFEREE_SEAT, Prepared(1, 1, {Size.LARGE: RED}))
    with venue.spare_file() as file:
        file.write_bytes(RED)
        Venue(venue.store)
        assert not file.exists()
    assert (table.album.files("again"), table.album.files("left")) == ({Size.LARGE: RED}, {})


def test_a_tag_keeps_text_as_text_and_the_name_to_itself():
    tag = pictures.picture_tag("/tables/t", Picture("abc", "the-traitor.png", 4, 3), '"><b>')
    assert 'src="/tables/t/pictures/abc"' in tag
    assert "<b>" not in tag
    assert "traitor" not in tag


@pytest.fixture
def exported(referee, ann, hero):
    kept(referee, RED, name="tower.png")
    kept(referee, BLUE, name="tower.png")
    kept(ann, RED, who="Hero")
    return referee.get("export", headers=bearer(HOST_KEY)).json()


def contents(table):
    return {entry: table.album.files(entry.id) for entry in table.album.entries()}


def test_an_export_and_a_backup_hold_every_picture(referee, table, venue, exported):
    kept(referee, saved(noise((300, 300))), name="in several pieces.png")
    file = referee.get("export", headers=bearer(HOST_KEY)).content
    copy = import_campaign(venue, file, lambda _: None)
    assert copy is not table
    assert (contents(copy), names(copy), len(contents(copy))) == (contents(table), names(table), 4)
    with closing(Store(Backups(venue.store.path).make())) as backup:
        assert contents(Venue(backup).table(table.charter.id)) == contents(table)


def test_only_an_export_with_pictures_needs_the_new_format(referee):
    def export():
        return referee.get("export", headers=bearer(HOST_KEY)).json()

    assert (export()["rulewright_campaign"], [*export()][1:]) == (1, ["table", "facts", "log"])
    kept(referee, RED, name="tower.png")
    assert export()["rulewright_campaign"] == 2


def test_an_export_with_a_bad_picture_is_refused_whole(exported):
    first, *rest = exported["pictures"]

    def with_phone(data):
        return [first | {"files": first["files"] | {"phone": b64encode(data).decode()}}, *rest]

    faults = [
        (with_phone(b"<script>"), "picture 1.*not a picture"),
        (with_phone(RED[:60]), "not a picture"),
        (with_phone(claiming(4000, 4000)), "not a picture"),
        (with_phone(RED.ljust(300_001, b"\0")), "not a picture"),
        ([first | {"files": first["files"] | {"phone": "é"}}, *rest], "not Base64"),
        ([first | {"files": {}}, *rest], "sizes is missing"),
        ([first | {"files": {"secret": ""}}, *rest], "its files is of the wrong kind"),
        ([first | {"id": "../x"}, *rest], "its id"),
        ([first, first, *rest], "same id"),
        *(([it for it in (first, *rest) if it is not lost], "does not hold") for lost in (first, *rest)),
    ]
    with closing(Store()) as store:
        for damaged, message in faults:
            with pytest.raises(InputError, match=message):
                import_campaign(Venue(store), json.dumps(exported | {"pictures": damaged}).encode(), print)
        assert store.charters() == []
