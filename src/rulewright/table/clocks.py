"""Clocks: counts that the referee ticks, openly or in secret."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any

from rulewright.errors import InputError
from rulewright.kit import (
    EVERYONE,
    REFEREE,
    Audience,
    By,
    Number,
    Scene,
    Shelf,
    Slash,
    State,
    Switch,
    Text,
    View,
    action,
    fold,
    in_order,
)
from rulewright.kit.names import pick_short

MAX_CLOCKS = 100
"""For one table."""
MAX_SIZE = 100


@dataclass(frozen=True)
class Clock:
    """A count from 0 up to its size."""

    name: str
    size: int
    filled: int = 0
    secret: bool = False

    @property
    def audience(self) -> Audience:
        """Those who see it."""
        return REFEREE if self.secret else EVERYONE

    @property
    def reading(self) -> str:
        """Where it stands, as a sentence."""
        full = " The clock is full." if self.filled == self.size else ""
        return f"{self.name}: {self.filled} of {self.size}.{full}"


CLOCKS = Shelf("table:clocks", Clock)


def clocks(view: View) -> list[Clock]:
    """Return the clocks that this person may see, by name."""
    return sorted(view.state.all(CLOCKS).values(), key=lambda each: in_order(each.name))


def _key(name: str) -> str:
    # A bare name could be a character's id, and would then go when that character did.
    return f"clock/{fold(name)}"


def named(state: State, name: str) -> Clock | None:
    """Return the clock of exactly this name, if there is one."""
    return state.get(CLOCKS, _key(name))


def has_room(state: State) -> bool:
    """Return whether the table can take another clock."""
    return len(state.all(CLOCKS)) < MAX_CLOCKS


def begin(scene: Scene, new: Clock) -> None:
    """Put a new clock on the table."""
    scene.put(CLOCKS, _key(new.name), new, new.audience)
    scene.tell(new.audience, f"A clock starts. {new.reading}")


def _find(view: View, name: str | None) -> Clock:
    by_name = {each.name: each for each in clocks(view)}
    if name is None and len(by_name) != 1:
        raise InputError("Say which clock." if by_name else "There is no clock yet. Start one: /clock Bomb 6")
    return by_name[pick_short(name, by_name, "clock")] if name else by_name.popitem()[1]


def _change(scene: Scene, old: Clock, new: Clock) -> None:
    if new != old:
        scene.put(CLOCKS, _key(new.name), new, new.audience)
        scene.tell(new.audience, new.reading)


_NAME = Text("Clock", 200, suggestions=lambda view: [each.name for each in clocks(view)])


@action("Start a clock", by=By.REFEREE, undoable=None)
def clock(
    scene: Scene,
    name: Annotated[str, _NAME],
    size: Annotated[int | None, Number("Ticks to fill it", 1, MAX_SIZE, common=(4, 6, 8))] = None,
    secret: Annotated[bool | None, Switch("Secret")] = None,
) -> None:
    """Start a clock. For one that is running, change its size or who sees it, and keep its count."""
    if old := named(scene.state, name):
        size, secret = size or old.size, old.secret if secret is None else secret
        _change(scene, old, Clock(old.name, size, min(old.filled, size), secret))
    elif not fold(name):
        raise InputError("Give the clock a name.")
    elif size is None:
        raise InputError(f"Say how many ticks fill it, as in /clock {name} 6.")
    elif not has_room(scene.state):
        raise InputError(f"A table holds {MAX_CLOCKS} clocks. Drop one first.")
    else:
        begin(scene, Clock(name, size, secret=bool(secret)))


@action("Tick", by=By.REFEREE, undoable=None)
def tick(
    scene: Scene,
    name: Annotated[str | None, _NAME] = None,
    by: Annotated[int, Number("Ticks", -MAX_SIZE, MAX_SIZE, help="Below 0 winds it back.")] = 1,
) -> None:
    """Move a clock on or back. It stops at full and at empty."""
    old = _find(scene.view, name)
    new = replace(old, filled=max(0, min(old.filled + by, old.size)))
    if by and new == old:
        raise InputError(f"{old.name} is {'full' if by > 0 else 'empty'} already.")
    _change(scene, old, new)


@action("Drop a clock", by=By.REFEREE, name="drop-clock")
def drop_clock(scene: Scene, name: Annotated[str, _NAME]) -> None:
    """Take a clock off the table."""
    found = _find(scene.view, name)
    scene.drop(CLOCKS, _key(found.name))
    scene.tell(found.audience, f"The clock is put away: {found.name}.")


def _name_and_number(view: View, text: str) -> tuple[str, str | None]:
    """Split a number off the end of a line, unless it is part of a clock's name."""
    found = re.fullmatch(r"(.*\s)?([+\-−]?\d+)", text)
    return (found[1] or "", found[2]) if found and not named(view.state, text) else (text, None)


def _clock_from_chat(view: View, text: str) -> dict[str, Any]:
    rest, _, last = text.rpartition(" ")
    secret = {"secret": True, "open": False}.get(last.lower()) if rest else None
    name, size = _name_and_number(view, text if secret is None else rest)
    if not name:
        raise InputError("Write it as /clock Bomb 6, or /clock Bomb 6 secret.")
    return {"do": clock.name, "name": name, "size": size, "secret": secret}


def _tick_from_chat(view: View, text: str) -> dict[str, Any]:
    name, by = _name_and_number(view, text)
    return {"do": tick.name, "name": name, "by": by}


ACTIONS = (clock, tick, drop_clock)
CLOCK_SLASH = Slash(
    ("/clock",), "start one, as the referee: /clock Bomb 6. Add secret or open", _clock_from_chat
)
TICK_SLASH = Slash(("/tick",), "move a clock, as the referee: /tick Bomb, or /tick Bomb -1", _tick_from_chat)
