"""How the cost of loading, commands and a phone's page grows with an adventure's scenes, in every game."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from bench.battle import GAMES
from bench.characters import timed
from bench.tables import header, row, verdict
from rulewright.testing import Evening
from rulewright.web.screen import Screen

SIZES = (30, 300)
NOISE = 0.1
"""The share by which two timings of the same work may differ."""
_ROUNDS = 15
_LOADING = "Loading"
_serial = count()

_SCENE = """
## Room {number}
> The door of room {number} groans open on a long, cold hall. Something has been dragged across the floor.

The tracks lead to the far wall, where a loose stone hides the way on. The guards wait until it is moved.

- Cast: 2 {foe}
- Handout: Note {number}
- Clock: Alarm 6

## Handout: Note {number}
Meet me at **dawn**, by pillar {number}.
"""


def _text(game: str, size: int) -> str:
    """Each is new, so that nothing is remembered of it."""
    scenes = "".join(_SCENE.format(number=number, foe=GAMES[game][1]) for number in range(1, size + 1))
    return f"# Dungeon {next(_serial)}\nSystem: {game}\n{scenes}"


def _load(game: str, size: int) -> float:
    return timed(partial(Evening(game).referee, "adventure", text=_text(game, size)))


def _jobs(game: str, size: int) -> Iterator[tuple[str, Callable[[], float]]]:
    evening = Evening(game)
    referee, player = evening.referee, evening.join("Ann")
    referee("add", example=GAMES[game][0], name="Hero", role="party", count=4)
    player("claim", who="Hero 1")
    referee("adventure", text=_text(game, size))
    referee("scene", name=f"Room {size - 1}")
    referee("show", handout="Note 1")

    def command(do: str, **fields: object) -> float:
        before = evening.table.log.last_undoable
        seconds = timed(partial(referee, do, **fields))
        if evening.table.log.last_undoable != before:
            referee("undo")
        return seconds

    def draw() -> float:
        referee("notes", text=str(next(_serial)))
        return timed(lambda: Screen(evening.table).panels(player.view))

    test = evening.table.system.tests[0]
    yield _LOADING, partial(_load, game, size)
    yield "A test", partial(command, test.name, who="Hero 1", **test.example)
    yield "`scene`", partial(command, "scene", name=f"Room {size}")
    yield "`read-aloud`", partial(command, "read-aloud")
    yield "`show`", partial(command, "show", handout=f"Note {size}")
    yield "`tick`", partial(command, "tick")
    yield "Drawing a phone", draw


def growth() -> None:
    """The two tables take turns, and each figure is the least of fifteen."""
    worst: dict[str, tuple[float, str, float, float]] = {}
    for game in GAMES:
        small, large = (dict(_jobs(game, size)) for size in SIZES)
        for name in small:
            few, many = map(min, zip(*((small[name](), large[name]()) for _ in range(_ROUNDS)), strict=True))
            figures = (many / few, game, few, many)
            worst[name] = max(worst.get(name, figures), figures)
    header("Work", "The worst game", *(f"{size} scenes (ms)" for size in SIZES), "Ratio")
    for name, (ratio, game, few, many) in worst.items():
        row(name, game, f"{few * 1000:.2f}", f"{many * 1000:.2f}", f"{ratio:.2f}")
    verdict("Loading ten times the scenes", worst.pop(_LOADING)[0], most=12)
    verdict(f"A command or a phone, allowing {NOISE:.0%} for noise", max(worst.values())[0], most=1 + NOISE)
