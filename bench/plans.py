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
from rulewright.kit import MoveKind
from rulewright.kit.registry import find_system
from rulewright.table import Store, Table, Venue
from rulewright.table.folder import DataFolder
from rulewright.table.moves import list_moves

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
    costs: dict[bool, list[_Cost]] = {False: [], True: []}
    with TemporaryDirectory() as folder:
        with closing(Store(DataFolder(folder).store)) as store:
            tables = {
                (fight, game): _set_table(Venue(store), game, fight=fight)
                for fight, game in product(costs, GAMES)
            }
        with running(*serve(folder)) as server:
            for (fight, game), seats in tables.items():
                costs[fight].append(it := asyncio.run(_measure(server, seats)))
                name = find_system(game).name + (", in a fight" if fight else "")
                row(name, *(f"{each:.1f}" for each in (*it[:3], it.bytes / 1000)))
    _judge("Moving a figure", costs[False])
    _judge("Moving a figure in a fight", costs[True])


def _judge(what: str, costs: list[_Cost]) -> None:
    verdict(f"{what}, in rolls in chat, at worst", max(it.step / it.roll for it in costs), most=2)
    verdict(f"{what}, in tests, at worst", max(it.step / it.test for it in costs), most=2)
    verdict(f"{what}, in kB to one viewer, at worst", max(it.bytes for it in costs) / 1000, most=2)


def _area(across: int, down: int) -> str:
    return f"Room {down * _ACROSS + across + 1}"


def _set_table(venue: Venue, game: str, *, fight: bool) -> Seats:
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
    if fight:
        _start_fight(table)
    test = table.system.tests[0]
    tests = [Tap(0, {"do": test.name, "who": name, **test.example}) for name in HEROES]
    return seats._replace(taps={"step": steps, "test": tests})


def _start_fight(table: Table) -> None:
    """Use the game's own move or, where a fight begins with a declaration, have two foes attack."""
    starts = [it for it in list_moves(table, "referee") if it.label in ("Start a fight", "Start rounds")]
    attacks = [
        next(it for it in list_moves(table, "referee", foe) if it.kind is MoveKind.ATTACK)
        for foe in ("Brute 1", "Brute 2")
    ]
    for move in starts or attacks:
        table.do("referee", move.command)
    assert any(it.label in ("End the fight", "Go on without rounds") for it in list_moves(table, "referee"))


async def _measure(server: Server, seats: Seats) -> _Cost:
    seconds = dict.fromkeys(_KINDS, 0.0)
    async with seated(server.url, [seats]) as [group]:
        # The first change to most parts that came with the page is sent whole, so these are the largest.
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
