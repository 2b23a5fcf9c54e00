"""The server: beside a bare relay, under a long campaign, and while one table asks for heavy odds."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from bench.crowd import Command, Group, Seats, flat_out, paced, seated
from bench.processes import Server, running, serve
from bench.tables import header, row, verdict
from rulewright.table import Store, Venue
from rulewright.table.folder import DataFolder
from rulewright.table.seating import JOIN_CODE

GAMES = ("timelord", "tugs", "icon", "tucs")
TABLES, CLIENTS = 50, 6
HEAVY_ODDS = "/odds 200d20kh100"


def roll(word: str) -> dict[str, object]:
    return {"do": "say", "text": f"/r 2d6+1 # {word}"}


def _change(word: str) -> dict[str, object]:
    """It alters a little of the state, so one of each client's panels is drawn again."""
    return {"do": "field", "who": "Hero 1", "name": "Mood", "value": word, "shown": "everyone"}


def _arrival(word: str) -> dict[str, object]:
    """The worst case: every panel of every client is drawn again."""
    return {"do": "add", "name": word, "role": "seen"}


_LOADS = (
    ("Bare relay", roll, 100),
    ("Rulewright: rolls", roll, 100),
    ("Rulewright: changes that redraw a panel", _change, 25),
    ("Rulewright: changes that redraw every panel", _arrival, 5),
)


def _set_table(venue: Venue, game: str) -> Seats:
    """Five players, each with a character and its sheet."""
    table = venue.create(game)
    assert table.system.sheets
    example = table.system.sheets.example_names[0]
    table.do(
        "referee", {"do": "add", "name": "Hero", "role": "party", "example": example, "count": CLIENTS - 1}
    )
    tokens, code = [table.link("referee")], table.view("referee").state.get(JOIN_CODE)
    for number in range(1, CLIENTS):
        tokens.append(table.join(code, f"Player {number}"))
        table.do("referee", {"do": "claim", "who": f"Hero {number}", "player": f"Player {number}"})
    return Seats(table.charter.id, tokens)


def set_tables(folder: str, count: int) -> list[Seats]:
    with closing(Store(DataFolder(folder).store)) as store:
        return [_set_table(Venue(store), game) for game in islice(cycle(GAMES), count)]


def p99_ms(delays: list[float]) -> float:
    return quantiles(delays, n=100)[-1] * 1000


async def _load(
    server: Server, tables: list[Seats], command: Command, rate: int
) -> tuple[float, float, float]:
    async with seated(server.url, tables) as groups:
        await flat_out(groups, command, 1)
        most = await flat_out(groups, command, 4)
        return most, p99_ms(await paced(groups, command, rate, 12)), server.megabytes


def table() -> None:
    """Each figure is the median of three rounds, in which the servers take turns."""
    header("Server", "Commands a second", "Paced at", "p99 (ms)", "Memory (MB)")
    rounds = [list(_round()) for _ in range(3)]
    results = [[median(each) for each in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    for (name, _, rate), (most, p99, memory) in zip(_LOADS, results, strict=True):
        row(name, f"{most:,.0f}", str(rate), f"{p99:,.1f}", f"{memory:,.0f}")
    bare, rolls, changes, _ = results
    verdict("Rolls a second, as a percentage of the relay's", 100 * rolls[0] / bare[0], least=15)
    verdict("Changes of state a second, likewise", 100 * changes[0] / bare[0], least=15)
    verdict("p99 of rolls, over the relay's", rolls[1] / bare[1], most=5)
    verdict("Memory in MB", max(memory for *_, memory in results), most=200)


def _round() -> Iterator[tuple[float, float, float]]:
    with TemporaryDirectory() as folder:
        tables = set_tables(folder, TABLES)
        relay = (sys.executable, "-m", "bench.relay", f"{folder}/relay.sqlite3")
        for place, (_, command, rate) in enumerate(_LOADS):
            with running(*(serve(folder) if place else relay)) as server:
                yield asyncio.run(_load(server, tables, command, rate))


def _long_campaign(folder: str, events: int) -> Seats:
    """A hundred real events, two in three of them rolls, repeated under new ids."""
    with closing(Store()) as scratch, closing(Store(DataFolder(folder).store)) as store:
        seats = _set_table(venue := Venue(scratch), "timelord")
        played = venue.table(seats.table)
        some = [played.do("referee", it(str(n))) for n, it in zip(range(100), cycle([roll, roll, _change]))]
        log = (replace(event, id=f"{n:020}") for n, event in zip(range(events), cycle(filter(None, some))))
        store.add_table(played.charter, scratch.state(seats.table), log)
    return seats


def _open_and_play(folder: str, seats: Seats) -> tuple[float, float, float]:
    start = perf_counter()
    with running(*serve(folder)) as server:
        headers = {"Authorization": f"Bearer {seats.tokens[0]}"}
        with httpx.Client(base_url=server.url, headers=headers, trust_env=False) as client:

            def timed(method: str, path: str, body: object = None) -> float:
                sent = perf_counter()
                client.request(method, path, json=body).raise_for_status()
                return perf_counter() - sent

            timed("GET", "/api/health")
            started, opened = perf_counter() - start, timed("GET", f"/tables/{seats.table}")
            commands = (it(str(n)) for n, it in zip(range(300), cycle([roll, _change])))
            return (
                started,
                opened,
                median(timed("POST", f"/api/tables/{seats.table}/commands", it) for it in commands),
            )


def campaign() -> None:
    header("Events", "Start the server (ms)", "Open the page (ms)", "Take a command (ms)")
    results = []
    for events in (10_000, 100_000):
        with TemporaryDirectory() as folder:
            seats = _long_campaign(folder, events)
            runs = [_open_and_play(folder, seats) for _ in range(5)]
        results.append([median(figures) for figures in zip(*runs, strict=True)])
        row(f"{events:,}", *(f"{seconds * 1000:,.1f}" for seconds in results[-1]))
    for what, short, long in zip(("Starting", "Opening", "A command"), *results, strict=True):
        verdict(f"{what}, long over short", long / short, most=2)


async def _beside_heavy_odds(server: Server, tables: list[Seats]) -> None:
    async def keep_asking(group: Group, times: list[float]) -> None:
        while True:
            start = perf_counter()
            await group.post({"do": "say", "text": HEAVY_ODDS})
            times.append(perf_counter() - start)

    async with seated(server.url, tables[:1]) as playing:
        alone, times = await paced(playing, roll, 50, 10), list[float]()
        asking = asyncio.create_task(keep_asking(Group(server.url, tables[1], ()), times))
        beside = await paced(playing, roll, 50, 10)
        asking.cancel()
    header("The other table", "Median (ms)", "p99 (ms)")
    for name, delays in (("Is quiet", alone), (f"Asks `{HEAVY_ODDS}` without pause", beside)):
        row(name, f"{median(delays) * 1000:,.1f}", f"{p99_ms(delays):,.1f}")
    print(f"\nEach of its {len(times)} questions took {median(times) * 1000:,.0f} ms.")
    verdict("p99 beside heavy odds, over p99 alone", p99_ms(beside) / p99_ms(alone), most=5)


def neighbours() -> None:
    with TemporaryDirectory() as folder:
        tables = set_tables(folder, 2)
        with running(*serve(folder)) as server:
            asyncio.run(_beside_heavy_odds(server, tables))
