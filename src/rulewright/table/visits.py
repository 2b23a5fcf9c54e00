"""Which scene is running, and what has happened in each."""

from dataclasses import dataclass

from rulewright.kit import Shelf, fold


@dataclass(frozen=True)
class Visit:
    """What has happened in one scene."""

    started: bool = False
    cast: tuple[str, ...] = ()
    """The ids of those whom it brought in when it last started."""
    clocks: tuple[str, ...] = ()
    """The folded names of those that it has started, so that one that was dropped stays so."""
    done: tuple[str, ...] = ()


RUNNING = Shelf("table:scene", str)
VISITS = Shelf("table:visits", Visit)


def visit_key(name: str) -> str:
    """Return where a scene's `Visit` is kept."""
    return f"scene/{fold(name)}"
