"""Pictures that are made up on the spot."""

import struct
import zlib
from io import BytesIO
from random import Random

from PIL import Image


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def plain(colour="teal", size=(60, 40), kind="PNG", **options):
    return saved(Image.new("RGB", size, colour), kind, **options)


def noise(size, mode="RGB"):
    """The picture that compresses worst."""
    return Image.frombytes(mode, size, Random(0).randbytes(size[0] * size[1] * len(mode)))


def claiming(width, height):
    """A small PNG whose header claims this size, as a decompression bomb's does."""
    file = plain()
    header = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]
