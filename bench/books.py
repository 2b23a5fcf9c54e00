"""Gamebooks: best play solved exactly, as a whole process, beside Storm's exact engine."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.long_book import LongBook
from bench.processes import RULEWRIGHT, compile_package, peak_megabytes
from bench.tables import header, row, verdict

_RUNS = 3
_STORM_PATIENCE = 120
"""Seconds of processor time."""


class _Cost(NamedTuple):
    seconds: float
    megabytes: float
    win: str

    def cells(self) -> tuple[str, str]:
        return f"{self.seconds:.2f}", f"{self.megabytes:.0f}"


def solving() -> None:
    header("Sections", "Rulewright (s)", "Peak (MB)", "Storm (s)", "Peak (MB)", "Times Storm")
    speeds, memories = [], []
    for sections in (260, 400):
        runs = [_race(LongBook(sections)) for _ in range(_RUNS)]
        ours, theirs = (min(filter(None, costs)) for costs in zip(*runs, strict=True))
        speeds.append(theirs.seconds / ours.seconds)
        memories.append(theirs.megabytes / ours.megabytes)
        row(str(sections), *ours.cells(), *theirs.cells(), f"{speeds[-1]:.1f}")
    verdict("Least ratio of processor time", min(speeds), least=5)
    verdict("Least ratio of memory", min(memories), least=1)


def tangled() -> None:
    header("Sections", "Rulewright (s)", "Peak (MB)", "Storm (s)", "Peak (MB)")
    ours, theirs = _race(LongBook(260, tangled=True))
    row("260, tangled", *ours.cells(), *(theirs.cells() if theirs else (f"over {_STORM_PATIENCE}", "")))
    print(f"\nThe answer is exact: a fraction of {len(ours.win) - 1:,} digits.")


def _race(book: LongBook) -> tuple[_Cost, _Cost | None]:
    compile_package()
    with TemporaryDirectory() as folder:
        twee, prism = Path(folder, "long.twee"), Path(folder, "long.prism")
        twee.write_text("\n".join(book.twee()), encoding="utf-8")
        prism.write_text("\n".join(book.prism()), encoding="utf-8")
        ours = _solve(RULEWRIGHT, "book", "solve", twee, "--json")
        theirs = _solve(sys.executable, "-m", "bench.storm", prism, _STORM_PATIENCE)
    if ours is None or (theirs and theirs.win != ours.win):
        raise SystemExit("Rulewright gave no exact answer, or not the same one as Storm.")
    return ours, theirs


def _solve(*command: object) -> _Cost | None:
    """None if it gave no exact answer."""
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, failed, usage = os.wait4(process.pid, 0)
    if failed or not (answer := json.loads(printed))["exact"]:
        return None
    return _Cost(usage.ru_utime + usage.ru_stime, peak_megabytes(usage), answer["win"])
