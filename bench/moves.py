"""What listing moves costs beside taking a command, and a forecast beside the first release's."""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.battle import GAMES, Battle
from bench.tables import header, row, verdict
from rulewright.table.moves import list_moves

RELEASE = "3d92aa7"
_ROOT = Path(__file__).parents[1]
_ROUNDS = 40
_RAID = (
    {"do": "start", "system": "timelord"},
    {"do": "add", "example": "Jamie", "role": "party", "count": 4},
    {"do": "add", "example": "Drekkar", "count": 6},
)
FOUR_AGAINST_SIX = {
    "TUCS": (_ROOT / "examples/tucs/ambush.jsonl").read_text(encoding="utf-8"),
    "TIME LORD": "\n".join(map(json.dumps, _RAID)),
}
_FORECAST = """
import sys, time
from rulewright.kit.forecast.question import ask
from rulewright.kit.forecast.tally import Tally, play_on
from rulewright.table.script import play
question, tally = ask(play(sys.stdin.read(), 1).view("referee"), {"seed": 1}), Tally()
started = time.process_time()
while tally.fights < question.fights:
    play_on(question, tally)
print(time.process_time() - started, tally.endings["win"] / tally.fights)
"""


def listing() -> None:
    """Each command is an attack, written to a store on disk. The list that follows it meets a new state."""
    header("Game", "Moves", "With odds", "Command (ms)", "List (ms)", "Ratio", "With no move remembered (ms)")
    ratios = []
    for game in GAMES:
        with TemporaryDirectory() as folder:
            battle = Battle(game, 12, path=Path(folder, "tables.sqlite3"))
            commands, lists, fresh = [], [], []
            for _ in range(_ROUNDS):
                attack = battle.attack(f"Foe {len(lists) % 6 + 1}")
                battle.referee("field", who="Foe 1", name="Round", value=str(len(lists)))
                started = perf_counter()
                event = battle.table.do(battle.referee.seat, attack)
                taken = perf_counter()
                moves = [it.to_json() for it in list_moves(battle.table, battle.player.seat, "Hero 1")]
                lists.append(perf_counter() - taken)
                commands.append(taken - started)
                battle.table.lately_listed.clear()
                battle.referee("notes", text=str(len(lists)))
                started = perf_counter()
                battle.player.moves("Hero 1")
                fresh.append(perf_counter() - started)
                if event and event.undoable:
                    battle.referee("undo")
            battle.evening.venue.store.close()
        command, listed = median(commands), median(lists)
        ratios.append(listed / command)
        counts = (len(moves), sum(bool(move["odds"]) for move in moves))
        figures = (command * 1000, listed * 1000, ratios[-1], median(fresh) * 1000)
        row(battle.table.system.name, *map(str, counts), *(f"{it:.1f}" for it in figures))
    verdict("Listing a character's moves, over taking a command, at worst", max(ratios), most=3)


def rematch() -> None:
    """The same forecast by this checkout and by the release, in turn. Each figure is the least of three."""
    header("Four against six", f"{RELEASE} (s)", "Now (s)", "Times as fast", "Party wins then", "And now")
    gains = []
    with released_source() as released:
        for name, script in FOUR_AGAINST_SIX.items():
            runs = [[_forecast(source, script) for source in (released, _ROOT / "src")] for _ in range(3)]
            (then, won_then), (now, won_now) = map(min, zip(*runs, strict=True))
            gains.append(then / now)
            row(name, f"{then:.2f}", f"{now:.2f}", f"{gains[-1]:.1f}", f"{won_then:.1%}", f"{won_now:.1%}")
    verdict("A forecast, times the release's, at worst", min(gains), least=4)


@contextmanager
def released_source() -> Iterator[Path]:
    """A folder with the release's code, from git."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=_ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as source:
            source.extractall(folder)
        yield Path(folder, "src")


def _forecast(source: Path, script: str) -> tuple[float, ...]:
    environment = os.environ | {"PYTHONPATH": str(source)}
    printed = subprocess.check_output(
        [sys.executable, "-c", _FORECAST], input=script, text=True, env=environment
    )
    return tuple(map(float, printed.split()))
