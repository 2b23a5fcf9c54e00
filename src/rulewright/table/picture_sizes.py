"""How large a picture may be when it comes, and the sizes in which it is kept."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

MAX_UPLOAD = 25 * 2**20
"""Bytes."""
MAX_PIXELS = 50_000_000
MAX_SIDE = 30_000


class Size(StrEnum):
    """One of the files that a picture is kept as."""

    BADGE = "badge"
    """A square, for when it is a portrait."""
    PHONE = "phone"
    LARGE = "large"
    """For zooming in, and for an adventure's zip."""


class Bounds(NamedTuple):
    """The most that one file may have."""

    side: int
    pixels: int
    bytes: int


BOUNDS = {
    Size.BADGE: Bounds(160, 160**2, 12_000),
    Size.PHONE: Bounds(4096, 1600 * 1200, 290_000),
    # Safari on a phone decodes no more pixels than this.
    Size.LARGE: Bounds(8192, 4096**2, 4_000_000),
}
PORTRAIT_BOUNDS = {Size.BADGE: BOUNDS[Size.BADGE], Size.PHONE: Bounds(800, 800 * 600, 60_000)}
"""For what is uploaded only as a portrait."""


class Prepared(NamedTuple):
    """A picture's files, with the size of the upright original."""

    width: int
    height: int
    files: Mapping[Size, bytes]


def media_type(data: bytes) -> str | None:
    """Return the type of a file by how it starts, if it is of a kind in which pictures are kept."""
    if data.startswith(b"\x89PNG"):
        return "image/png"
    if data.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    return "image/webp" if data.startswith(b"RIFF") and data[8:12] == b"WEBP" else None
