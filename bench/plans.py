"""Moving a figure on a large plan, beside a roll at the same table."""

import asyncio
from contextlib import closing
from itertools import product
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.battle import GAMES
from bench.crowd import Group, seated
from bench.processes import Server, running, serve
from bench.scenes import HEROES, Seats, Tap, set_table
from bench.tables import header, row, verdict
from rulewright.kit.registry import find_system
from rulewright.table import Store, Venue
from rulewright.table.folder import DataFolder

_ACROSS, _DOWN, _FIGURES = 10, 6, 40
_ROUNDS, _IN_A_ROUND = 5, 30
_KINDS = ("roll", "test", "step")


class _Cost(NamedTuple):
    """Processor time in ms, for the command and for telling every viewer."""

    roll: float
    test: float
    step: float
    bytes: int
    """The most that one move sent one viewer."""


def plans() -> None:
    """Sixty areas, all revealed, with forty figures. The referee and five players are watching."""
    header("Game", "A roll in chat (ms)", "A test (ms)", "Moving a figure (ms)", "To one viewer (kB)")
    costs = []
    with TemporaryDirectory() as folder:
        with closing(Store(DataFolder(folder).store)) as store:
            tables = {game: _set_table(Venue(store), game) for game in GAMES}
        with running(*serve(folder)) as server:
            for game, seats in tables.items():
                costs.append(it := asyncio.run(_measure(server, seats)))
                row(find_system(game).name, *(f"{each:.1f}" for each in (*it[:3], it.bytes / 1000)))
    verdict("Moving a figure, in rolls in chat, at worst", max(it.step / it.roll for it in costs), most=2)
    verdict("Moving a figure, in tests, at worst", max(it.step / it.test for it in costs), most=2)
    verdict("Moving a figure, in kB to one viewer, at worst", max(it.bytes for it in costs) / 1000, most=2)


def _area(across: int, down: int) -> str:
    return f"Room {down * _ACROSS + across + 1}"


def _set_table(venue: Venue, game: str) -> Seats:
    """Each player steps to the next area and back, and so does one of the referee's foes."""
    seats = set_table(venue, game)
    table = venue.table(seats.table)

    def do(command: str, **fields: object) -> None:
        table.do("referee", {"do": command, **fields})

    more = _FIGURES - len(table.view("referee").characters)
    do("add", name="Minion", role="seen", example=GAMES[game][1], count=more)
    rows = [" - ".join(_area(x, y) for x in range(_ACROSS)) for y in range(_DOWN)]
    columns = [" - ".join(_area(x, y) for y in range(_DOWN)) for x in range(0, _ACROSS, 3)]
    do("new-plan", name="Maze", text="\n".join(rows + columns))
    areas = [_area(x, y) for y, x in product(range(_DOWN), range(_ACROSS))]
    for area in areas:
        do("reveal-area", area=area)
    for number, who in enumerate(table.view("referee").characters):
        do("place", who=who.id, area=areas[number * 3 // 2])
    movers = [*enumerate(HEROES, 1), (0, "Brute 1")]
    steps = [
        Tap(sender, {"do": "place", "who": name, "area": areas[number + further]})
        for further in (1, 0)
        for number, (sender, name) in enumerate(movers)
    ]
    for step in steps:
        table.do("referee", step.command)
    test = table.system.tests[0]
    tests = [Tap(0, {"do": test.name, "who": name, **test.example}) for name in HEROES]
    return seats._replace(taps={"step": steps, "test": tests})


async def _measure(server: Server, seats: Seats) -> _Cost:
    seconds = dict.fromkeys(_KINDS, 0.0)
    async with seated(server.url, [seats]) as [group]:
        # The first change to a part that came with the page is sent whole, so these are the largest.
        most = max([await _step_bytes(group) for _ in seats.taps["step"]])
        for kind in _KINDS:
            await group.play(kind)  # To compile templates.
        for _, kind in product(range(_ROUNDS), _KINDS):
            used = server.seconds
            for _ in range(_IN_A_ROUND):
                await group.play(kind)
            seconds[kind] += server.seconds - used
    roll, test, step = (each / (_ROUNDS * _IN_A_ROUND) * 1000 for each in seconds.values())
    return _Cost(roll, test, step, most)


async def _step_bytes(group: Group) -> int:
    before = [each.socket_bytes for each in group.browsers]
    await group.play("step")
    await asyncio.gather(*(each.settle(0.05) for each in group.browsers))
    return max(each.socket_bytes - had for each, had in zip(group.browsers, before, strict=True))
