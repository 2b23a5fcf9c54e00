import json

import httpx
import pytest
from support.servers import HOST_KEY, PATIENCE, bearer, part, socket_to
from websockets.exceptions import InvalidStatus


def test_health(url):
    assert httpx.get(f"{url}/api/health").status_code == 200


def test_making_a_table_needs_the_host_key_and_a_known_game(url):
    for headers in ({}, bearer("wrong")):
        assert httpx.post(f"{url}/api/tables", json={"system": "tucs"}, headers=headers).status_code == 401
    reply = httpx.post(f"{url}/api/tables", json={"system": "tuks"}, headers=bearer(HOST_KEY))
    assert (reply.status_code, "Did you mean" in reply.json()["message"]) == (400, True)


def test_a_token_opens_only_its_own_table(url, referee):
    other = httpx.post(f"{url}/api/tables", json={"system": "icon"}, headers=bearer(HOST_KEY)).json()
    assert referee.get("state", headers=bearer(other["referee_token"])).status_code == 401
    assert referee.get(f"{url}/api/tables/none/state").status_code == 404


def test_only_the_referee_is_sent_the_invitation(url, made, referee, ann, token):
    link = f"http://laptop.example:8420/tables/{made['id']}/join#code={made['join_code']}"
    invitation = part(referee, "invitation")
    assert link in invitation
    assert 'class="qr"' in invitation
    assert made["join_code"] not in part(ann, "invitation")
    for path in ("state", f"{url}/tables/{made['id']}"):
        assert made["join_code"] not in referee.get(path, headers=bearer(token)).text


def test_events_page_until_empty(referee, made):
    for number in range(120):
        referee.post(
            "commands", json={"id": str(number), "do": "say", "text": str(number)}
        ).raise_for_status()
    texts, page = [], referee.get("events").json()
    while page["events"]:
        texts += [event["lines"][0]["text"] for event in page["events"]]
        cursor, page = page["cursor"], referee.get("events", params={"after": page["cursor"]}).json()
    assert (texts, page["cursor"]) == ([str(number) for number in range(120)], cursor)
    assert referee.get("events", params={"after": "7"}).status_code == 400
    with socket_to(referee, additional_headers=bearer(made["referee_token"])) as socket:
        assert [len(json.loads(socket.recv(PATIENCE))["events"]) for _ in range(2)] == [100, 20]


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"\xff",
        b"[" * 9000,
        b'{"do": 5}',
        b'{"do": "say"}',
        b'{"do": "say", "text": 7}',
        b'{"do": "say", "text": "\\ud800"}',
        b'{"do": "say", "text": "hi", "id": {}}',
        b'{"do": "advance", "to": true}',
        b'{"do": "advance", "to": NaN}',
        b'{"do": "advance", "to": 1' + b"0" * 5000 + b"}",
        b'{"do": "attack", "thac0": 14, "ac": 6, "dice": [21]}',
        b'{"do": "attack", "thac0": 14, "ac": 6, "dice": {"a": 1}}',
        b'{"do": "attack", "thac0": 14, "ac": 6, "who": [[]]}',
    ],
    ids=lambda body: str(body[:50]),
)
def test_a_bad_command_gets_a_message_and_leaves_no_trace(referee, body):
    reply = referee.post("commands", content=body)
    assert (reply.status_code, bool(reply.json()["message"])) == (400, True)
    assert referee.get("events").json()["events"] == []


def test_a_huge_body_is_refused(referee):
    assert referee.post("commands", json={"do": "say", "text": "x" * 1_100_000}).status_code == 413


def test_a_socket_is_silent_about_secrets(referee, token):
    with socket_to(referee, additional_headers=bearer(token)) as socket:
        assert json.loads(socket.recv(PATIENCE))["state"]["now"] == 0
        referee.post("commands", json={"do": "add", "name": "Orc"})
        referee.post("commands", json={"do": "say", "text": "Hello"})
        news = json.loads(socket.recv(PATIENCE))
    assert news.keys() == {"events", "cursor"}
    assert [event["lines"][0]["text"] for event in news["events"]] == ["Hello"]


def test_a_cookie_works_only_from_our_own_pages(url, referee, token):
    cookie = referee.post("session", headers=bearer(token)).headers["set-cookie"]
    assert "HttpOnly" in cookie
    headers = {"Cookie": cookie.partition(";")[0]}
    for origin, status in ((url, 200), ("http://elsewhere.example", 403)):
        command = {"do": "say", "text": "Hello"}
        reply = httpx.post(f"{referee.base_url}commands", json=command, headers=headers | {"Origin": origin})
        assert reply.status_code == status
    with (
        pytest.raises(InvalidStatus),
        socket_to(referee, additional_headers=headers, origin="http://x.example"),
    ):
        pass


def test_users_text_stays_text(url, made, referee):
    for command in ({"do": "say", "text": "<b>a</b>"}, {"do": "add", "name": '"><b>b</b>'}):
        referee.post("commands", json=command).raise_for_status()
    reply = referee.get(f"{url}/tables/{made['id']}")
    assert all(f"<b>{word}</b>" not in reply.text for word in ("a", "b", "Caves"))
    assert "&lt;b&gt;a&lt;/b&gt;" in reply.text
    assert "default-src 'self'" in reply.headers["content-security-policy"]


def test_moves_are_listed_for_ones_own_characters_and_accepted_as_they_are(referee, ann):
    ann.post("commands", json={"do": "add", "example": "Bolog"}).raise_for_status()
    referee.post("commands", json={"do": "add", "example": "Orc", "role": "open"}).raise_for_status()
    moves = ann.get("moves", params={"who": "bolog"}).json()["moves"]
    attack = next(move for move in moves if move["kind"] == "attack")
    assert attack["odds"] == ann.post("odds", json=attack["command"]).json()["odds"] != []
    assert ann.post("commands", json={"id": "a1", **attack["command"]}).status_code == 200
    assert ann.get("moves", params={"who": "Bolog"}).json()["moves"] != moves
    assert [ann.get("moves", params={"who": who}).status_code for who in ("Orc", "Nobody", "")] == [
        403,
        400,
        200,
    ]
