"""How the cost of commands and pages grows with the characters at a table, in every game."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import process_time
from typing import Any

from bench.battle import GAMES, Battle
from bench.browser import tabs
from bench.tables import header, row, verdict
from rulewright.errors import InputError
from rulewright.kit import MoveKind
from rulewright.kit.registry import find_system
from rulewright.testing.evening import Sitter
from rulewright.web.screen import Screen, Showing

SIZES = (50, 500)
_ROUNDS = 5
_SHOWN = 3


def growth() -> None:
    """The two tables take turns, and each figure is the least of five. `GAMES=icon,tucs` picks games."""
    header("Game", "The work that grows most", *(f"{size} characters (ms)" for size in SIZES), "Ratio")
    worst = []
    for game in os.environ.get("GAMES", ",".join(GAMES)).split(","):
        small, large = (dict(_jobs(Battle(game, size))) for size in SIZES)
        figures = []
        for name in small.keys() & large.keys():
            # A move that is right for one hero may be refused for all at once.
            with suppress(InputError):
                rounds = [(small[name](), large[name]()) for _ in range(_ROUNDS)]
                few, many = map(min, zip(*rounds, strict=True))
                figures.append((many / few, name, few, many))
        figures.sort(reverse=True)
        for ratio, name, few, many in figures[:_SHOWN]:
            row(find_system(game).name, name, f"{few * 1000:.1f}", f"{many * 1000:.1f}", f"{ratio:.1f}")
        worst.append(figures[0][0])
    verdict("Ten times the characters, at worst", max(worst), most=12)


def _jobs(battle: Battle) -> Iterator[tuple[str, Callable[[], float]]]:
    """Yield a job for each action that a hero or the referee has a move for, and for what is drawn."""
    moves = [*battle.moves("Hero 1"), *battle.moves(None)]
    commands = {move.command["do"]: battle.command(move) for move in reversed(moves)}
    test = battle.table.system.tests[0]
    own_tests = (battle.command(move) for move in moves if move.kind is MoveKind.TEST)
    rolled = next((it for it in own_tests if it["do"] == test.name), {"who": "Hero 1", **test.example})
    commands[test.name], commands["ask"] = rolled | {"do": test.name}, rolled | {"do": "ask"}
    commands["clone"] = {"do": "clone", "who": "Foe 1"}
    commands["remove"] = {"do": "remove", "who": "Foe 1"}
    for do, command in commands.items():
        yield f"`{do}`", partial(_command, battle, command)
        if battle.takes_many(command):
            yield f"`{do}` for the whole party", partial(_command, battle, command | {"who": battle.heroes})
    for seat, sitter in (("the referee's", battle.referee), ("a player's", battle.player)):
        for tab, parts in tabs(referee=sitter is battle.referee).items():
            yield f"Drawing {seat} {tab.title()}", partial(_read, battle, partial(_draw, sitter, parts))
        yield f"Giving {seat} state", partial(_read, battle, lambda it=sitter: it.state)
    yield "Listing moves", partial(_read, battle, lambda: battle.player.moves("Hero 1"))


def _draw(sitter: Sitter, parts: list[str]) -> None:
    """Draw a tab from nothing, with the first hero's sheet open."""
    folds = frozenset([f"own-{sitter.view.party[0].id}"])
    Screen(sitter.table).update(sitter.view, Showing(tuple(parts), folds))


def timed(work: Callable[[], object]) -> float:
    # A full collection falls on one size and not the other by luck. The server freezes its imports likewise.
    gc.collect()
    gc.freeze()
    started = process_time()
    work()
    return process_time() - started


def _command(battle: Battle, command: dict[str, Any]) -> float:
    before = battle.table.log.last_undoable
    seconds = _read(battle, lambda: battle.table.do(battle.referee.seat, command))
    if battle.table.log.last_undoable != before:
        battle.referee("undo")
    return seconds


def _read(battle: Battle, work: Callable[[], object]) -> float:
    """Time some work just after a change of state, so that nothing is left over from before."""
    battle.table.lately_listed.clear()
    battle.referee("notes", text=str(process_time()))
    return timed(work)
