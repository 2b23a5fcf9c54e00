"""The programs that the benchmark starts, and what they cost."""

import compileall
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from resource import struct_rusage
from time import perf_counter
from typing import Any, NamedTuple

import psutil

import rulewright

RULEWRIGHT = Path(sys.executable).with_name("rulewright")


def compile_package() -> None:
    """Installing a package compiles it. A checkout may not have been."""
    compileall.compile_dir(Path(rulewright.__file__).parent, quiet=1)


def peak_megabytes(usage: struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


class Server(NamedTuple):
    url: str
    process: psutil.Process

    @property
    def seconds(self) -> float:
        """The processor time that it has used."""
        return sum(self.process.cpu_times()[:2])

    @property
    def megabytes(self) -> float:
        total = 0
        for each in (self.process, *self.process.children()):
            with suppress(psutil.NoSuchProcess):  # A worker can end at any moment.
                total += each.memory_info().rss
        return total / 1e6


@contextmanager
def running(*command: str | Path) -> Iterator[Server]:
    """A server that prints its address as JSON."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            yield Server(json.loads(process.stdout.readline())["url"], psutil.Process(process.pid))
        finally:
            process.terminate()


def serve(folder: str) -> tuple[str | Path, ...]:
    return RULEWRIGHT, "serve", "--no-browser", "--json", "--port=0", f"--data={folder}"


class Finished(NamedTuple):
    """What a whole process cost, with its children, and the JSON that it printed unless it failed."""

    seconds: float
    megabytes: float
    wall_seconds: float
    printed: Any


def run_to_the_end(*command: object, environment: Mapping[str, str] | None = None) -> Finished:
    started = perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, failed, usage = os.wait4(process.pid, 0)
    seconds, wall_seconds = usage.ru_utime + usage.ru_stime, perf_counter() - started
    return Finished(seconds, peak_megabytes(usage), wall_seconds, None if failed else json.loads(printed))
