"""Cutting a plan's picture, and painting a plan."""

import pickle

import pytest
from PIL import Image, ImageChops, ImageDraw
from support.pictures import noise, opened, saved

from rulewright.kit import REFEREE_SEAT
from rulewright.kit.outlines import Box
from rulewright.kit.plans import Backdrop
from rulewright.table import picture_files, scenes
from rulewright.table.picture_sizes import BOUNDS, Size
from rulewright.table.pictures import Picture
from rulewright.table.plan_cutting import cut, cut_file
from rulewright.table.plan_pictures import plan_png
from rulewright.table.plan_sketch import Stencil
from rulewright.table.table import EVERY_PLAYER
from rulewright.testing import Evening

SIZE = 300, 200
HALL, TOWER = Box(21, 13, 150, 170).outline, ((170, 30), (280, 51), (231, 180), (215, 90))


def map_with(outside, outlines=(HALL, TOWER), size=SIZE):
    """Grey rooms. A pixel that a wall passes through counts as outside."""
    image = noise(size) if outside == "noise" else Image.new("RGB", size, outside)
    inside = Image.new("L", (8 * size[0], 8 * size[1]))
    for outline in outlines:
        ImageDraw.Draw(inside).polygon([(8 * x, 8 * y) for x, y in outline], 255)
    image.paste("grey", mask=inside.reduce(8).point(lambda shade: 255 * (shade == 255)))
    return image


def stencil(revealed=(HALL, TOWER), unrevealed=()):
    return Stencil(Backdrop("map", *SIZE), tuple(revealed), tuple(unrevealed))


def stored(image, kind="PNG"):
    return picture_files.prepare(saved(image, kind, lossless=True)).files[Size.LARGE]


@pytest.mark.parametrize("side", [300, 251, 120, 60])
@pytest.mark.parametrize("size", [Size.PHONE, Size.LARGE])
def test_drawings_that_differ_only_in_what_is_unrevealed_give_the_same_file(monkeypatch, side, size):
    monkeypatch.setitem(BOUNDS, Size.LARGE, BOUNDS[Size.LARGE]._replace(side=side))
    monkeypatch.setitem(BOUNDS, Size.PHONE, BOUNDS[Size.PHONE]._replace(side=50))
    (file,) = {cut_file(stored(map_with(it)), stencil(), size) for it in ("red", "blue", "noise")}
    sent = opened(file)
    assert sent.width / sent.height == pytest.approx(1.5, abs=0.02)
    assert sent.getpixel((sent.width // 4, sent.height // 2)) == pytest.approx((128, 128, 128, 255), abs=4)


@pytest.mark.parametrize(("width", "ripple"), [(300, 40), (3400, 0)])
def test_a_photographs_cut_is_not_tinted_by_what_is_unrevealed(width, ripple):
    cuts = []
    for colour in ("red", "blue"):
        image = Image.new("RGB", (width, 200), colour)
        image.paste(map_with(colour))
        cuts.append(cut(stored(image, "WEBP"), Stencil(Backdrop("map", width, 200), (HALL, TOWER), ())))
    assert cuts[0].getpixel((80, 100)) == (128, 128, 128, 255)
    assert max(most for _, most in ImageChops.difference(*cuts).getextrema()) <= ripple


def test_no_colour_is_left_under_what_is_clear():
    clear = opened(cut_file(stored(map_with("red")), stencil([]), Size.LARGE))
    assert clear.getextrema() == ((0, 0),) * 4


@pytest.mark.parametrize(
    ("other", "hidden", "shown"),
    [
        (Box(50, 50, 80, 80), (60, 60), (100, 100)),  # A closet in the hall.
        (Box(120, 0, 200, 200), (130, 100), (100, 100)),
        (Box(0, 0, 300, 200), (10, 100), (100, 100)),  # The hall stands in a yard.
        (Box(25, 0, 300, 200), (160, 100), (100, 100)),  # It pokes out a little.
        (Box(20, 10, 155, 175), (100, 100), None),  # Another floor, drawn over it.
        (Box(100, -(10**9), 10**9, 10**9), (120, 100), (50, 100)),
    ],
)
def test_an_unrevealed_area_is_cut_out_of_a_revealed_one(other, hidden, shown):
    image = cut(saved(map_with("red")), stencil([HALL], [other.outline]))
    assert image.getpixel(hidden) == (0, 0, 0, 0)
    assert shown is None or image.getpixel(shown) == (128, 128, 128, 255)


KEEP = """\
## Arrival
- Party: Hall
- Cast: 2 Guard at Tower
## Character: Ada (party)
## Character: Guard
## Plan: Keep
![](keep.png)
Hall - Tower (locked) - Roof
Hall: 21,13 150,170
Tower: 170,30 280,51 231,180 215,90
"""


def evening_with(text, image=None):
    evening = Evening("timelord")
    evening.referee("adventure", text=text)
    evening.referee("scene", name="Arrival")
    if image:
        evening.table.album.add("keep", REFEREE_SEAT, picture_files.prepare(saved(image)))
        picture = Picture("keep", "keep.png", *image.size)
        evening.table.enact(REFEREE_SEAT, "picture", lambda scene: scenes.add_picture(scene, picture))
    return evening


def painted(evening, viewer=EVERY_PLAYER):
    return pickle.loads(pickle.dumps(plan_png(evening.table, viewer)))()


@pytest.mark.parametrize("pictured", [True, False])
def test_the_finished_picture_shows_only_what_is_revealed(pictured):
    other = KEEP.replace("Tower", "Crypt").replace("2 Guard", "Guard")
    one, two = (
        evening_with(text, pictured and map_with(colour, [HALL]))
        for text, colour in ((KEEP, "red"), (other, "blue"))
    )
    before = painted(one)
    assert before == painted(two)
    assert opened(before).format == "PNG"
    assert painted(one, REFEREE_SEAT) != before
    one.referee("reveal-area", area="Tower")
    assert painted(one) != before


def test_there_is_nothing_to_paint_without_a_plan():
    assert plan_png(Evening("tucs").table, EVERY_PLAYER) is None
