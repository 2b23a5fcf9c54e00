"""What crosses the network: the page, the socket's first words, and one point of damage."""

import asyncio
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.battle import GAMES
from bench.browser import Browser, folds_in
from bench.crowd import Group, seated
from bench.processes import running, serve
from bench.scenes import Seats, set_tables
from bench.tables import header, row, verdict
from rulewright.kit.registry import find_system
from rulewright.table.paging import PAGE

_TABS = ("play", "sheets", "journal", "more")


class _Sizes(NamedTuple):
    """In bytes."""

    page: int
    greeting: int
    referee: int
    player: int


def wire() -> None:
    """The page has a full log. Damage is the worst over six characters, every tab and every viewer."""
    opening = ("Referee's page (kB)", "Socket's first words (bytes)")
    header("Game", *opening, "Damage, to the referee (kB)", "To a player (kB)")
    results = []
    with TemporaryDirectory() as folder:
        tables = set_tables(folder, len(GAMES))
        with running(*serve(folder)) as server:
            for game, seats in zip(GAMES, tables, strict=True):
                results.append(it := asyncio.run(_measure(server.url, seats)))
                page, *damage = (f"{size / 1000:.1f}" for size in (it.page, it.referee, it.player))
                row(find_system(game).name, page, f"{it.greeting:,}", *damage)
    worst = _Sizes(*map(max, *results))
    verdict("The referee's page in kB, at worst", worst.page / 1000, most=20)
    verdict("Bytes that the socket sends to a page that has just loaded", worst.greeting, most=0)
    verdict("One point of damage in kB, at worst", max(worst.referee, worst.player) / 1000, most=5)


async def _measure(url: str, seats: Seats) -> _Sizes:
    async with seated(url, [seats]) as [group]:
        for _ in range(PAGE // 5):
            for kind in ("roll", "attack", "undo", "damage", "undo"):
                await group.play(kind)
    greeting = 0
    damage = [0] * len(seats.tokens)
    for tab in _TABS:
        # New pages, since the first change to a part that came with the page is sent whole.
        async with seated(url, [seats]) as [group]:
            greeting = max(greeting, *(each.socket_bytes for each in group.browsers))
            await asyncio.gather(*(_go_to(each, tab) for each in group.browsers if tab in each.tabs))
            for _ in seats.taps["damage"]:
                damage = list(map(max, damage, await _one_point(group)))
    return _Sizes(group.browsers[0].page_bytes, greeting, damage[0], max(damage[1:]))


async def _go_to(browser: Browser, tab: str) -> None:
    """Show a tab with its usual folds open, and on the tab of sheets every one."""
    await browser.show(tab)
    await browser.settle()
    for name, html in browser.parts.items():
        browser.folds |= set(folds_in(html, only_open=name != "sheets"))
    await browser.show(tab)
    await browser.settle()


async def _one_point(group: Group) -> list[int]:
    before = [each.socket_bytes for each in group.browsers]
    await group.play("damage")
    await asyncio.gather(*(each.settle(0.05) for each in group.browsers))
    sizes = [each.socket_bytes - had for each, had in zip(group.browsers, before, strict=True)]
    await group.play("undo")
    return sizes
