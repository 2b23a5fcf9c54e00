from itertools import repeat

import httpx
import pytest
from support.servers import HOST_KEY, bearer, serving

from rulewright.table import Store, Venue
from rulewright.web.limits import Pace


@pytest.fixture(scope="module")
def url():
    with serving(Venue(Store()), phone_url="http://laptop.example:8420") as url:
        yield url


@pytest.fixture
def no_forgiving(monkeypatch):
    """However slowly a test guesses, it earns no further guess by waiting."""
    count = Pace.count

    def count_on_a_stopped_clock(pace, asker):
        monkeypatch.setattr(pace, "_clock", repeat(pace._clock()).__next__)
        count(pace, asker)

    monkeypatch.setattr(Pace, "count", count_on_a_stopped_clock)


@pytest.fixture
def host(url):
    with httpx.Client(base_url=url, headers=bearer(HOST_KEY)) as client:
        yield client


@pytest.fixture
def made(host):
    return host.post("/api/tables", json={"system": "tucs", "name": "<b>Caves</b>"}).json()


@pytest.fixture
def referee(url, made):
    table = f"{url}/api/tables/{made['id']}"
    with httpx.Client(base_url=table, headers=bearer(made["referee_token"])) as client:
        yield client


@pytest.fixture
def token(referee, made):
    return referee.post("seats", json={"join_code": made["join_code"], "name": "Ann"}).json()["token"]


@pytest.fixture
def ann(referee, token):
    with httpx.Client(base_url=referee.base_url, headers=bearer(token)) as client:
        yield client
