"""What a release stored must open whole in every later one. The files in `stored` are never made again."""

import json
import pkgutil
import shutil
from importlib import import_module
from pathlib import Path

import httpx
import pytest
from support.cli import run, run_json
from support.servers import HOST_KEY, bearer, say, serving, story

from rulewright.kit import Shelf
from rulewright.table import Venue
from rulewright.table.folder import DataFolder

STORED = Path(__file__).with_name("stored")
FORMATS = sorted(STORED.iterdir())
GAMES = ("timelord", "tugs", "icon", "tucs")


def holds(now, then):
    """A later version may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def shelves(game):
    """Those of this game, and those that all games share."""
    packages = map(import_module, ("rulewright.kit", "rulewright.table", f"rulewright.systems.{game}"))
    modules = (
        it.name for each in packages for it in pkgutil.walk_packages(each.__path__, f"{each.__name__}.")
    )
    values = (value for name in modules for value in vars(import_module(name)).values())
    return {value.name: value for value in values if isinstance(value, Shelf)}


@pytest.fixture(params=FORMATS, ids=lambda folder: f"format-{folder.name}")
def stored(request):
    return request.param


@pytest.fixture(params=["store", "export"])
def opened(request, stored, game, tmp_path):
    """A server with the campaign on it, from a data folder or by import."""
    if request.param == "store":
        shutil.copyfile(stored / "tables.sqlite3", tmp_path / "tables.sqlite3")
    with DataFolder(tmp_path).opened() as store, serving(venue := Venue(store)) as url:
        if request.param == "export":
            file = (stored / f"{game}.json").read_bytes()
            httpx.post(f"{url}/api/import", content=file, headers=bearer(HOST_KEY)).raise_for_status()
        yield venue, url


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_opens_as_it_was_left_and_plays_on(stored, game, opened):
    (venue, url), seen = opened, json.loads((stored / "seen.json").read_bytes())[game]
    known = shelves(game)
    with venue.table(seen["id"]).paused() as state:
        for shelf, _, fact in state:
            assert holds(known[shelf].dump(known[shelf].load(fact)), fact.value), shelf

    base = f"{url}/api/tables/{seen['id']}"
    referee, player = clients = [httpx.Client(base_url=base, headers=bearer(it)) for it in seen["seats"]]
    for client, then in zip(clients, seen["seats"].values(), strict=True):
        assert holds(client.get("state").json(), then["state"])
        assert story(client) == then["story"]
        for page in (base.replace("/api", ""), "transcript.html"):
            client.get(page).raise_for_status()

    before = story(player)
    say(player, "This id was used before.", id="first").raise_for_status()
    assert story(player) == before
    player.post("commands", json={"do": "answer"}).raise_for_status()
    while referee.post("commands", json={"do": "undo"}).is_success:
        pass
    assert referee.get("state").json()["characters"] == []


def test_sheets_settings_and_packs_are_still_legal(stored):
    files = list(stored.glob("files/*"))
    assert len(files) > 10
    for file in files:
        assert run_json("check", file)["ok"], file.name


def test_a_book_and_a_saved_game_still_open(stored, tmp_path):
    assert run_json("book solve", stored / "cellar.twee")["win"] == "2741573891/3057647616"
    save = shutil.copy(stored / "switchback-save.json", tmp_path)
    assert json.loads(run("book play switchback --json --save", save).stdout)["route"] == ["1", "13", "9"]
