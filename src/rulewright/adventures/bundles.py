"""An adventure with its pictures: a Markdown file, a folder or a zip. Nothing outside it is ever read."""

import re
import stat
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rulewright.adventures.adventure import MAX_ADVENTURE
from rulewright.adventures.prose import picture_key, picture_paths
from rulewright.adventures.reading import parse, pictures_of
from rulewright.errors import InputError
from rulewright.kit.files import read_text
from rulewright.kit.names import listed, quoted

MAX_FILES = 1_000
"""In a zip or a folder."""
MAX_UNPACKED = 200_000_000
"""Bytes."""
MAX_PICTURE = 25_000_000
"""Bytes."""
MARKDOWN = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")

_MAX_TEXT = 4 * MAX_ADVENTURE
_MAX_COPIES = 3
"""Of a picture that one text names by different paths."""
_MAX_PACKING = 200
_SMALL = 2_000_000
"""A larger file that has packed more than `_MAX_PACKING` to one is no picture."""
_ZIP_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED = 0x1
_UTF_8_NAME = 0x800


@dataclass(frozen=True)
class Bundle:
    """An adventure's text, and its pictures by their files' names."""

    text: str
    pictures: dict[str, bytes] = field(default_factory=dict)


class _Member(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def read_bundle(path: Path) -> Bundle:
    """Return the adventure in a Markdown file, a folder or a zip.

    A zip is known by its content. A lone file brings only the pictures that it names, from in or below its
    folder.
    """
    try:
        if path.is_dir():
            return _bundle(_folder_members(path))
        with path.open("rb") as file:
            if file.read(4) in (b"PK\x03\x04", b"PK\x05\x06") or path.suffix.lower() == ".zip":
                return _read_zip(file)
        text = read_text(path, MAX_ADVENTURE)
        return Bundle(text, _pictures(_named_nearby(text, path.parent)))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def write_zip(title: str, text: str, pictures: Iterable[tuple[str, bytes]], out: BinaryIO) -> None:
    """Write a zip of an adventure and its pictures, which `read_bundle` reads."""
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "adventure"
    with ZipFile(out, "w") as archive:
        archive.writestr(f"{stem}.md", text, ZIP_DEFLATED)
        paths = _paths_in_zip(text)
        for name, data in pictures:
            for path in paths.get(picture_key(name)) or [PurePosixPath(name.replace("\\", "/")).name]:
                archive.writestr(path, data, ZIP_STORED)


def _paths_in_zip(text: str) -> dict[str, list[str]]:
    """Return where a Markdown editor will look for each picture, by key, if a zip may hold such a path."""
    paths: dict[str, list[str]] = {}
    for path in dict.fromkeys(map(PurePosixPath, picture_paths(text))):
        if not (path.is_absolute() or ":" in str(path) or any(map(_is_clutter, path.parts))):
            paths.setdefault(picture_key(path.name), []).append(str(path))
    return {key: found[:_MAX_COPIES] for key, found in paths.items()}


def _read_zip(file: BinaryIO) -> Bundle:
    _count_entries(file)
    try:
        with ZipFile(file) as archive:
            members = [_zip_member(archive, info) for info in archive.infolist()]
            return _bundle([each for each in members if not any(map(_is_clutter, each.path.parts))])
    except InputError:
        raise
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError):
        raise InputError("That zip is damaged, or is no zip. Make it again.") from None


def _count_entries(file: BinaryIO) -> None:
    """Refuse a zip with too many files before its whole list is read, which could take many seconds."""
    file.seek(0)
    entries = 0
    while chunk := file.read(1 << 20):
        entries += chunk.count(_ZIP_ENTRY_MARK)
        if entries > MAX_FILES:
            raise InputError(f"A zip may hold {MAX_FILES:,} files. Zip only the adventure and its pictures.")


def _zip_member(archive: ZipFile, info: ZipInfo) -> _Member:
    name = _name_in_zip(info).replace("\\", "/")
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", name):
        raise InputError(f"The zip names a path outside itself, {quoted(name)}. Make it again without that.")
    if stat.S_ISLNK(info.external_attr >> 16):
        raise InputError(f"{quoted(name)} in the zip is a symbolic link. Put the file itself in its place.")
    if info.flag_bits & _ENCRYPTED:
        raise InputError("The zip is encrypted. Make it again with no password.")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # The other methods unpack a whole block at once, however large it turns out to be.
        raise InputError(f"{quoted(name)} is packed in an unusual way. Make the zip again with Deflate.")
    if info.file_size > max(_SMALL, _MAX_PACKING * info.compress_size):
        raise InputError(f"{quoted(name)} unpacks to far too much: {info.file_size:,} bytes. Leave it out.")

    def read() -> bytes:
        with archive.open(info) as packed:
            return packed.read(info.file_size + 1)  # Asking for all would trust the data over the list.

    return _Member(PurePosixPath() if name.endswith("/") else path, info.file_size, read)


