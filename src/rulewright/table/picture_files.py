"""Turns an uploaded picture into the files that are served. It is slow, so a server does it apart.

Pillow is slow to load, so nothing imports this until there is a picture to read.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import BinaryIO

from PIL import ExifTags, Image, ImageCms, ImageOps

from rulewright.errors import InputError
from rulewright.table.picture_sizes import (
    BOUNDS,
    MAX_PIXELS,
    MAX_SIDE,
    PORTRAIT_BOUNDS,
    Bounds,
    Prepared,
    Size,
    media_type,
)

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_NEVER_KEPT = {"exif", "xmp", "icc_profile", "comment", "progressive"}
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""What each of EXIF's orientations calls for."""
_ON_ITS_SIDE = (5, 6, 7, 8)
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_GOOD, _FAIR = 82, 60
"""Qualities. The second is tried before a picture is made smaller."""
_FACE = (0.5, 0.3)
"""Where a badge is cut from. In a tall picture the face is nearer the top."""
_TOO_LARGE = (
    f"That picture is over {MAX_PIXELS // 10**6} million pixels, or {MAX_SIDE:,} on one side. "
    "Make it smaller, and try again."
)
_DAMAGED = "That picture is damaged or cut short. Save or download it again, and try again."


def prepare(source: bytes | Path, portrait: bool = False) -> Prepared:
    """Return a picture in each size, upright and with no metadata, or raise `InputError`."""
    bounds = PORTRAIT_BOUNDS if portrait else BOUNDS
    with source.open("rb") if isinstance(source, Path) else BytesIO(source) as file, _opened(file) as opened:
        drawn, (width, height) = opened.format in ("PNG", "GIF"), opened.size
        image = _in_plain_colours(opened, bounds[Size.PHONE if portrait else Size.LARGE])
        orientation = _orientation(opened)
    # Only now that it is smaller, since turning makes a copy.
    image = image.transpose(_UPRIGHT[orientation]) if orientation else image
    if orientation in _ON_ITS_SIDE:
        width, height = height, width
    files = {}
    if not portrait:
        files[Size.LARGE] = _large(image, lossless=drawn)
        image = within(image, bounds[Size.PHONE])
    files[Size.PHONE] = squeezed(image, "WEBP", bounds[Size.PHONE].bytes)
    side = min(*image.size, bounds[Size.BADGE].side)
    badge = ImageOps.fit(image, (side, side), centering=_FACE)
    files[Size.BADGE] = squeezed(badge, "WEBP", bounds[Size.BADGE].bytes)
    return Prepared(width, height, files)


def check(data: bytes) -> tuple[int, int]:
    """Return a picture's upright size, or refuse it as `prepare` would, in a fraction of the time."""
    with _opened(BytesIO(data)) as image:
        width, height = image.size
        image.draft(None, (1, 1))
        image.load()
        return (height, width) if _orientation(image) in _ON_ITS_SIDE else (width, height)


def size_of(kept: bytes) -> tuple[int, int]:
    """Return the size of a file that `prepare` made, without decoding it."""
    with _opened(BytesIO(kept)) as image:
        return image.size


def is_sound(data: bytes, size: Size) -> bool:
    """Return whether a file from elsewhere is a whole picture of the kind that `prepare` makes."""
    bounds = BOUNDS[size]
    if len(data) > bounds.bytes or not media_type(data):
        return False
    try:
        with _opened(BytesIO(data)) as image:
            if image.width * image.height > bounds.pixels or max(image.size) > bounds.side:
                return False
            if getattr(image, "is_animated", False) or image.info.keys() & _NEVER_KEPT:
                return False
            image.load()
            # A PNG may have more after its pixels.
            return _NEVER_KEPT.isdisjoint(image.info)
    except InputError:
        return False


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Image.Image]:
    """Open a picture of a size that may be decoded, and turn whatever then goes wrong into a refusal."""
    start = file.read(12)
    try:
        # Pillow warns of odd metadata and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                raise InputError(_TOO_LARGE)
            yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except MemoryError:
        raise InputError("The host has too little memory for that picture. Make it smaller.") from None
    except Exception:  # A decoder may raise anything for a file that is not what it says.
        raise InputError(_why_unread(start)) from None


