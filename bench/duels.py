"""Exact TUCS duels beside Storm's exact engine, and a simulated sweep beside the release's one forecast."""

import json
import os
import sys
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.moves import FOUR_AGAINST_SIX, RELEASE, released_source
from bench.processes import RULEWRIGHT, Finished, compile_package, run_to_the_end
from bench.tables import header, row, verdict

_STORM_PATIENCE = 600
_SWEEPS = {"TUCS": "spell-expense=0..6", "TIME LORD": "death-threshold=1..7"}


class _Duellist(NamedTuple):
    weapon: str
    ac: int
    thac0: int
    speed: int
    die: int


_DUELS = (
    (_Duellist("long sword", 5, 15, 5, 8), _Duellist("short sword", 4, 16, 3, 6)),
    (_Duellist("dagger", 6, 16, 2, 4), _Duellist("two-handed sword", 6, 16, 10, 10)),
)


def duels() -> None:
    header("30 hit points a side", "Rulewright (s)", "Peak (MB)", "Storm (s)", "Peak (MB)", "Times Storm")
    speeds, memories = [], []
    for pair in _DUELS:
        ours, theirs = min(_ours(pair, 30) for _ in range(3)), _storms(pair, 30)
        if ours.printed["outcomes"]["win"]["chance"] != theirs.printed["win"]:
            raise SystemExit("Rulewright's chance is not the same as Storm's.")
        speeds.append(theirs.seconds / ours.seconds)
        memories.append(theirs.megabytes / ours.megabytes)
        costs = (f"{each.seconds:.2f} | {each.megabytes:.0f}" for each in (ours, theirs))
        row(f"{pair[0].weapon} against {pair[1].weapon}".capitalize(), *costs, f"{speeds[-1]:.1f}")
    verdict("Least ratio of processor time", min(speeds), least=5)
    verdict("Least ratio of memory", min(memories), least=1)


def long_duel() -> None:
    ours = _ours(_DUELS[0], 100)
    digits = len(ours.printed["outcomes"]["win"]["chance"]) - 1
    print(f"100 hit points a side: {ours.seconds:.1f} s, {ours.megabytes:.0f} MB, and {digits:,} digits.")


def _ours(pair: tuple[_Duellist, _Duellist], hit_points: int) -> Finished:
    compile_package()
    commands = [{"do": "start", "system": "tucs"}]
    for name, role, it in zip("AB", ("party", "seen"), pair, strict=True):
        sheet = f"{name}: hp {hit_points}, AC {it.ac}, THAC0 {it.thac0}, {it.weapon}"
        commands.append({"do": "add", "sheet": sheet, "role": role})
    with TemporaryDirectory() as folder:
        script = Path(folder, "duel.jsonl")
        script.write_text("\n".join(map(json.dumps, commands)), encoding="utf-8")
        return run_to_the_end(RULEWRIGHT, "forecast", script, "--exact", "--json")


def _storms(pair: tuple[_Duellist, _Duellist], hit_points: int) -> Finished:
    with TemporaryDirectory() as folder:
        model = Path(folder, "duel.prism")
        model.write_text("\n".join(_prism(*pair, hit_points)), encoding="utf-8")
        return run_to_the_end(sys.executable, "-m", "bench.storm", model, _STORM_PATIENCE)


def _prism(a: _Duellist, b: _Duellist, hit_points: int) -> Iterator[str]:
    """The duel for Storm, as small as we could write it: `gap` is how much later B is due than A."""

    def wait(who: _Duellist, sign: str, then: int) -> str:
        delays = range(who.speed + 1, who.speed + 11)
        return " + ".join(f"1/10:(gap'=gap{sign}{delay})&(stage'={then})" for delay in delays)

    def strike(who: _Duellist, foe: _Duellist, left: str, then: int) -> str:
        hit = Fraction(sum(face == 20 or 1 < face >= who.thac0 - foe.ac for face in range(1, 21)), 20)
        wounds = (
            f"{hit / who.die}:({left}'=max(0,{left}-{n}))&(stage'={then})" for n in range(1, who.die + 1)
        )
        return " + ".join([*wounds, f"{1 - hit}:(stage'={then})"])

    blows, tied, a_waits, b_waits, both_wait = range(5)
    yield from ("dtmc", "module duel", f"stage : [0..4] init {both_wait};")
    yield f"gap : [{-a.speed - 10}..{b.speed + 10}] init 0;"
    yield from (f"{left} : [0..{hit_points}] init {hit_points};" for left in "ab")
    yield f"[] stage={blows} & gap>0 -> {strike(a, b, 'b', a_waits)};"
    yield f"[] stage={blows} & gap<0 -> {strike(b, a, 'a', b_waits)};"
    yield f"[] stage={blows} & gap=0 -> {strike(a, b, 'b', tied)};"
    yield f"[] stage={tied} -> {strike(b, a, 'a', both_wait)};"
    yield f"[] stage={a_waits} & a>0 & b>0 -> {wait(a, '-', blows)};"
    yield f"[] stage={b_waits} & a>0 & b>0 -> {wait(b, '+', blows)};"
    yield f"[] stage={both_wait} & a>0 & b>0 -> {wait(a, '-', b_waits)};"
    yield from (f"[] stage>{tied} & (a=0 | b=0) -> true;", "endmodule")
    yield f'label "win" = stage>{tied} & a>0 & b=0;'


def sweep() -> None:
    """By the clock on the wall, since a sweep uses every core. Each figure is the least of three."""
    header(
        "Four against six",
        f"One forecast by {RELEASE} (s)",
        "A sweep of seven now (s)",
        "Cores busy",
        "Ratio",
    )
    compile_package()
    ratios = []
    with released_source() as released, TemporaryDirectory() as folder:
        script, then = Path(folder, "fight.jsonl"), os.environ | {"PYTHONPATH": str(released)}
        for name, text in FOUR_AGAINST_SIX.items():
            script.write_text(text, encoding="utf-8")
            command = (
                sys.executable,
                "-c",
                "from rulewright.cli import main; main()",
                "forecast",
                script,
                "--json",
            )
            runs = [
                (
                    run_to_the_end(*command, environment=then),
                    run_to_the_end(*command, "--sweep", _SWEEPS[name]),
                )
                for _ in range(3)
            ]
            one, seven = (min(each, key=lambda it: it.wall_seconds) for each in zip(*runs, strict=True))
            if not one.printed or len(seven.printed["sweep"]) != 7:
                raise SystemExit("A forecast failed.")
            ratios.append(seven.wall_seconds / one.wall_seconds)
            figures = one.wall_seconds, seven.wall_seconds, seven.seconds / seven.wall_seconds, ratios[-1]
            row(name, *(f"{each:.2f}" for each in figures))
    verdict("A sweep's time over one old forecast's, at worst", max(ratios), most=1)
