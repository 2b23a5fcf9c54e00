"""Every route, with odd paths, queries, headers and bodies. `FUZZ_ROUNDS` asks for a longer run."""

import json
import os
import re
from http.client import HTTPConnection
from random import Random
from urllib.parse import quote

import httpx
from starlette.routing import Mount
from support.servers import HOST_KEY

from rulewright.web.app import create_app

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "12"))
WORDS = [
    "",
    " ",
    "\0",
    "..",
    "%",
    "-1",
    "9" * 5000,
    "é\u202e",
    "a\r\nb",
    "<b>",
    "²",
    "Ann",
    "Orc",
    "d6",
    "html",
]
VALUES = [*WORDS, None, True, 0, -1, 1.5, 10**30, 1e308, "\ud800", [], [[]], [None], ["Orc"], {}, {"a": {}}]
FIELDS = [
    "who",
    "name",
    "text",
    "event",
    "player",
    "move",
    "system",
    "join_code",
    "side",
    "against",
    "rulings",
    "margin",
    "seed",
    "dice",
    "id",
]
COMMANDS = ["say", "add", "field", "ask", "answer", "overrule", "reveal", "ruling", "claim", "notes", "undo"]
QUERIES = ["q", "view", "as", "after", "before", "moves", "dice", "hint", "format"]
BODIES = [b"", b"[]", b"nul", b"\xff\xfe", b"[" * 5000, b'{"a":' * 5000, b'{"do": NaN}', b'{"do": 1e999}']
HEADERS = {
    "Host": ["", "[", "[::1", "x:y", "a b", "é", "x:99999999", "[x]"],
    "Origin": ["null", "://", "é"],
    "Cookie": ["=", ";;", 'a="\\', "rulewright-host=é"],
    "Authorization": ["Bearer", "Bearer é", "Basic x"],
    "Range": ["bytes=9-1", "bytes=999999-", "x"],
    "If-Modified-Since": ["x", "Mon, 99 Jan 99999 99:99:99 GMT"],
    "X-Forwarded-Proto": ["x", "wss"],
}


def odd_request(random, route, made, tokens):
    def word():
        return random.choice(
            [quote(random.choice(WORDS), safe=""), "%ff", "%ed%a0%80"][: random.choice([1, 3])]
        )

    known = {"table": made["id"], "book": "low-water", "system": "tucs", "who": "Orc"}
    pattern = route.path + "/{file}" * isinstance(route, Mount)
    path = re.sub(r"{(\w+)}", lambda it: (random.random() < 0.85 and known.get(it[1])) or word(), pattern)
    query = "&".join(f"{name}={word()}" for name in random.sample(QUERIES, random.choice([0, 0, 1, 3])))
    method = min(getattr(route, "methods", ["GET"])) if random.random() < 0.95 else "PUT"
    headers = {"Authorization": f"Bearer {random.choice(tokens)}"}
    headers |= {it: random.choice(HEADERS[it]) for it in random.sample(list(HEADERS), random.randrange(2))}
    fields = {name: random.choice(VALUES) for name in random.sample(FIELDS, random.randrange(3))}
    if pattern.endswith(("commands", "odds", "chances")):
        fields["do"] = random.choice(COMMANDS)
    body = random.choice(BODIES) if random.random() < 0.15 else json.dumps(fields).encode()
    return method, f"{path}?{query}", None if method == "GET" else body, headers


def test_no_request_gives_a_server_error(monkeypatch, url, made, referee, token):
    monkeypatch.setattr("rulewright.web.limits.Pace.count", lambda *_: None)
    referee.post("commands", json={"do": "add", "name": "Orc", "role": "party"})
    random, faults, statuses = Random(0), {}, set()
    for route in create_app(None).routes * ROUNDS:
        # A request for a link can end its seat's other tokens, so a player makes those.
        tokens = [token] if "link" in route.path else [HOST_KEY, made["referee_token"], token]
        method, target, body, headers = odd_request(random, route, made, tokens)
        connection = HTTPConnection("127.0.0.1", httpx.URL(url).port, timeout=60)
        connection.request(method, target, body, headers)
        reply = connection.getresponse()
        text = reply.read()
        connection.close()
        statuses.add(reply.status)
        for_a_program = method != "GET" or target.startswith("/api/")
        if reply.status >= 500 or (
            reply.status >= 400 and for_a_program and not text.startswith(b'{"message":')
        ):
            faults[route.path] = reply.status, method, target[:200], body and body[:200], headers
    assert not faults
    assert {200, 400, 401, 404, 405} <= statuses
