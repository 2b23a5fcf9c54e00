from contextlib import ExitStack

import pytest
from support.servers import PATIENCE, bearer, part, say, socket_to
from websockets.exceptions import ConnectionClosed

from rulewright.web import live
from rulewright.web.limits import MAX_BODY, Pace, TooFast
from rulewright.web.parts import tabs


def test_a_pace_allows_a_burst_and_then_a_steady_rate():
    now = 0
    pace = Pace(5, 2, "Slow down.", lambda: now)

    def allowed(asker):
        for count in range(100):
            try:
                pace.check(asker)
            except TooFast:
                return count
            pace.count(asker)
        return None

    assert [allowed("Ann"), allowed("Ann"), allowed("Bob")] == [5, 0, 5]
    now = 1
    assert allowed("Ann") == 2
    now = 1000
    assert allowed("Ann") == 5


def test_a_flood_from_one_seat_is_refused_and_others_play_on(monkeypatch, referee, ann):
    once = Pace.count
    monkeypatch.setattr(Pace, "count", lambda pace, asker: [once(pace, asker) for _ in range(10_000)])
    assert say(ann, "One").status_code == 200
    refused = say(ann, "Two")
    assert (refused.status_code, "Wait a second" in refused.json()["message"]) == (429, True)
    assert say(referee, "Three").status_code == 200


def test_guessing_a_join_code_is_stopped_even_when_the_guess_is_right(made, referee, no_forgiving):
    codes = [*map(str, range(30)), made["join_code"]]
    statuses = [referee.post("seats", json={"join_code": code, "name": "Eve"}).status_code for code in codes]
    assert statuses[:20] == [403] * 20
    assert statuses[-1] == 429


def test_a_table_takes_only_so_many_sockets(monkeypatch, referee):
    monkeypatch.setattr(live, "MAX_SOCKETS", 3)
    with ExitStack() as sockets:
        for _ in range(3):
            sockets.enter_context(socket_to(referee)).recv(PATIENCE)
        with pytest.raises(ConnectionClosed, match="Close some first"):
            sockets.enter_context(socket_to(referee)).recv(PATIENCE)


def test_one_player_cannot_take_every_socket(monkeypatch, referee, ann):
    monkeypatch.setattr(live, "MAX_PLAYER_SOCKETS", 1)
    with socket_to(ann) as first:
        first.recv(PATIENCE)
        with pytest.raises(ConnectionClosed, match="A player has at most"), socket_to(ann) as second:
            second.recv(PATIENCE)
        with socket_to(referee) as other:
            assert "state" in other.recv(PATIENCE)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_is_too_large_gets_a_message(referee, chunked):
    body = b" " * (MAX_BODY + 1)
    reply = referee.post("commands", content=iter([body]) if chunked else body)
    assert (reply.status_code, list(reply.json())) == (413, ["message"])


def test_fields_that_do_not_fit_on_the_page_open_apart(monkeypatch, url, made, referee, ann):
    monkeypatch.setattr(tabs, "SHOWN_FIELDS", 0)
    referee.post("commands", json={"do": "add", "name": "Orc", "role": "seen"})
    referee.post("commands", json={"do": "field", "who": "Orc", "name": "Fear", "value": "Geese"})
    page = f"{url}/tables/{made['id']}"
    assert 'data-dialog="fields"' in part(referee, "cast")
    told = ["Geese" in it.post(f"{page}/fields", json={"who": "Orc"}).text for it in (referee, ann)]
    assert told == [True, False]


def test_a_socket_takes_no_large_message(referee):
    with socket_to(referee) as socket:
        socket.recv(PATIENCE)
        socket.send("x" * 100_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.recv(PATIENCE)


def test_guessing_the_host_key_is_stopped(host, no_forgiving):
    statuses = [host.get("/api/tables", headers=bearer(guess)).status_code for guess in range(30)]
    assert (statuses[0], statuses[-1]) == (401, 429)
