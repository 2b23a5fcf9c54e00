"""What a 12-megapixel picture weighs on a phone, and what uploading it costs another table."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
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


async def _beside(server: Server, quiet: Seats, client: httpx.Client, file: bytes) -> float:
    """Print the quiet table's delays, and return its p99 beside the uploads over its p99 when idle."""
    async with seated(server.url, [quiet]) as playing:
        await paced(playing, ["roll"], RATE, 0.25)
        idle, stop = (await paced(playing, ["roll"], RATE, SECONDS))["roll"], Event()
        with ThreadPoolExecutor() as threads:
            uploads = threads.submit(_keep_uploading, client, file, stop)
            try:
                beside = (await paced(playing, ["roll"], RATE, SECONDS))["roll"]
            finally:
                stop.set()
    ratio = p99_ms(beside) / p99_ms(idle)
    header("Uploads", "Idle p99 (ms)", "Median (ms)", "p99 (ms)", "Times idle")
    figures = p99_ms(idle), median(beside) * 1000, p99_ms(beside), ratio
    row(str(uploads.result()), *(f"{each:,.1f}" for each in figures))
    return ratio


def pictures() -> None:
    """Upload to one table of a real server, while another rolls dice."""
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
            ratio = asyncio.run(_beside(server, quiet, client, next(iter(files.values()))))
    verdict("kB that reach a phone, at worst", heaviest, most=300)
    verdict("The quiet table's p99 beside uploads, over its own when idle", ratio, most=5)
