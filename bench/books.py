"""Gamebooks: best play solved exactly, as a whole process, beside Storm's exact engine."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.long_book import LongBook
from bench.processes import RULEWRIGHT, compile_package, run_to_the_end
from bench.tables import header, row, verdict

_SEEDS = {260: range(1, 7), 400: range(1, 2)}
"""For each length of book."""
_RUNS = 5
_STORM_PATIENCE = 120
"""Seconds of processor time."""


class _Cost(NamedTuple):
    seconds: float
    megabytes: float
    win: str

    def cells(self) -> tuple[str, str]:
        return f"{self.seconds:.2f}", f"{self.megabytes:.0f}"


def solving() -> None:
    header("Sections", "Seed", "Rulewright (s)", "Peak (MB)", "Storm (s)", "Peak (MB)", "Times Storm")
    speeds, memories = [], []
    for sections, seeds in _SEEDS.items():
        for seed in seeds:
            ours, theirs = _race(LongBook(sections, seed=seed), _RUNS)
            if theirs is None:
                raise SystemExit(f"Storm gave no answer in {_STORM_PATIENCE} s.")
            speeds.append(theirs.seconds / ours.seconds)
            memories.append(theirs.megabytes / ours.megabytes)
            row(str(sections), str(seed), *ours.cells(), *theirs.cells(), f"{speeds[-1]:.1f}")
    verdict("Least ratio of processor time", min(speeds), least=10)
    verdict("Least ratio of memory", min(memories), least=1)


def tangled() -> None:
    header("Sections", "Rulewright (s)", "Peak (MB)", "Storm (s)", "Peak (MB)")
    ours, theirs = _race(LongBook(260, tangled=True), 1)
    row("260, tangled", *ours.cells(), *(theirs.cells() if theirs else (f"over {_STORM_PATIENCE}", "")))
    print(f"\nThe answer is exact: a fraction of {len(ours.win) - 1:,} digits.")


def _race(book: LongBook, runs: int) -> tuple[_Cost, _Cost | None]:
    """Storm's one long run averages out the machine's noise, so it is set beside our median run."""
    compile_package()
    with TemporaryDirectory() as folder:
        twee, prism = Path(folder, "long.twee"), Path(folder, "long.prism")
        twee.write_text("\n".join(book.twee()), encoding="utf-8")
        prism.write_text("\n".join(book.prism()), encoding="utf-8")
        command = RULEWRIGHT, "book", "solve", twee, "--json"
        costs = [_solve(*command) for _ in range(runs // 2)]
        theirs = _solve(sys.executable, "-m", "bench.storm", prism, _STORM_PATIENCE)
        costs += [_solve(*command) for _ in range(runs - runs // 2)]
    ours = sorted(filter(None, costs))
    if len(ours) < runs or (theirs and any(each.win != theirs.win for each in ours)):
        raise SystemExit("Rulewright gave no exact answer, or not the same one as Storm.")
    return ours[runs // 2], theirs


def _solve(*command: object) -> _Cost | None:
    """None if it gave no exact answer."""
    run = run_to_the_end(*command)
    if not (run.printed and run.printed["exact"]):
        return None
    return _Cost(run.seconds, run.megabytes, run.printed["win"])
