"""Cuts the revealed areas out of a plan's picture. It is slow, so a server does it apart.

All else is erased before any scaling or coding, so that neither can carry it across an edge.
"""

from collections.abc import Iterable
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFilter

from rulewright.kit.outlines import Box, Outline
from rulewright.table.picture_files import squeezed, within
from rulewright.table.picture_sizes import BOUNDS, Size
from rulewright.table.plan_sketch import Stencil

# Pixels of the stored file that are given up along each edge.
_ON_THE_LINE = 2
_RESAMPLED = 2
"""More, in a file that is smaller than the original, where each pixel is a blend of several."""
_LOSSY, _BLOCK, _SPARED = 2, 17, 1 / 200
"""More, in a JPEG or WebP. The first leaves only a faint ripple, and the second clears a JPEG's whole block.

A small picture cannot spare the second, so it gives up that share of its longer side.
"""
_STRAYING, _SURROUNDING = 0.1, 0.5
"""One area stands in another if at most this much of it is outside, and at least this much of the other."""
_SAMPLES = 64
"""Across an outline, to estimate that."""


def cut_file(stored: bytes, stencil: Stencil, size: Size) -> bytes:
    """Return the file that players are sent."""
    # Unless it is exact, the coder makes up colours for what is clear.
    return squeezed(within(cut(stored, stencil), BOUNDS[size]), "WEBP", BOUNDS[size].bytes, exact=True)


def cut(stored: bytes, stencil: Stencil | None) -> Image.Image:
    """Return a stored picture, with clear black for all that is not revealed. With no stencil it is whole."""
    with Image.open(BytesIO(stored)) as opened:
        image, lossy = opened.convert("RGBA"), opened.format != "PNG"
    if stencil is None:
        return image
    across, down = image.width / stencil.picture.width, image.height / stencil.picture.height
    revealed, unrevealed = (
        [tuple((round(x * across), round(y * down)) for x, y in outline) for outline in outlines]
        for outlines in (stencil.revealed, stencil.unrevealed)
    )
    inset = _ON_THE_LINE + _RESAMPLED * ((across, down) != (1, 1))
    inset += lossy * min(_BLOCK, max(_LOSSY, int(_SPARED * max(image.size))))
    kept = Image.new("RGBA", image.size)
    kept.paste(image, mask=_shrunk(_mask(Box(0, 0, *image.size), revealed, unrevealed), inset))
    return kept


def _mask(picture: Box, revealed: list[Outline], unrevealed: list[Outline]) -> Image.Image:
    """Return white for what is revealed. Where two areas overlap, the unrevealed one wins.

    But a hut is no part of the yard that it stands in, and may be seen before the yard is.
    """
    mask = Image.new("L", (picture.width, picture.height))
    for outline in revealed:
        if box := picture.common(Box.around(outline)):
            near = (it for it in unrevealed if box.common(Box.around(it)))
            mask.paste(255, box, _less(outline, (it for it in near if not _stands_in(outline, it)), box))
    return mask


def _less(outline: Outline, others: Iterable[Outline], box: Box, scale: float = 1) -> Image.Image:
    """Return a box of the picture, white where it is in one outline and in none of the others."""
    image = Image.new("L", (ceil(box.width * scale), ceil(box.height * scale)))
    draw = ImageDraw.Draw(image)
    for each, shade in ((outline, 255), *((it, 0) for it in others)):
        draw.polygon([((x - box.left) * scale, (y - box.top) * scale) for x, y in each], shade)
    return image


def _stands_in(inner: Outline, outer: Outline) -> bool:
    return _part_outside(inner, outer) <= _STRAYING and _part_outside(outer, inner) >= _SURROUNDING


def _part_outside(outline: Outline, other: Outline) -> float:
    box = Box.around(outline)
    scale = _SAMPLES / max(box.width, box.height, 1)
    whole, outside = (_less(outline, others, box, scale).histogram()[255] for others in ([], [other]))
    return outside / whole if whole else 1


def _shrunk(mask: Image.Image, inset: int) -> Image.Image:
    """Return a mask less its edges. It is what a minimum filter gives, in a fraction of the time."""
    return mask.filter(ImageFilter.BoxBlur(inset)).point(lambda shade: 255 * (shade == 255))
