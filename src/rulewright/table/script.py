"""A script of commands, one JSON object a line, played as the referee."""

from collections.abc import Callable
from itertools import count
from random import Random, SystemRandom
from typing import Any

from pydantic_core import from_json

from rulewright.errors import InputError
from rulewright.kit import System
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.table.command import Command
from rulewright.table.events import Event
from rulewright.table.store import Store
from rulewright.table.table import Table
from rulewright.table.venue import Venue
from rulewright.table.world import World

_START = 'Begin with a line such as {"do": "start", "system": "GAME"}.'


def play(
    script: str, seed: int | None = None, done: Callable[[Any, Event | None], object] = lambda *_: None
) -> Table:
    """The table as the script leaves it. Nothing is saved, but `done` is told each command and its event."""
    venue = _venue(seed)
    table = None
    for number, line in enumerate(script.split("\n"), 1):
        if not line.strip():
            continue
        try:
            command = _json(line)
            if table is None:
                table = _start(venue, Command.read(command))
                done(command, None)
            else:
                done(command, table.do(REFEREE_SEAT, command))
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from None
    if table is None:
        raise InputError(f"The script is empty. {_START}")
    return table


def scratch_table(system: System, seed: int | None = None) -> Table:
    """Return a new table that is kept only in memory."""
    return _venue(seed).create(system.id)


def _venue(seed: int | None) -> Venue:
    serial = count()
    dice = SystemRandom() if seed is None else Random(seed)
    return Venue(Store(), World(tokens=lambda _: str(next(serial)), dice=dice))


def _json(line: str) -> object:
    try:
        return from_json(line.strip(), allow_inf_nan=False)
    except ValueError as error:
        reason = str(error).replace("line 1 ", "")
        raise InputError(
            f"This is not JSON: {reason}. Write one object a line, in straight quotes."
        ) from None


def _start(venue: Venue, command: Command) -> Table:
    if command.do.strip().lower() != "start" or command.fields.keys() - {"system", "name"}:
        raise InputError(_START)
    return venue.create(command.fields.get("system"), command.fields.get("name"))
