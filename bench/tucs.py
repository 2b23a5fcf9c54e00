"""TUCS: how a command's cost grows with the fight, and how long a referee waits for a forecast."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

import httpx

from bench.processes import running, serve
from bench.tables import header, row, verdict
from rulewright.table import Store, Table, Venue
from rulewright.table.folder import DataFolder
from rulewright.testing import Evening
from rulewright.web.screen import Screen, Showing

SIZES = (50, 500)
_ROUNDS = 15
_AMBUSH = Path(__file__).parents[1] / "examples/tucs/ambush.jsonl"
_RAID = (
    {"do": "add", "example": "Jamie", "role": "party", "count": 4},
    {"do": "add", "example": "Drekkar", "count": 6},
)


def fight() -> None:
    """The two fights take turns, so that a busy moment slows them alike. Each figure is a median."""
    header("Command", *(f"{size} combatants (ms)" for size in SIZES), "Ratio")
    costs: dict[str, tuple[list[float], list[float]]] = {}
    for (name, small), (_, large) in zip(*map(_commands, SIZES), strict=True):
        for times, seconds in zip(costs.setdefault(name, ([], [])), (small, large), strict=True):
            times.append(seconds)
    ratios = []
    for name, times_by_size in costs.items():
        small, large = map(median, times_by_size)
        ratios.append(large / small)
        row(name, f"{small * 1000:.1f}", f"{large * 1000:.1f}", f"{ratios[-1]:.1f}")
    verdict("Ten times the combatants, at worst", max(ratios), most=12)


def _commands(size: int) -> Iterator[tuple[str, float]]:
    """Half against half, all declared, a tenth under an effect, and too tough for anyone to fall."""
    evening = Evening("tucs")
    referee, player = evening.referee, evening.join("Ann")
    heroes, orcs = ([f"{name} {n}" for n in range(1, size // 2 + 1)] for name in ("Hero", "Orc"))
    card = "Anyone: hp 999, AC 6, THAC0 19, save 15, long sword, Bolt (casting time 3, 2d6)"
    referee("add", name="Hero", sheet=card, role="party", count=len(heroes))
    referee("add", name="Orc", sheet=card, role="seen", count=len(orcs))
    referee("declare", who=heroes, target=orcs)
    referee("declare", who=orcs, target=heroes)
    referee("effect", name="Haste", rounds=99, who=orcs[: size // 10], condition="hasted")
    player("claim", who="Hero 1")
    screens = [
        (Screen(evening.table), sitter, Showing(("strip", "stage", "waiting", own)))
        for sitter, own in ((referee, "prepare"), (player, "dock"))
    ]

    def timed(do: str, **fields: object) -> tuple[str, float]:
        started = process_time()
        referee(do, **fields)
        return f"`{do}`", process_time() - started

    for _ in range(_ROUNDS):
        yield timed("declare", who="Orc 1", target="Hero 1")
        referee("move", who="Orc 1", to=0)
        yield timed("act", who="Orc 1")
        started = process_time()
        for screen, sitter, showing in screens:
            screen.update(sitter.view, showing)
        yield "Drawing the referee's page and a phone's again", process_time() - started
        yield timed("effect", name="Fog", rounds="1d4")
        yield timed("advance")
        yield timed("undo")


def forecast() -> None:
    """Four against six to within 2 points, asked of a real server while commands go to the same table."""
    header("Game", "First report (s)", "Last (s)", "Server's peak (MB)", "Command before (ms)", "During (ms)")
    _, *ambush = map(json.loads, _AMBUSH.read_text(encoding="utf-8").splitlines())
    waits, peaks, stalls = [], [], []
    for game, commands in (("tucs", ambush), ("timelord", _RAID)):
        with TemporaryDirectory() as folder:
            with closing(Store(DataFolder(folder).store)) as store:
                table = Venue(store).create(game)
                for command in commands:
                    table.do("referee", command)
                token = table.link("referee")
            first, last, peak, before, during = _wait_for_forecast(folder, table, token)
        waits.append(last)
        peaks.append(peak)
        stalls.append(during / before)
        row(table.system.name, *(f"{it:.1f}" for it in (first, last, peak, before * 1000, during * 1000)))
    verdict("Seconds until the last report", max(waits), most=10)
    verdict("Memory in MB, with the worker", max(peaks), most=200)
    verdict("A command's median wait during a forecast, over its wait before", max(stalls), most=3)


def _wait_for_forecast(folder: str, table: Table, token: str) -> tuple[float, ...]:
    with (
        running(*serve(folder)) as server,
        httpx.Client(
            base_url=f"{server.url}/api/tables/{table.charter.id}",
            headers={"Authorization": f"Bearer {token}"},
            timeout=None,
            trust_env=False,
        ) as client,
        ThreadPoolExecutor(1) as pool,
    ):

        def command() -> float:
            sleep(0.05)
            started = perf_counter()
            client.post("/commands", json={"do": "say", "text": "/r 2d6"}).raise_for_status()
            return perf_counter() - started

        def reports() -> list[float]:
            started = perf_counter()
            with client.stream("POST", "/forecast", json={"seed": 1}) as reply:
                arrivals = [(perf_counter() - started, json.loads(line)) for line in reply.iter_lines()]
            if "planned" not in arrivals[-1][1]:
                raise SystemExit(f"The forecast did not finish: {arrivals[-1][1]}")
            return [seconds for seconds, _ in arrivals]

        before, during, peak = [command() for _ in range(20)], [], 0.0
        asking = pool.submit(reports)
        while not asking.done():
            during.append(command())
            peak = max(peak, server.megabytes)
        return asking.result()[0], asking.result()[-1], peak, median(before), median(during)
