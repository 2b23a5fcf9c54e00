"""The server: beside a bare relay, under a long campaign, and while one table asks for heavy odds."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import cycle
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from bench import scenes
from bench.crowd import Group, paced, seated, wave
from bench.processes import Server, running, serve
from bench.scenes import Seats, roll, set_table, set_tables
from bench.tables import header, row, verdict
from rulewright.table import Store, Venue
from rulewright.table.folder import DataFolder

TABLES, RATE = 50, 100
HEAVY_ODDS = "/odds 200d20kh100"
_ROUNDS, _FLAT_OUT, _PACED = 3, 2.5, 7
"""The last two are seconds, for each kind of command in each round."""
_CHANGES = {"field": "A field", "damage": "Damage", "attack": "An attack", "arrival": "An arrival"}


@dataclass
class _Figures:
    """What one kind of command has cost, over all rounds."""

    commands: int = 0
    seconds: float = 0
    processor: float = 0
    """The server's, in seconds. These three are flat out."""
    delays: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return self.commands / self.seconds

    @property
    def p99(self) -> float:
        return p99_ms(self.delays)


def p99_ms(delays: list[float]) -> float:
    return quantiles(delays, n=100)[-1] * 1000


def table() -> None:
    """The servers take turns. Each change is undone before the next, so that no table grows."""
    relay, rolls = _Figures(), _Figures()
    changes = {kind: {kind: _Figures(), "undo": _Figures()} for kind in _CHANGES}
    memory = [0.0, 0.0]
    for _ in range(_ROUNDS):
        memory = list(map(max, memory, _round({"roll": relay}, [{"roll": rolls}, *changes.values()])))
    rows = {"A roll": rolls}
    for kind, name in _CHANGES.items():
        rows |= {name: changes[kind][kind], f"Undoing {name.lower()}": changes[kind]["undo"]}

    costs = ("Commands a second", "Of the relay's", "Processor (ms)")
    header("Command", *costs, "Median (ms)", "p99 (ms)", "Times the relay's")
    for name, it in {"Any, at the bare relay": relay, **rows}.items():
        figures = f"{it.rate:,.0f}", f"{it.rate / relay.rate:.0%}", f"{it.processor / it.commands * 1000:.2f}"
        row(name, *figures, *(f"{ms:,.1f}" for ms in (median(it.delays) * 1000, it.p99, it.p99 / relay.p99)))
    _, *others = rows.values()
    slowest, latest = min(it.rate for it in others), max(it.p99 for it in others)
    verdict("Rolls a second, as a percentage of the relay's", 100 * rolls.rate / relay.rate, least=35)
    verdict("Changes of state, likewise, at worst", 100 * slowest / relay.rate, least=15)
    verdict("The p99 of rolls, over the relay's", rolls.p99 / relay.p99, most=5)
    verdict("The p99 of changes of state, likewise, at worst", latest / relay.p99, most=5)
    verdict(f"Memory in MB, beside the relay's {memory[0]:.0f}", memory[1], most=200)


def _round(bare: dict[str, _Figures], loads: list[dict[str, _Figures]]) -> Iterator[float]:
    """Add to the relay's figures and then to the server's, and yield the memory that each took."""
    with TemporaryDirectory() as folder:
        tables = set_tables(folder, TABLES)
        with running(sys.executable, "-m", "bench.relay", f"{folder}/relay.sqlite3") as server:
            yield asyncio.run(_measure(server, tables, [bare]))
        with running(*serve(folder)) as server:
            yield asyncio.run(_measure(server, tables, loads))


async def _measure(server: Server, tables: list[Seats], loads: list[dict[str, _Figures]]) -> float:
    peak = 0.0
    async with seated(server.url, tables) as groups:
        for load in loads:
            for kind in load:
                await wave(groups, kind)  # To compile templates.
            until = perf_counter() + _FLAT_OUT
            while perf_counter() < until:
                for kind, figures in load.items():
                    start, used = perf_counter(), server.seconds
                    await wave(groups, kind)
                    figures.seconds += perf_counter() - start
                    figures.processor += server.seconds - used
                    figures.commands += len(groups)
            for kind, delays in (await paced(groups, list(load), RATE, _PACED)).items():
                load[kind].delays += delays
            peak = max(peak, server.megabytes)
    return peak


def _long_campaign(folder: str, events: int) -> Seats:
    """A hundred real events, two in three of them rolls, repeated under new ids."""
    with closing(Store()) as scratch, closing(Store(DataFolder(folder).store)) as store:
        seats = set_table(venue := Venue(scratch), "timelord")
        played = venue.table(seats.table)
        some = [
            played.do("referee", it(str(n))) for n, it in zip(range(100), cycle([roll, roll, scenes.field]))
        ]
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
            commands = (it(str(n)) for n, it in zip(range(300), cycle([roll, scenes.field])))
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
            await group.browsers[0].send({"do": "say", "text": HEAVY_ODDS})
            await group.browsers[0].next_entry()
            times.append(perf_counter() - start)

    async with seated(server.url, tables) as (playing, other):
        alone, times = (await paced([playing], ["roll"], 50, 10))["roll"], list[float]()
        asking = asyncio.create_task(keep_asking(other, times))
        beside = (await paced([playing], ["roll"], 50, 10))["roll"]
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