def _name_in_zip(info: ZipInfo) -> str:
    """Return a file's name. The Mac's archiver writes UTF-8 without saying so."""
    if not info.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _walk(folder: Path) -> Iterator[Path]:
    """Yield what is in and below a folder, the nearest first. Links are left out: they may lead anywhere."""
    folders = deque([folder])
    while folders:
        with suppress(PermissionError):
            for path in sorted(folders.popleft().iterdir()):
                if not _is_clutter(path.name) and not path.is_symlink():
                    folders += [path] if path.is_dir() else []
                    yield path


def _file_member(path: Path, folder: Path) -> _Member:
    return _Member(PurePosixPath(path.relative_to(folder).as_posix()), path.stat().st_size, path.read_bytes)


def _folder_members(folder: Path) -> list[_Member]:
    paths = list(islice(_walk(folder), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise InputError(f"A folder may hold {MAX_FILES:,} files. Name the adventure’s own .md file.")
    return [_file_member(path, folder) for path in paths if path.is_file()]


def _named_nearby(text: str, folder: Path) -> Iterator[_Member]:
    """Yield the nearest file for each picture that a text names."""
    wanted = set(map(picture_key, pictures_of(parse(text, None))))
    for path in islice(_walk(folder), 10 * MAX_FILES):
        if not wanted:
            return
        if picture_key(path.name) in wanted and path.is_file():
            wanted.remove(picture_key(path.name))
            yield _file_member(path, folder)


def _bundle(members: list[_Member]) -> Bundle:
    if sum(each.size for each in members) > MAX_UNPACKED:
        raise InputError(f"An adventure’s files may come to {MAX_UNPACKED // 10**6} MB. Leave some out.")
    text = _text(_adventure_among(members))
    named = set(map(picture_key, pictures_of(parse(text, None))))
    pictures = (
        each
        for each in members
        if each.path.suffix.lower() in PICTURES or picture_key(each.path.name) in named
    )
    return Bundle(text, _pictures(pictures))


def _adventure_among(members: list[_Member]) -> _Member:
    """Return the one Markdown file that is nearest the top. A README gives way to any other."""
    found = [each for each in members if each.path.suffix.lower() in MARKDOWN]
    found = [each for each in found if each.path.stem.lower() not in ("readme", "license")] or found
    if not found:
        raise InputError("There is no adventure in that. It needs one Markdown file, ending in .md.")
    top = min(len(each.path.parts) for each in found)
    found = [each for each in found if len(each.path.parts) == top]
    if found[1:]:
        names = listed(quoted(each.path) for each in found[:4])
        raise InputError(f"There are several Markdown files, such as {names}. Keep only the adventure.")
    return found[0]


def _text(member: _Member) -> str:
    name = quoted(member.path)
    try:
        text = member.read().decode("utf-8-sig") if member.size <= _MAX_TEXT else None
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it again, choosing UTF-8.") from None
    if text is None or len(text) > MAX_ADVENTURE:
        raise InputError(f"{name} is too long: the limit is {MAX_ADVENTURE:,} characters.")
    return re.sub(r"\r\n?", "\n", text)


def _pictures(members: Iterable[_Member]) -> dict[str, bytes]:
    found: dict[str, tuple[_Member, bytes]] = {}
    total = 0
    for member in members:
        total += member.size
        if member.size > MAX_PICTURE or total > MAX_UNPACKED:
            limits = f"{MAX_PICTURE // 10**6} MB each, and {MAX_UNPACKED // 10**6} MB in all"
            raise InputError(f"Pictures may have {limits}. Make {quoted(member.path)} smaller.")
        data = member.read()
        first, kept = found.setdefault(picture_key(member.path.name), (member, data))
        if kept != data:
            both = f"{quoted(first.path)} and {quoted(member.path)}"
            raise InputError(f"A picture is known by its file’s name, which {both} share. Rename one.")
    return {member.path.name: data for member, data in found.values()}
