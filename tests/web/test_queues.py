import asyncio
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import httpx
import pytest
from starlette.routing import Mount, WebSocketRoute
from support.servers import HOST_KEY, bearer, say, serving, socket_to, story
from websockets.exceptions import InvalidStatus

from rulewright.table import Store, Table, Venue
from rulewright.web import gate, pages, queues, workers
from rulewright.web.app import create_app
from rulewright.web.cache import Cache
from rulewright.web.queues import Meter, Queue, Room


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def places(monkeypatch):
    """Return a function that counts the places that are taken, in all queues."""
    used, enter = set(), Queue.enter
    monkeypatch.setattr(Queue, "enter", lambda queue, *args: used.add(queue) or enter(queue, *args))
    return lambda: sum(queue._places.copy().total() for queue in used.copy())


@pytest.fixture
def stall(monkeypatch):
    """Return a context in which a client's command is holding its turn."""
    begun, freed, do = Event(), Event(), Table.do

    def slowly(table, seat, command):
        if command.get("text") == "Slow":
            begun.set()
            freed.wait(30)
        return do(table, seat, command)

    @contextmanager
    def stalling(client):
        with ThreadPoolExecutor() as threads:
            threads.submit(say, client, "Slow")
            assert begun.wait(30)
            try:
                yield
            finally:
                freed.set()

    monkeypatch.setattr(Table, "do", slowly)
    return stalling


def send_raw(url, line, token="", body=""):
    connection = socket.create_connection(("127.0.0.1", httpx.URL(url).port))
    head = f"{line} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: {len(body)}"
    connection.sendall(f"{head}\r\n\r\n{body}".encode())
    return connection


def test_no_route_is_outside_the_queues(monkeypatch, host, made, referee):
    monkeypatch.setattr(Queue, "enter", lambda *_: False)
    monkeypatch.setattr(gate, "_REFUSAL_GAP", 0)
    for route in create_app(None).routes:
        if isinstance(route, WebSocketRoute):
            with pytest.raises(InvalidStatus), socket_to(referee):
                pass
            continue
        path = "/static/icon.svg" if isinstance(route, Mount) else re.sub(r"{\w+}", made["id"], route.path)
        method = "GET" if isinstance(route, Mount) else min(route.methods)
        for token in ("none", HOST_KEY, made["referee_token"]):
            reply = host.request(method, path, headers=bearer(token))
            assert (path, reply.status_code, reply.headers["Retry-After"]) == (path, 429, "1")


def test_a_command_whose_sender_has_gone_is_dropped(url, made, token, ann, stall, places):
    with stall(ann):
        with send_raw(url, f"POST /api/tables/{made['id']}/commands", token, '{"do": "say", "text": "Gone"}'):
            until(lambda: places() == 2)
        until(lambda: places() == 1)
    assert story(ann)[-1] == "Slow"


def test_a_seat_that_fills_its_places_stops_no_one_else(monkeypatch, request, stall):
    monkeypatch.setattr(queues, "TABLE_ROOM", Room(places=2, places_each=1, at_once=2))
    ann, referee = request.getfixturevalue("ann"), request.getfixturevalue("referee")
    with stall(ann):
        refused = say(ann, "Again", id="again")
        assert (refused.status_code, list(refused.json())) == (429, ["message"])
        assert say(referee, "Mine").status_code == 200
    assert say(ann, "Again", id="again").status_code == 200
    assert story(ann)[-3:] == ["Mine", "Slow", "Again"]


def test_a_body_that_never_comes_holds_no_turn(url, host, places):
    with socket.create_connection(("127.0.0.1", httpx.URL(url).port)) as connection:
        connection.sendall(b"POST /api/session HTTP/1.1\r\nHost: x\r\nContent-Length: 100000\r\n\r\n{")
        until(places)
        assert host.get("/static/icon.svg").status_code == 200
    until(lambda: not places())


def test_an_abandoned_sum_frees_its_worker(monkeypatch):
    in_worker, asked = workers._in_worker, []

    async def first_is_endless(*args):
        asked.append(args)
        return await (in_worker(time.sleep, 600) if len(asked) == 1 else in_worker(*args))

    monkeypatch.setattr(workers, "_in_worker", first_is_endless)
    monkeypatch.setattr(workers, "GRACE", 0.5)
    with serving(Venue(Store())) as url:
        with send_raw(url, "GET /odds?q=d4"):
            until(lambda: asked)
        replies = [httpx.get(f"{url}/odds.csv?q={text}", timeout=60).text for text in ("d6", "d6", "d8")]
    assert replies[0] == replies[1] != replies[2]
    assert len(asked) == 3


def test_a_page_is_cached_for_one_viewer_until_something_happens(monkeypatch, url, made, referee, ann):
    drawn, render = [], pages.render
    monkeypatch.setattr(pages, "render", lambda *args, **more: drawn.append(1) or render(*args, **more))
    page = f"{url}/tables/{made['id']}"
    ann.post("commands", json={"do": "notes", "text": "For my eyes"})
    say(ann, "/w Ann For my eyes")
    assert ["For my eyes" in it.get(page).text for it in (ann, ann, referee)] == [True, True, False]
    assert len(drawn) == 2
    assert "For my eyes" not in referee.get(page, params={"as": "Ann"}).text
    say(referee, "Something new")
    assert "Something new" in ann.get(page).text
    assert [ann.get("state").json()["notes"], referee.get("state?as=Ann").json()["notes"]] == [
        "For my eyes",
        "",
    ]


def test_a_cache_forgets_what_has_gone_longest_unused():
    cache = Cache(35_000)
    for key in "abcad":
        cache.answer(key, lambda: bytes(10_000))
    cache.put("huge", bytes(30_000))
    assert [key for key in (*"abcd", "huge") if cache.get(key)] == ["a", "c", "d"]


def test_members_take_turns_in_rotation():
    async def order():
        queue, served = Queue(Room(9, 9, 1), Meter(), lambda: False), []

        async def work(member):
            async with queue.turn(member):
                served.append(member)

        await asyncio.gather(*map(work, "aaaabbc"))
        return "".join(served)

    assert asyncio.run(order()) == "abcabaa"


@pytest.mark.parametrize(
    ("used", "company", "rests"), [(5, True, True), (5, False, False), (0.1, True, False)]
)
def test_a_queue_rests_only_past_its_share_and_in_company(used, company, rests):
    async def is_resting():
        queue = Queue(Room(9, 9, 1), Meter(iter([0, 0, used, used]).__next__), lambda: company)
        queue.end("a", queue.ask("a"))
        second = queue.ask("a")
        await asyncio.sleep(0)
        return not second.done()

    assert asyncio.run(is_resting()) == rests


@pytest.mark.parametrize(("used", "asks"), [(0.01, True), (0.9, False)])
def test_only_a_queue_within_its_share_asks_for_way(monkeypatch, used, asks):
    async def times_asked():
        queue = Queue(Room(9, 9, 1), Meter(iter([0, 0, used, used]).__next__), lambda: False)
        queue.end("a", queue.ask("a"))
        await asyncio.sleep(0)
        asked = []
        monkeypatch.setattr(queues, "ask_for_way", lambda: asked.append(1))
        queue.ask("a")
        return len(asked), queue.busy

    monkeypatch.setattr(queues, "monotonic", lambda: 0)
    assert asyncio.run(times_asked()) == (asks, not asks)
