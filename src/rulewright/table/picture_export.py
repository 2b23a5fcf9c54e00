"""A table's pictures in an exported campaign: writing them, and checking them on the way back in."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field
from pydantic_core import to_json

from rulewright.errors import InputError
from rulewright.kit.state import Fact
from rulewright.table.album import Album, Entry
from rulewright.table.integrity import StoreError
from rulewright.table.picture_sizes import MAX_SIDE, Prepared, Size
from rulewright.table.pictures import NAMED, SHARED
from rulewright.table.portraits import PORTRAITS
from rulewright.table.soundness import Unsound

_Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
_Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]


@dataclass(frozen=True)
class Exported:
    """One picture, with its files in Base64."""

    id: _Id
    seat: _Id
    width: _Side
    height: _Side
    files: dict[Size, str]


def to_text(album: Album, entry: Entry) -> str:
    """Return a picture as one line of JSON."""
    files = {size: b64encode(data).decode() for size, data in album.files(entry.id).items()}
    return to_json(Exported(*entry, files)).decode()


def take_in(album: Album, picture: Exported) -> None:
    """Decode each of a picture's files and then store it, or raise `Unsound`."""
    # Only a campaign with pictures pays for loading Pillow.
    from rulewright.table.picture_files import is_sound

    if album.entry(picture.id):
        raise Unsound("an earlier picture has the same id")
    if not picture.files.keys() >= {Size.BADGE, Size.PHONE}:
        raise Unsound("one of its sizes is missing")
    try:
        files = {size: b64decode(text, validate=True) for size, text in picture.files.items()}
    except ValueError:
        raise Unsound("one of its files is not Base64") from None
    if not all(is_sound(data, size) for size, data in files.items()):
        raise Unsound("one of its files is not a picture as Rulewright keeps them")
    try:
        album.add(picture.id, picture.seat, Prepared(picture.width, picture.height, files))
    except StoreError:
        raise
    except InputError:
        raise Unsound("there are more pictures than a table has room for") from None


def check_held(album: Album, shelf: str, fact: Fact | None) -> None:
    """Raise `Unsound` if a fact, which is known to load, is about a picture that the album lacks."""
    if fact and not all(map(album.entry, _ids_in(shelf, fact))):
        raise Unsound("it is about a picture that the file does not hold")


def _ids_in(shelf: str, fact: Fact) -> Iterable[str]:
    if shelf in (NAMED.name, PORTRAITS.name):
        return [NAMED.load(fact).id]
    return SHARED.load(fact) if shelf == SHARED.name else ()
