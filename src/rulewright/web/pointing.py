"""Pointing at a place on the plan. It is a passing signal, and nothing of it is kept."""

import asyncio
from contextlib import suppress
from math import dist
from typing import Any, NamedTuple

from starlette.websockets import WebSocket

from rulewright.kit import Role, View, plan_of
from rulewright.kit.outlines import Box, Outline, Point
from rulewright.kit.plans import KNOWN_PLAN, Plan
from rulewright.table.badges import hue
from rulewright.web.limits import Pace, TooFast

_BURST, _PER_SECOND = 4, 1
_MOST_WAITING = 8
"""For one page. A slow one misses the rest."""
_DOOR_REACH = 0.3
"""As a share of the shorter side of the door's area."""


class Signal(NamedTuple):
    """Someone's pointing."""

    at: Point
    name: str
    hue: int | None
    """Their character's colour, if they have one in the party."""
    private: bool
    """Whether it is where the players cannot see."""


def signal_of(view: View, at: Point) -> Signal | None:
    """Return the signal for a place that someone points at, if there is a plan.

    It rests on their own view alone, or a player could feel for outlines by pointing into the dark.
    """
    plan, known = plan_of(view.state), view.state.get(KNOWN_PLAN)
    if plan is None or known is None:
        return None
    unrevealed = any(_holds(area.outline, at) for area in plan.areas if area.name not in known.named)
    seen = None if unrevealed else _as_players_see(known, at)
    own = [] if view.seat.referee else [who for who in view.own if who.role is Role.PARTY]
    return Signal(seen or at, view.seat.name, hue(view, own[0]) if own else None, private=seen is None)


def _as_players_see(known: Plan, at: Point) -> Point | None:
    """Return the place itself if it is in a revealed area, or else a door that it is beside."""
    if any(_holds(area.outline, at) for area in known.areas):
        return at
    doors = [(door.area, door.at) for door in known.doors]
    doors += [end for way in known.ways for end in zip(way.areas, way.ends, strict=True)]
    for area, door in sorted(doors, key=lambda each: dist(each[1], at))[:1]:
        box = Box.around(known.named[area].outline)
        if dist(door, at) <= _DOOR_REACH * min(box.width, box.height):
            return door
    return None


def _holds(outline: Outline, point: Point) -> bool:
    across, down = point
    crossed = sum(
        (y <= down) != (end_y <= down) and across < x + (down - y) * (end_x - x) / (end_y - y)
        for (x, y), (end_x, end_y) in zip(outline, (*outline[1:], outline[0]), strict=True)
    )
    return crossed % 2 == 1


class Pointing:
    """One table's. It runs on the event loop."""

    def __init__(self) -> None:
        self._pace = Pace(_BURST, _PER_SECOND, "")
        self._pages: dict[WebSocket, tuple[asyncio.Queue[dict[str, Any]], bool]] = {}
        """What waits to be sent to each, and whether it is the referee's own."""

    def allows(self, seat: str) -> bool:
        """Return whether a seat may point again yet, and count it if so."""
        try:
            self._pace.check(seat)
        except TooFast:
            return False
        self._pace.count(seat)
        return True

    def show(self, signal: Signal, sender: WebSocket) -> None:
        """Pass a signal on. A private one goes only to the referee, and back to the page that sent it."""
        for page, (waiting, referee) in self._pages.items():
            if referee or page is sender or not signal.private:
                with suppress(asyncio.QueueFull):
                    waiting.put_nowait(signal._asdict())

    async def tell(self, page: WebSocket, *, referee: bool) -> None:
        """Send a page each signal that it may see, for as long as it is open."""
        waiting: asyncio.Queue[dict[str, Any]] = asyncio.Queue(_MOST_WAITING)
        self._pages[page] = waiting, referee
        try:
            while True:
                await page.send_json({"point": await waiting.get()})
        finally:
            del self._pages[page]
