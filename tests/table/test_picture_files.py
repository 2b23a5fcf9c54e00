import subprocess
import sys
from random import Random

import pytest
from PIL import Image, ImageCms, ImageOps
from support.pictures import claiming, noise, opened, plain, saved

from rulewright.errors import InputError
from rulewright.table.picture_files import is_sound, prepare
from rulewright.table.picture_sizes import Size

KINDS = ["PNG", "JPEG", "WEBP", "GIF"]


def colour(data, place=(0, 0)):
    return opened(data).convert("RGBA").getpixel(place)


def near(*channels):
    return pytest.approx(channels, abs=10)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_kept_in_every_size_and_never_enlarged(kind):
    width, height, files = prepare(plain("teal", kind=kind))
    assert (width, height) == (60, 40)
    assert {size: opened(data).size for size, data in files.items()} == {
        "large": (60, 40),
        "phone": (60, 40),
        "badge": (40, 40),
    }
    for size, data in files.items():
        assert colour(data) == near(0, 128, 128, 255)
        assert is_sound(data, size)


def test_a_noisy_photograph_of_twelve_megapixels_fits_a_phone():
    # Grain this coarse outlasts being made smaller, as the finest does not.
    grainy = noise((1334, 1000)).resize((4000, 3000), Image.Resampling.NEAREST)
    width, height, files = prepare(saved(grainy, "JPEG", quality=70))
    assert (width, height) == (4000, 3000)
    assert len(files[Size.PHONE]) <= 300_000
    assert opened(files[Size.LARGE]).width > 2 * opened(files[Size.PHONE]).width > 1200
    assert all(is_sound(data, size) for size, data in files.items())


def test_a_portrait_is_far_smaller():
    grainy = noise((800, 600)).resize((1600, 1200), Image.Resampling.NEAREST)
    width, _, files = prepare(saved(grainy, "JPEG"), portrait=True)
    assert width == 1600
    assert files.keys() == {Size.PHONE, Size.BADGE}
    assert len(files[Size.PHONE]) <= 60_000
    assert len(files[Size.BADGE]) <= 12_000


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_it_is_turned_upright_and_tells_nothing_of_where_it_was_taken(kind):
    image, exif = Image.new("RGB", (64, 32), "blue"), Image.Exif()
    image.paste("red", (0, 0, 32, 32))
    exif.update({0x0112: 6, 0x010E: "Baker Street"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    file = saved(image, kind, exif=exif, comment="Baker Street", xmp=b"Baker Street", icc_profile=profile)
    width, height, files = prepare(file + b"Baker Street")
    assert (width, height) == (32, 64)
    assert colour(files[Size.PHONE], (16, 8)) == near(255, 0, 0, 255)
    assert colour(files[Size.PHONE], (16, 56)) == near(0, 0, 255, 255)
    for size, data in files.items():
        assert b"Baker" not in data
        assert is_sound(data, size)
    assert not is_sound(file, Size.LARGE)


@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_is_turned_as_pillow_would(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    file = saved(noise((3, 2)), exif=exif)
    upright, (width, height, files) = ImageOps.exif_transpose(opened(file)), prepare(file)
    assert ((width, height), opened(files[Size.LARGE]).tobytes()) == (upright.size, upright.tobytes())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_damaged_metadata_does_not_keep_a_picture_out(kind):
    assert prepare(plain(kind=kind, exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")).width == 60


def test_clear_pixels_stay_clear_and_hide_nothing():
    image = Image.new("RGBA", (32, 32), (200, 10, 10, 0))
    image.paste((0, 0, 255, 255), (16, 0, 32, 32))
    files = prepare(saved(image)).files
    assert colour(files[Size.LARGE]) == (0, 0, 0, 0)
    assert colour(files[Size.LARGE], (31, 0)) == (0, 0, 255, 255)
    assert colour(files[Size.PHONE])[3] == 0


@pytest.mark.parametrize(
    ("mode", "value", "kind", "grey"),
    [
        ("I;16", 32896, "PNG", 128),
        ("1", 1, "PNG", 255),
        ("LA", (90, 255), "PNG", 90),
        ("CMYK", (0, 0, 0, 55), "JPEG", 200),
    ],
)
def test_other_kinds_of_colour_look_the_same(mode, value, kind, grey):
    files = prepare(saved(Image.new(mode, (8, 8), value), kind)).files
    assert colour(files[Size.PHONE]) == near(grey, grey, grey, 255)


def test_an_animation_is_kept_as_its_first_frame():
    first, second = (Image.new("RGB", (8, 8), it) for it in ("red", "blue"))
    files = prepare(saved(first, "GIF", save_all=True, append_images=[second])).files
    assert colour(files[Size.PHONE]) == near(255, 0, 0, 255)


def test_a_thin_strip_keeps_a_pixel_across():
    assert opened(prepare(plain(size=(20_000, 1))).files[Size.PHONE]).height == 1


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"", "not a PNG, JPEG, WebP or GIF"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG"),
        (plain(kind="TIFF"), "not a PNG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (claiming(7072, 7072), "50 million pixels"),
        (claiming(10_000, 10_000), "50 million pixels"),
        (claiming(100_000, 100_000), "50 million pixels"),
        (claiming(1, 40_000_000), "on one side"),
        *((saved(noise((64, 64)), kind)[:1500], "cut short") for kind in KINDS),
    ],
    ids=lambda it: it if isinstance(it, str) else len(it),
)
def test_what_is_no_whole_picture_is_refused(file, message):
    with pytest.raises(InputError, match=message):
        prepare(file)


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_refused_or_comes_out_sound(kind):
    random, refused = Random(0), 0
    for _ in range(30):
        file = bytearray(saved(noise((12, 12)), kind))
        file[random.randrange(min(200, len(file)))] ^= 1 << random.randrange(8)
        try:
            files = prepare(bytes(file[: random.choice([None, len(file) // 2])])).files
        except InputError:
            refused += 1
        else:
            assert all(is_sound(data, size) for size, data in files.items())
    assert refused


def test_a_server_starts_without_pillow():
    program = "import sys, rulewright.web.app; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
