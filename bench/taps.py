"""A phone on a slow link: how soon a tap shows that it was taken, and how soon its result comes."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from playwright.async_api import Browser, async_playwright

from bench.battle import GAMES
from bench.browser import Line
from bench.processes import running, serve
from bench.scenes import Seats, set_tables
from bench.tables import header, row, verdict
from rulewright.kit.registry import find_system

DELAY, AT_ONCE = 250, 100
"""Milliseconds: there and back, and the longest that still feels immediate."""
_TAPS = 10
_PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

_WATCH = """() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const added = (selector) => new Promise((done) => {
    new MutationObserver((changes, observer) => {
      const nodes = changes.flatMap((change) => [...change.addedNodes]);
      if (!nodes.some((node) => node.matches?.(selector) && node.checkVisibility())) return;
      observer.disconnect();
      painted().then(() => done(performance.now()));
    }).observe(document.body, { childList: true, subtree: true });
  });
  const lifted = new Promise((done) => addEventListener("pointerup", done, { once: true }));
  window.delays = Promise.all([lifted, added(".ripple"), added(".entry")])
    .then(([finger, ...times]) => times.map((time) => time - finger.timeStamp));
}"""


def taps() -> None:
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        print("This section needs Chromium on the PATH.")
        return
    with TemporaryDirectory() as folder:
        tables = set_tables(folder, len(GAMES))
        with running(*serve(folder)) as server:
            asyncio.run(_measure(chromium, server.url, tables))


async def _measure(chromium: str, url: str, tables: list[Seats]) -> None:
    header("Game", "Taken, median (ms)", "At worst (ms)", "Result, median (ms)", "At worst (ms)")
    worst = 0.0
    async with async_playwright() as playwright, _slow_link(url) as slow_url:
        browser = await playwright.chromium.launch(executable_path=chromium)
        for game, seats in zip(GAMES, tables, strict=True):
            taken, result = zip(*await _attacks(browser, slow_url, url, seats), strict=True)
            figures = median(taken), max(taken), median(result), max(result)
            row(find_system(game).name, *(f"{ms:,.0f}" for ms in figures))
            worst = max(worst, *taken)
    verdict(f"Milliseconds to show a tap as taken, with {DELAY} of delay, at worst", worst, most=AT_ONCE)


async def _attacks(browser: Browser, slow_url: str, url: str, seats: Seats) -> list[list[float]]:
    """Return both delays for each tap on a player's first attack. The referee undoes it before the next."""
    delays = []
    referee = {"Authorization": f"Bearer {seats.tokens[0]}"}
    async with await browser.new_context(**_PHONE) as phone:  # type: ignore[arg-type]
        cookie = f"rulewright-seat-{seats.table}"
        await phone.add_cookies([{"name": cookie, "value": seats.tokens[1], "url": slow_url}])
        page = await phone.new_page()
        async with page.expect_websocket() as opening:
            await page.goto(f"{slow_url}/tables/{seats.table}")
        await (await opening.value).wait_for_event("framereceived")
        for _ in range(_TAPS):
            await page.evaluate(_WATCH)
            await page.locator(".hand .main[data-send]").first.tap()
            delays.append(await asyncio.wait_for(page.evaluate("delays"), 30))
            with closing(Line(url)) as line:
                await line.request("POST", f"/api/tables/{seats.table}/commands", referee, '{"do": "undo"}')
            await page.locator(".entry[data-undoes]:last-child").wait_for(state="attached")
            await page.locator(".ripple").wait_for(state="detached")
    return delays


@asynccontextmanager
async def _slow_link(url: str) -> AsyncIterator[str]:
    """Give an address that leads to the server, with every byte held back for half of the delay each way."""
    links: list[asyncio.Future[object]] = []

    async def link(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(*url.removeprefix("http://").split(":"))
        await asyncio.gather(_carry(reader, far_writer), _carry(far_reader, writer))

    server = await asyncio.start_server(
        lambda *ends: links.append(asyncio.create_task(link(*ends))), "127.0.0.1"
    )
    with closing(server):
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    for each in links:
        each.cancel()


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def take() -> None:
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                on_the_way.put_nowait((monotonic() + DELAY / 2000, data))
        on_the_way.put_nowait((0, b""))

    async def deliver() -> None:
        with closing(writer):
            while (next_piece := await on_the_way.get())[1]:
                due, data = next_piece
                await asyncio.sleep(due - monotonic())
                writer.write(data)

    await asyncio.gather(take(), deliver())
