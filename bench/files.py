"""Large files: what ten times the input costs, to import and export a campaign and to print a book."""

import os
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

import httpx
import psutil

from bench.long_book import LongBook
from bench.processes import RULEWRIGHT, Server, peak_megabytes, running, serve
from bench.tables import header, row, verdict
from rulewright.table import Store, Venue
from rulewright.table.export import export
from rulewright.table.folder import DataFolder


class _Cost(NamedTuple):
    seconds: float
    """Of processor time."""
    megabytes: float
    p99: float = 0
    """Of another table's commands meanwhile, in milliseconds."""


def files() -> None:
    """Measure campaigns, and then books."""
    campaigns()
    print()
    books()


def campaigns(sizes: tuple[int, int] = (2_000, 20_000)) -> None:
    """Import and export two campaigns at a server where another table plays on."""
    header("Work", "Events", "File (MB)", "Processor (s)", "Peak (MB)", "Another table's p99 (ms)")
    small, large = map(_round_trip, sizes)
    for work in ("Import", "Export"):
        verdict(f"{work}: time for ten times the events", large[work].seconds / small[work].seconds, most=12)
    verdict("Peak in MB, with the worker", max(cost.megabytes for cost in large.values()), most=400)
    verdict("Another table's p99 in an import, over idle", large["Import"].p99 / large["Idle"].p99, most=5)


def _write_campaign(file: Path, events: int) -> None:
    """Write a hundred real rolls, repeated under new ids."""
    with closing(Store()) as scratch, closing(Store()) as store:
        table = Venue(scratch).create("timelord")
        rolls = [table.do("referee", {"do": "test", "ability": 3, "difficulty": 4}) for _ in range(100)]
        log = (replace(event, id=f"{n:020}") for n, event in zip(range(events), cycle(filter(None, rolls))))
        store.add_table(table.charter, scratch.state(table.charter.id), log)
        with file.open("w", encoding="utf-8") as out:
            out.writelines(export(store, Venue(store).table(table.charter.id)))


def _round_trip(events: int) -> dict[str, _Cost]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "campaign.json")
        _write_campaign(file, events)
        costs = measure_file(file, folder)
        for work, cost in costs.items():
            size = f"{file.stat().st_size / 1e6:,.0f}"
            row(work, f"{events:,}", size, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}", f"{cost.p99:.1f}")
        return costs


def measure_file(file: Path, folder: str) -> dict[str, _Cost]:
    """Return the costs of idling, of importing a file and of exporting it, at a new server."""
    headers = {"Authorization": f"Bearer {DataFolder(folder).host_key()}"}
    with running(*serve(folder)) as server:
        client = partial(httpx.Client, base_url=server.url, timeout=None, trust_env=False)
        with client(headers=headers) as host, client() as other:
            made = host.post("/api/tables", json={"system": "timelord"}).json()
            other.headers["Authorization"] = f"Bearer {made['referee_token']}"
            talk = partial(other.post, f"/api/tables/{made['id']}/commands", json={"do": "say", "text": "Hm"})
            talk()

            def send() -> None:
                with file.open("rb") as content:
                    host.post("/api/import", content=content).raise_for_status()

            def fetch() -> None:
                [table] = (
                    it["id"] for it in host.get("/api/tables").json()["tables"] if it["id"] != made["id"]
                )
                with host.stream("GET", f"/api/tables/{table}/export") as reply:
                    sum(map(len, reply.raise_for_status().iter_bytes()))

            works = {"Idle": partial(sleep, 3), "Import": send, "Export": fetch}
            return {name: _meanwhile(server, work, talk) for name, work in works.items()}


def _meanwhile(server: Server, work: Callable[[], None], talk: Callable[[], httpx.Response]) -> _Cost:
    start, peak, delays = sum(_processor_times(server)), 0.0, list[float]()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done() or len(delays) < 2:
            sent = perf_counter()
            talk().raise_for_status()
            delays.append(perf_counter() - sent)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, server.megabytes)
            sleep(0.02)
        working.result()
    p99 = quantiles(delays, n=100, method="inclusive")[-1] * 1000
    return _Cost(sum(_processor_times(server)) - start, peak, p99)


def _processor_times(server: Server) -> Iterator[float]:
    for process in (server.process, *server.process.children()):
        yield sum(process.cpu_times()[:4])


def books() -> None:
    """Export two books in each form, as a whole process."""
    header("Form", "Sections", "Processor (s)", "Peak (MB)")
    costs = {kind: [_export(kind, sections) for sections in (500, 5_000)] for kind in ("pdf", "html", "twee")}
    for kind, (small, large) in costs.items():
        verdict(f"{kind}: time for ten times the sections", large.seconds / small.seconds, most=12)
        verdict(f"{kind}: memory for ten times the sections", large.megabytes / small.megabytes, most=12)


def _export(kind: str, sections: int) -> _Cost:
    with TemporaryDirectory() as folder:
        book = Path(folder, "book.twee")
        book.write_text("\n".join(LongBook(sections).twee()), encoding="utf-8")
        command = (RULEWRIGHT, "book", "export", book, "--seed=1", "-o", Path(folder, f"out.{kind}"))
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
    cost = _Cost(usage.ru_utime + usage.ru_stime, peak_megabytes(usage))
    row(kind, f"{sections:,}", f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}")
    return cost
