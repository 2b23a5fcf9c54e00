import json

import httpx
import pytest
from support.servers import HOST_KEY, bearer, say, serving, story

from rulewright.table import Store, Venue
from rulewright.web import campaigns


@pytest.fixture
def played(referee, ann):
    say(ann, "<script>alert(1)</script>")
    say(referee, "/gr 2d6 # The ambush", dice=[3, 4])
    for command in ({"do": "add", "name": "Bolog", "role": "party"}, {"do": "undo"}):
        referee.post("commands", json=command).raise_for_status()


@pytest.fixture
def exported(played, host, made):
    host.timeout = 60  # An import draws every page, which is slow on a busy machine.
    return host.get(f"/api/tables/{made['id']}/export").content


@pytest.mark.parametrize("kind", ["txt", "html"])
def test_each_seat_has_its_own_transcript(played, referee, ann, kind):
    theirs, whole = (client.get(f"transcript.{kind}") for client in (ann, referee))
    assert ("The ambush" in whole.text, "The ambush" in theirs.text) == (True, False)
    assert "undone" in theirs.text
    assert referee.get(f"transcript.{kind}?as=Ann").text == theirs.text
    assert whole.headers["content-disposition"].endswith(f"%3Cb%3ECaves%3C%2Fb%3E.{kind}")


def test_users_text_stays_text_in_a_saved_transcript(played, ann):
    page = ann.get("transcript.html").text
    assert "&lt;script&gt;alert(1)" in page
    assert "<script" not in page
    assert "<b>Caves" not in page


def test_an_export_moves_a_campaign_to_another_host_with_its_seats(exported, made, referee, ann):
    with serving(Venue(Store())) as elsewhere, httpx.Client(headers=bearer(HOST_KEY), timeout=60) as host:
        assert host.post(f"{elsewhere}/api/import", content=exported).json()["id"] == made["id"]
        for client in (referee, ann):
            with httpx.Client(base_url=elsewhere + client.base_url.path, headers=client.headers) as moved:
                assert story(moved) == story(client)
                assert moved.get("state").json() == client.get("state").json()


def test_an_export_holds_no_token(exported, made, token):
    assert [each for each in (made["referee_token"], token, HOST_KEY) if each.encode() in exported] == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda file: b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n"),
        lambda file: json.dumps(json.loads(file), indent=2, sort_keys=True).encode(),
    ],
)
def test_importing_beside_the_original_makes_a_copy_however_it_was_saved(
    exported, host, made, referee, saved
):
    copy = host.post("/api/import", content=saved(exported)).json()
    assert copy["id"] != made["id"]
    table = f"{host.base_url}/api/tables/{copy['id']}"
    with httpx.Client(base_url=table, headers=bearer(copy["referee_token"])) as client:
        assert story(client) == story(referee)
        assert client.get("state").json()["name"].endswith("(imported)")


def test_an_import_that_is_sent_again_after_a_lost_reply_makes_one_table(exported, host):
    first, again, other = (
        host.post("/api/import", params={"retry_key": key * 20}, content=exported).json()["id"]
        for key in "aab"
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: b"", "not a whole campaign"),
        (lambda file: file[: len(file) // 2], "not a whole campaign"),
        (lambda file: b'{"name": "Bolog"}', "not a whole campaign"),
        (lambda file: file.decode().encode("utf-16"), "not UTF-8"),
        (lambda file: file.replace(b'campaign": 1', b'campaign": 99'), "newer Rulewright"),
        (lambda file: file.replace(b'"system":"tucs"', b'"system":"chess"'), "chess"),
        (lambda file: file.replace(b'"name":"Ann"', b'"name":[]'), "damaged"),
        (lambda file: file.replace(b'{"id":"', b'{"id":"../', 1), "not one of ours"),
    ],
)
def test_a_bad_file_imports_nothing(exported, host, spoil, message):
    before = host.get("/api/tables").json()
    reply = host.post("/api/import", content=spoil(exported))
    assert (reply.status_code, message in reply.json()["message"]) == (400, True), reply.text
    assert host.get("/api/tables").json() == before


def test_only_the_host_imports(exported, url, referee):
    assert referee.post(f"{url}/api/import", content=exported).status_code == 401


@pytest.mark.parametrize("declared", [True, False])
def test_a_file_past_the_limit_is_refused_with_another_way(exported, host, monkeypatch, declared):
    monkeypatch.setattr(campaigns, "MAX_FILE", len(exported) - 1)
    reply = host.post("/api/import", content=exported if declared else iter([exported]))
    assert (reply.status_code, "rulewright backup" in reply.json()["message"]) == (413, True)
