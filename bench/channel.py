"""A table with a Discord channel, beside the same table on a server with no bot."""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager
from itertools import count, product
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import httpx

from bench.battle import GAMES
from bench.crowd import Group, seated
from bench.discord_stand_in import BURST, WINDOW
from bench.processes import running, serve
from bench.scenes import Seats, set_tables
from bench.tables import header, row, verdict
from rulewright.discord.records import Channel, Member, Progress, Records
from rulewright.table import Store, Venue
from rulewright.table.folder import DataFolder
from rulewright.table.seating import digest

_ROUNDS, _SECONDS = 3, 1.0
_LOADS = {"Rolls": ("roll",), "Damage and its undo": ("damage", "undo")}
_NO_BOT, _UNLIMITED = "No bot", "Discord takes all at once"
_LIMITED = f"Discord takes {BURST} messages in {WINDOW} s"
_STAND_IN = (sys.executable, "-m", "bench.discord_stand_in")


class _Setup(NamedTuple):
    url: str
    tables: Sequence[Seats]
    discord: str = ""
    """The stand-in's address."""


def channel() -> None:
    """A table of each game plays flat out, on each server in turn. All six seats are on Discord too."""
    with ExitStack() as stack:
        setups = {name: stack.enter_context(_set_up(name)) for name in (_NO_BOT, _UNLIMITED, _LIMITED)}
        rates = asyncio.run(_measure(setups))
        sent = {name: _messages(setup) for name, setup in setups.items()}
    header("Server", *(cell for load in _LOADS for cell in (f"{load}, a second", "Of no bot's")), "Messages")
    shares = {(name, load): rate / rates[_NO_BOT, load] for (name, load), rate in rates.items()}
    for name in setups:
        cells = ((f"{rates[name, load]:,.0f}", f"{shares[name, load]:.0%}") for load in _LOADS)
        row(name, *(cell for pair in cells for cell in pair), f"{sent[name]:,}")
    verdict(
        "With a channel, as a percentage of the rate without, at worst", 100 * min(shares.values()), least=80
    )


@contextmanager
def _set_up(name: str) -> Iterator[_Setup]:
    with TemporaryDirectory() as folder:
        tables = set_tables(folder, len(GAMES))
        if name == _NO_BOT:
            with running(*serve(folder)) as server:
                yield _Setup(server.url, tables)
            return
        _tie(folder, tables)
        with (
            running(*_STAND_IN, *(["limited"] if name == _LIMITED else [])) as discord,
            running(*_STAND_IN, discord.url, *serve(folder)[1:]) as server,
        ):
            yield _Setup(server.url, tables, discord.url)


def _tie(folder: str, tables: Sequence[Seats]) -> None:
    ids = count(10)
    with closing(Store(DataFolder(folder).store)) as store:
        for seats in tables:
            table, records = Venue(store).table(seats.table), Records(store.database, seats.table)
            start = Progress(table.log.latest, last_message=1)
            records.tie(Channel(next(ids), "play"), start)
            for token in seats.tokens:
                records.seat(Member(next(ids), table.seat_for(token) or "", digest(token)), start)


def _messages(setup: _Setup) -> int:
    return httpx.get(f"{setup.discord}/messages", trust_env=False).json() if setup.discord else 0


async def _measure(setups: dict[str, _Setup]) -> dict[tuple[str, str], float]:
    commands, seconds = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    async with AsyncExitStack() as stack:
        groups = {
            name: await stack.enter_async_context(seated(it.url, it.tables)) for name, it in setups.items()
        }
        for name, setup in setups.items():
            for group, kinds in product(groups[name], _LOADS.values()):
                await _flat_out(group, kinds, _SECONDS / 4)  # To compile templates.
            while setup.discord and not _messages(setup):
                await asyncio.sleep(0.1)
        for _, place, load, name in product(range(_ROUNDS), range(len(GAMES)), _LOADS, setups):
            start = perf_counter()
            commands[name, load] += await _flat_out(groups[name][place], _LOADS[load], _SECONDS)
            seconds[name, load] += perf_counter() - start
            await asyncio.sleep(_SECONDS / 2 if name == _UNLIMITED else 0)  # Its last round is its own.
    return {key: commands[key] / seconds[key] for key in commands}


async def _flat_out(group: Group, kinds: Sequence[str], seconds: float) -> int:
    """Send commands for so long, each once the last has reached every browser, and return how many."""
    sent, until = 0, perf_counter() + seconds
    while perf_counter() < until:
        for kind in kinds:
            await group.play(kind)
        sent += len(kinds)
    return sent
