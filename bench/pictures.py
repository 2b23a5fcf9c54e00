"""What a 12-megapixel picture weighs on a phone, and what uploading or cutting it costs another table."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from itertools import count
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from time import perf_counter

import httpx
from PIL import Image, ImageChops, ImageDraw

from bench.crowd import paced, seated
from bench.live_table import p99_ms
from bench.processes import Server, running, serve
from bench.scenes import Seats, set_tables
from bench.tables import header, row, verdict

SIZE = 4000, 3000
RATE, SECONDS = 20, 15


def _noise(size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))


def _photograph() -> Image.Image:
    """Return detail at every scale, with less of it the finer it is, as a photograph has."""
    image = _noise((4, 3))
    for width in (16, 64, 256, 1000, 4000):
        size = width, width * 3 // 4
        image = ImageChops.blend(image.resize(size, Image.Resampling.BICUBIC), _noise(size), 0.15)
    return image


def _plan() -> Image.Image:
    image, random = Image.new("RGB", SIZE, "white"), Random(0)
    draw = ImageDraw.Draw(image)
    for number in range(200):
        x, y = random.randrange(SIZE[0] - 400), random.randrange(SIZE[1] - 300)
        draw.rectangle((x, y, x + 400, y + 300), "ivory", "black", 6)
        draw.text((x + 20, y + 20), f"Room {number}", "black", font_size=40)
    return image


def _files() -> Iterator[tuple[str, bytes]]:
    for name, image, kind in (
        ("Like a photograph", _photograph(), "JPEG"),
        ("Pure noise", _noise(SIZE), "JPEG"),
        ("A floor plan", _plan(), "PNG"),
    ):
        file = BytesIO()
        image.save(file, kind, quality=92)
        yield f"{name}, {kind}", file.getvalue()


def _upload(client: httpx.Client, file: bytes, **query: str) -> str:
    return f"pictures/{client.post('pictures', params=query, content=file).raise_for_status().json()['id']}"


def _weigh(client: httpx.Client, name: str, file: bytes) -> float:
    """Print one picture's row, and return the kB that a phone is sent."""
    start = perf_counter()
    picture = _upload(client, file, name="picture")
    seconds, portrait = perf_counter() - start, _upload(client, file, who="Hero 1")
    addresses = picture, f"{picture}?size=large", portrait, f"{portrait}?size=badge"
    sizes = [len(client.get(each).raise_for_status().content) / 1000 for each in addresses]
    row(name, *(f"{each:,.0f}" for each in (len(file) / 1000, *sizes)), f"{seconds:.1f}")
    return sizes[0]


def _keep_uploading(client: httpx.Client, file: bytes, stop: Event) -> int:
    """Return how many were uploaded. Each ends differently, so that each is decoded and stored anew."""
    for number in count():
        if stop.is_set():
            break
        _upload(client, file + b"%d" % number, name="picture")
    return number


def _lay_plan(client: httpx.Client, file: bytes) -> None:
    """Put a plan of 60 areas on the table, over a picture, with half of them revealed."""
    corners = [(x, y) for y in range(0, SIZE[1], 500) for x in range(0, SIZE[0], 400)]
    outlines = [f"Room {at}: {x},{y} {x + 400},{y + 500}" for at, (x, y) in enumerate(corners)]
    _upload(client, file, name="plan")
    _do(client, "new-plan", name="Keep", picture="plan", text="\n".join(outlines))
    for room in range(0, len(corners), 2):
        _do(client, "reveal-area", area=f"Room {room}")


def _do(client: httpx.Client, do: str, **fields: str) -> None:
    client.post("commands", json={"do": do, **fields}).raise_for_status()


def _keep_revealing(client: httpx.Client, players: Seats, stop: Event) -> int:
    """Return how many were revealed. After each, every player fetches the cut, and one zooms in."""

    def fetch(token: str, size: str) -> None:
        bearer = {"Authorization": f"Bearer {token}"}
        client.get("plan/picture", params={"size": size}, headers=bearer).raise_for_status()

    tokens = [*players.tokens[1:], players.tokens[1]]
    with ThreadPoolExecutor(len(tokens)) as threads:
        for number, room in enumerate(range(1, 60, 2)):
            if stop.is_set():
                return number
            _do(client, "reveal-area", area=f"Room {room}")
            list(threads.map(fetch, tokens, ["phone"] * (len(tokens) - 1) + ["large"]))
    raise RuntimeError("The plan ran out of areas to reveal.")


async def _beside(server: Server, quiet: Seats, what: str, work: Callable[[Event], int]) -> float:
    """Print the quiet table's delays, and return its p99 beside some work over its p99 when idle."""
    async with seated(server.url, [quiet]) as playing:
        await paced(playing, ["roll"], RATE, 0.25)
        idle, stop = (await paced(playing, ["roll"], RATE, SECONDS))["roll"], Event()
        with ThreadPoolExecutor() as threads:
            done = threads.submit(work, stop)
            try:
                beside = (await paced(playing, ["roll"], RATE, SECONDS))["roll"]
            finally:
                stop.set()
    ratio = p99_ms(beside) / p99_ms(idle)
    header(what, "Idle p99 (ms)", "Median (ms)", "p99 (ms)", "Times idle")
    figures = p99_ms(idle), median(beside) * 1000, p99_ms(beside), ratio
    row(str(done.result()), *(f"{each:,.1f}" for each in figures))
    return ratio


def pictures() -> None:
    """Upload to one table of a real server, and reveal its plan, while another rolls dice."""
    files = dict(_files())
    with TemporaryDirectory() as folder:
        busy, quiet = set_tables(folder, 2)
        bearer = {"Authorization": f"Bearer {busy.tokens[0]}"}
        with (
            running(*serve(folder)) as server,
            httpx.Client(
                base_url=f"{server.url}/api/tables/{busy.table}", headers=bearer, timeout=120
            ) as client,
        ):
            sizes = "Uploaded", "To a phone", "Zoomed in", "As a portrait", "Its badge"
            header("Picture", *(f"{each} (kB)" for each in sizes), "Upload (s)")
            heaviest = max([_weigh(client, name, file) for name, file in files.items()])
            print()
            file = next(iter(files.values()))
            ratio = asyncio.run(_beside(server, quiet, "Uploads", partial(_keep_uploading, client, file)))
            print()
            _lay_plan(client, file)
            cutting = asyncio.run(_beside(server, quiet, "Reveals", partial(_keep_revealing, client, busy)))
    verdict("kB that reach a phone, at worst", heaviest, most=300)
    verdict("The quiet table's p99 beside uploads, over its own when idle", ratio, most=5)
    verdict("The quiet table's p99 beside reveals, over its own when idle", cutting, most=5)