def _why_unread(start: bytes) -> str:
    if media_type(start) or start.startswith(b"GIF8"):
        return _DAMAGED
    if start[4:8] == b"ftyp" and start[8:] in _HEIF_BRANDS:
        return (
            "That is a HEIC picture, which cannot be read here. Save it as a JPEG. "
            "On an iPhone, choose it from Photos and not from Files."
        )
    return "That file is not a PNG, JPEG, WebP or GIF picture. Choose one that is."


def _orientation(opened: Image.Image) -> int | None:
    """Return how a camera says that a picture is turned. Damaged metadata is no reason to refuse it."""
    with suppress(Exception):
        found = opened.getexif().get(ExifTags.Base.Orientation)
        return found if found in _UPRIGHT else None
    return None


def _in_plain_colours(opened: Image.Image, bounds: Bounds) -> Image.Image:
    """Return a picture's first frame within bounds, in sRGB, and with nothing but its pixels."""
    # A JPEG can be decoded at a fraction of its size, which is far quicker.
    opened.draft(None, _size_at(opened, _scale_for(opened, bounds)))
    opened.load()
    image, profile = opened, opened.info.get("icc_profile")
    if image.mode.startswith("I"):
        # Converting 16-bit greys directly would clip nearly all of them to white.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = within(image if image.mode == mode else image.convert(mode), bounds)
    if mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    if profile:
        # A phone's photograph looks dull if its profile is merely dropped.
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    if image.mode == "RGBA":
        # What was rubbed out in an editor may still be there, under clear pixels.
        return Image.alpha_composite(Image.new("RGBA", image.size), image)
    image.info = {}
    return image


def within(image: Image.Image, bounds: Bounds) -> Image.Image:
    """Return a picture that is no larger than its bounds."""
    return _scaled(image, _scale_for(image, bounds))


def _scale_for(image: Image.Image, bounds: Bounds) -> float:
    return min(1, bounds.side / max(image.size), sqrt(bounds.pixels / (image.width * image.height)))


def _size_at(image: Image.Image, scale: float) -> tuple[int, int]:
    return max(1, int(image.width * scale)), max(1, int(image.height * scale))


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    return image.resize(_size_at(image, scale), Image.Resampling.BICUBIC, reducing_gap=2)


def _large(image: Image.Image, *, lossless: bool) -> bytes:
    """A drawing stays a PNG if that fits, since a JPEG would blur its lines."""
    most = BOUNDS[Size.LARGE].bytes
    if lossless:
        with suppress(_Overfull):
            file = _Capped(most)
            image.save(file, "PNG", compress_level=4)
            return file.getvalue()
    return squeezed(image, "WEBP" if image.mode == "RGBA" else "JPEG", most)


class _Overfull(Exception):
    pass


class _Capped(BytesIO):
    """Stops an encoder as soon as its file is too large, which saves seconds on a photograph."""

    def __init__(self, most: int) -> None:
        self._most = most

    def write(self, data: bytes) -> int:  # type: ignore[override]
        if self.tell() + len(data) > self._most:
            raise _Overfull
        return super().write(data)


def squeezed(image: Image.Image, kind: str, most: int, **options: object) -> bytes:
    """Return a file of at most so many bytes, giving up some quality first and then pixels."""
    data = _saved(image, kind, _GOOD, options)
    if len(data) > most:
        data = _saved(image, kind, _FAIR, options)
    while len(data) > most:
        image = _scaled(image, 0.95 * sqrt(most / len(data)))
        data = _saved(image, kind, _FAIR, options)
    return data


def _saved(image: Image.Image, kind: str, quality: int, options: dict[str, object]) -> bytes:
    file = BytesIO()
    image.save(file, kind, quality=quality, method=2, **options)
    return file.getvalue()
