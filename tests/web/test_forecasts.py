import json

import httpx
import pytest
from support.servers import serving

from rulewright.cli.forecast import foresee
from rulewright.testing import Evening
from rulewright.web import forecasts


@pytest.fixture(scope="module")
def evening():
    evening = Evening("tucs")
    evening.referee("add", example="Sigrid", role="party", name="<b>Sigrid")
    evening.referee("add", example="Orc", count=6)
    return evening


@pytest.fixture(scope="module")
def referee(evening):
    headers = {"Authorization": f"Bearer {evening.referee.token}"}
    with serving(evening.venue) as url, httpx.Client(base_url=url, headers=headers, timeout=60) as client:
        yield client


@pytest.fixture
def table(evening):
    return f"/tables/{evening.table.charter.id}"


def reports(reply):
    return [json.loads(line) for line in reply.iter_lines()]


def test_the_last_report_is_the_forecast_that_the_terminal_gives(evening, referee, table):
    asked = {"margin": 15, "seed": 3, "rulings": {"attack-rate": "3/2=7"}}
    *_, last = reports(referee.post(f"/api{table}/forecast", json=asked))
    assert last == foresee(evening.referee.view, asked).to_json()


def test_the_table_plays_on_while_reports_come(referee, table):
    with referee.stream("POST", f"/api{table}/forecast", json={"margin": 1}) as reply:
        lines = reply.iter_lines()
        first = json.loads(next(lines))
        said = referee.post(f"/api{table}/commands", json={"do": "damage", "who": "Orc 1", "points": 1})
        second = json.loads(next(lines))
    assert said.status_code == 200
    assert 0 < first["fights"] < second["fights"] < first["planned"]


def test_one_that_runs_too_long_stops_with_what_it_has(referee, table, monkeypatch):
    monkeypatch.setattr(forecasts, "PATIENCE", 0.1)
    *_, last, told = reports(referee.post(f"/api{table}/forecast", json={"margin": 1}))
    assert last["fights"] < last["planned"]
    assert "intervals are wider" in told["message"]


def test_the_page_gets_names_as_text(referee, table):
    html = reports(referee.post(f"{table}/forecast", json={"margin": 25}))[-1]["html"]
    assert "&lt;b&gt;Sigrid wins" in html
    assert "<b>Sigrid" not in html


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_only_the_referee_may_ask_and_a_bad_question_is_refused(evening, referee, table, prefix):
    path, player = f"{prefix}{table}/forecast", evening.join(f"Ann{prefix}")
    assert referee.post(path, headers={"Authorization": f"Bearer {player.token}"}).status_code == 403
    assert referee.post(path, headers={"Authorization": "Bearer wrong"}).status_code == 401
    refused = referee.post(path, json={"side": "Orc 9"})
    assert (refused.status_code, "no character called" in refused.json()["message"]) == (400, True)
