"""Folders and zips: what is clutter is passed over, and what is hostile is refused."""

import stat
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from rulewright import InputError
from rulewright.adventures import bundles
from rulewright.adventures.bundles import Bundle, read_bundle, write_zip

TEXT = "# Tower\n![](art/map.png) ![](../outside.png)\n"


@pytest.fixture
def zipped(tmp_path):
    def make(files, method=ZIP_DEFLATED):
        with ZipFile(tmp_path / "upload", "w", method) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return tmp_path / "upload"

    return make


def test_a_zip_that_was_written_reads_back(tmp_path):
    with (tmp_path / "a.zip").open("wb") as out:
        write_zip("../The Tower", TEXT, [("map.png", b"map")], out)
    assert read_bundle(tmp_path / "a.zip") == Bundle(TEXT, {"map.png": b"map"})


def test_a_top_folder_and_clutter_are_fine(zipped):
    clutter = ["T/", "__MACOSX/T/._a.md", "T/.DS_Store", "T/.obsidian/x.md", "T/README.md", "T/old/a.md"]
    files = {"T/a.md": "\ufeff" + TEXT.replace("\n", "\r\n"), "T\\art\\map.png": "map"}
    assert read_bundle(zipped(dict.fromkeys(clutter, "") | files)) == Bundle(TEXT, {"map.png": b"map"})


def link(name):
    info = ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("more", "message"),
    [
        *(({name: ""}, "outside itself") for name in ("../a.png", "/a.png", "a\\..\\..\\b", "C:\\a.png")),
        ({link("map.png"): "elsewhere"}, "symbolic link"),
        ({"map.png": bytes(3_000_000)}, "far too much"),
        ({f"{number}.txt": "" for number in range(1000)}, "1,000 files"),
        ({"b.md": ""}, "several Markdown files"),
        ({"a/map.png": "one", "b/Map.png": "two"}, "Rename one"),
        ({"a.md": "x" * 400_001}, "too long"),
        ({"a.md": b"caf\xe9"}, "not UTF-8"),
    ],
)
def test_a_bad_zip_is_refused(zipped, more, message):
    with pytest.raises(InputError, match=message):
        read_bundle(zipped({"a.md": TEXT} | more))


def test_the_unpacked_size_has_a_limit(zipped, monkeypatch):
    monkeypatch.setattr(bundles, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="Leave some out"):
        read_bundle(zipped({"a.md": TEXT, "a.png": bytes(600), "b.png": bytes(600)}))


def test_a_method_that_cannot_be_stopped_part_way_is_refused(zipped):
    with pytest.raises(InputError, match="Deflate"):
        read_bundle(zipped({"a.md": TEXT}, ZIP_BZIP2))


@pytest.mark.parametrize(
    ("offset", "value", "message"),
    [(8, b"\1", "encrypted"), (24, b"\1\0\0\0", "damaged"), (0, b"X", "damaged")],
)
def test_a_zip_that_is_encrypted_or_lies_about_a_size_is_refused(zipped, offset, value, message):
    path = zipped({"a.md": TEXT})
    data = bytearray(path.read_bytes())
    at = data.index(b"PK\1\2") + offset
    data[at : at + len(value)] = value
    path.write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_bundle(path)


def test_nothing_outside_a_folder_is_read(tmp_path):
    folder = tmp_path / "tower"
    (folder / "art").mkdir(parents=True)
    (tmp_path / "outside.png").write_bytes(b"secret")
    (folder / "outside.png").symlink_to(tmp_path / "outside.png")
    (folder / "up").symlink_to(tmp_path)
    (folder / "art/map.png").write_bytes(b"map")
    (folder / "spare.png").write_bytes(b"spare")
    (folder / "a.md").write_text(TEXT, encoding="utf-8")
    assert read_bundle(folder).pictures == {"map.png": b"map", "spare.png": b"spare"}
    assert read_bundle(folder / "a.md").pictures == {"map.png": b"map"}
