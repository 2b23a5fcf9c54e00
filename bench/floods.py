"""A quiet table plays, while visitors or another table flood each kind of route."""

import asyncio
import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from statistics import median
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.crowd import paced, seated
from bench.flooder import Plan
from bench.live_table import p99_ms
from bench.processes import Server, running, serve
from bench.scenes import Seats, roll, set_tables
from bench.tables import header, row, verdict
from rulewright.table import Store, Venue
from rulewright.table.folder import DataFolder

RATE, SECONDS = 20, 10
CHARACTERS, EVENTS = 200, 2000


class Flood(NamedTuple):
    """One request, sent over and over, as in `Plan`."""

    name: str
    path: str
    body: object = None
    tokens: Sequence[str] = ("none",)
    clients: int = 100
    manner: str = "wait"


def _by_visitors(quiet: Seats) -> Iterator[Flood]:
    hint, api = "/books/low-water/read?as=Wren&hint", f"/api/tables/{quiet.table}"
    yield Flood("Hints, abandoned", hint, clients=50, manner="abandon")
    yield Flood("The same hint", hint)
    yield Flood("New odds each time", "/odds?q=200d20kh100%2B#N")
    yield Flood("New odds, abandoned", "/odds?q=200d20kh100%2B#N", clients=50, manner="abandon")
    duel = "game=tucs&side=Mage:+hp+14,+AC+7,+THAC0+19,+dagger,+Bolt+(ct+3,+2d6,+x3)"
    duel += "&against=Foe#N:+hp+20,+AC+5,+THAC0+17,+long+sword&sweep=spell-expense&values=0..6"
    yield Flood("The lab, new pages", f"/lab?{duel}")
    yield Flood("The lab, new sweeps", f"/lab/answer?{duel}", {})
    yield Flood("The lab, abandoned", f"/lab/answer?{duel}", {}, clients=50, manner="abandon")
    yield Flood("The home page", "/")
    yield Flood("A static file", "/static/style.css", clients=500)
    yield Flood("Unknown tables", "/api/tables/#N/state")
    yield Flood("A wrong token at the quiet table", f"{api}/commands", {"do": "undo"})
    yield Flood("Wrong join codes, of 1 MB", f"{api}/seats", {"join_code": "x" * 1_000_000})
    yield Flood("Sockets with no seat", f"{api}/live", manner="socket")


def _by_a_table(busy: Seats) -> Iterator[Flood]:
    page, api, everyone = f"/tables/{busy.table}", f"/api/tables/{busy.table}", busy.tokens
    commands, referee = f"{api}/commands", everyone[:1]
    yield Flood("Page loads", page, None, everyone, 60)
    yield Flood("Page loads, each drawn anew", page, None, everyone, 60, "rehost")
    yield Flood("Page loads, never read", page, None, everyone, 200, "unread")
    yield Flood("Sockets, opened and closed", f"{api}/live?format=html", None, everyone, 60, "socket")
    yield Flood("Rolls", commands, {"do": "say", "text": "/r 2d6"}, everyone, 300)
    yield Flood("Rolls of 30,000 dice", commands, {"do": "say", "text": "[[10000d1000000]]" * 3}, everyone)
    yield Flood("Heavy odds in chat", commands, {"do": "say", "text": "/odds 200d20kh100+#N"}, everyone)
    yield Flood("Changes of state", commands, {"do": "add", "name": "Extra #N"}, referee)
    yield Flood("Transcripts", f"{page}/transcript", None, everyone, 60)
    fight = {"side": ["Hero 1", "Hero 2"], "against": ["Foe 1", "Foe 2"]}
    yield Flood("Forecasts", f"{api}/forecast", fight, referee, 60)


def _crowd(folder: str, seats: Seats) -> None:
    """Give a table many characters and a long log."""
    with closing(Store(DataFolder(folder).store)) as store:
        table = Venue(store).table(seats.table)
        assert table.system.sheets
        example = table.system.sheets.example_names[0]
        table.do(
            "referee", {"do": "add", "name": "Foe", "role": "open", "example": example, "count": CHARACTERS}
        )
        for number in range(EVENTS):
            table.do("referee", roll(str(number)))


async def _peak(server: Server, peaks: list[float]) -> None:
    while True:
        peaks.append(server.megabytes)
        await asyncio.sleep(0.5)


async def _beside(server: Server, quiet: Seats, flood: Flood) -> tuple[list[float], list[float], float, str]:
    """Return the quiet table's delays before and during a flood, peak memory, and the flood's replies."""
    port, body = int(server.url.rpartition(":")[2]), None if flood.body is None else json.dumps(flood.body)
    plan = Plan(port, SECONDS + 0.5, flood.path, body, list(flood.tokens), flood.clients, flood.manner)
    async with seated(server.url, [quiet]) as playing:
        peaks = list[float]()
        watching = asyncio.create_task(_peak(server, peaks))
        await paced(playing, ["roll"], RATE, 0.25)
        idle = (await paced(playing, ["roll"], RATE, SECONDS))["roll"]
        flooder = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bench.flooder", stdin=PIPE, stdout=PIPE
        )
        assert flooder.stdin
        assert flooder.stdout
        flooder.stdin.write(json.dumps(plan).encode())
        flooder.stdin.close()
        await flooder.stdout.readline()
        flooded = (await paced(playing, ["roll"], RATE, SECONDS))["roll"]
        endings = json.loads(await flooder.stdout.readline())
        await flooder.wait()
        watching.cancel()
    return (
        idle,
        flooded,
        max(peaks),
        ", ".join(f"{count:,} × {how}" for how, count in sorted(endings.items())),
    )


def floods(only: str = "") -> None:
    """Measure each flood whose name holds `only`, on a new server with the same two tables."""
    with TemporaryDirectory() as first:
        busy, quiet = set_tables(first, 2)
        _crowd(first, busy)
        header("Flood", "Replies", "Idle p99 (ms)", "Median (ms)", "p99 (ms)", "Times idle", "Memory (MB)")
        ratios, peaks = [], []
        for flood in (*_by_visitors(quiet), *_by_a_table(busy)):
            if only not in flood.name:
                continue
            with TemporaryDirectory() as folder:
                shutil.copytree(first, folder, dirs_exist_ok=True)
                with running(*serve(folder)) as server:
                    idle, flooded, peak, endings = asyncio.run(_beside(server, quiet, flood))
            ratios.append(p99_ms(flooded) / p99_ms(idle))
            peaks.append(peak)
            figures = p99_ms(idle), median(flooded) * 1000, p99_ms(flooded), ratios[-1]
            row(flood.name, endings, *(f"{each:,.1f}" for each in figures), f"{peak:,.0f}")
    verdict("The quiet table's p99 over its own when idle, at worst", max(ratios), most=5)
    verdict("Memory in MB, at worst", max(peaks), most=400)
