"""Uploading pictures, and serving each to those who may see it."""

import hashlib
import hmac
from functools import partial
from pathlib import Path

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rulewright.adventures.prose import picture_key
from rulewright.errors import InputError, NotAllowed
from rulewright.kit import REFEREE_SEAT, Switch
from rulewright.table import Table, pictures, portraits, scenes
from rulewright.table.album import Entry
from rulewright.table.picture_sizes import MAX_UPLOAD, Prepared, Size, media_type
from rulewright.table.pictures import Picture
from rulewright.web import access
from rulewright.web.picture_tags import picture_tag, picture_url
from rulewright.web.uploads import OWN_LIMIT, save_body
from rulewright.web.workers import apart

__all__ = ["ROUTES", "keep_picture", "picture_tag", "store_picture", "stored_bytes"]

PATIENCE = 90
"""Seconds for a picture to be decoded, with its wait for a worker. A file can be made to take far longer."""

_TOO_LARGE = f"That picture is over {MAX_UPLOAD // 2**20} MB. Make it smaller, and try again."
_ABANDONED = "The picture did not all arrive. Try again."
_KEPT = {"Cache-Control": "private, max-age=31536000, immutable"}


def stored_bytes(table: Table, picture: Picture) -> bytes:
    """Return the largest file that is kept of a picture."""
    return table.album.largest(picture.id)


def _file(table: Table, picture: str, size: Size) -> bytes:
    # What was uploaded as a portrait has no large file.
    return table.album.file(picture, size) or table.album.file(picture, Size.PHONE)


async def store_picture(
    request: Request, table: Table, name: str, data: bytes | Path, *, replace: bool = True
) -> Picture:
    """Store one of the referee's pictures under a name, or raise `InputError`. Twice is the same as once.

    Another picture of that name is replaced, or else this one's name is given a number.
    """
    picture = await keep_picture(request, table, name, data)
    add = partial(scenes.add_picture, picture=picture, beside=not replace)
    return await run_in_threadpool(table.enact, REFEREE_SEAT, "picture", add)


async def keep_picture(request: Request, table: Table, name: str, data: bytes | Path) -> Picture:
    """Put one of the referee's pictures in the album. Nothing shows it until it is added by its name."""
    name = _read_name(request, name)
    earlier = pictures.named(table.view(REFEREE_SEAT)).get(picture_key(name))
    # An adventure's zip holds the large file, which must not come back as another picture.
    if earlier is not None and await run_in_threadpool(_is_copy, table, earlier, data):
        return earlier
    entry = await _keep(table, REFEREE_SEAT, data, portrait=False)
    return Picture(entry.id, name, entry.width, entry.height)


def _is_copy(table: Table, picture: Picture, source: bytes | Path) -> bool:
    large = stored_bytes(table, picture)
    if isinstance(source, Path):
        return source.stat().st_size == len(large) and source.read_bytes() == large
    return source == large


def _read_name(request: Request, name: str) -> str:
    if access.seat_of(request, access.table_of(request)) != REFEREE_SEAT:
        raise NotAllowed("Only the referee may add a picture. You may give your character a portrait.")
    read: str | None = pictures.NAME.read(name, None)
    if not read or not picture_key(read):
        raise InputError("Give the picture a name, as in ?name=tower.png.")
    return read


async def _store_portrait(table: Table, seat: str, who: str, file: Path) -> Picture:
    entry = await _keep(table, seat, file, portrait=True)
    picture = Picture(entry.id, "", entry.width, entry.height)
    give = partial(portraits.give_portrait, who=who, picture=picture)
    await run_in_threadpool(table.enact, seat, "portrait", give)
    return picture


async def _keep(table: Table, seat: str, source: bytes | Path, *, portrait: bool) -> Entry:
    """Put a picture in the album, unless this seat has put it there before."""
    picture = await run_in_threadpool(_id_of, table, seat, source, portrait)
    if entry := await run_in_threadpool(table.album.entry, picture):
        return entry
    await run_in_threadpool(table.album.check_room, seat)
    with anyio.move_on_after(PATIENCE) as waiting:
        prepared = await apart(_prepare, source, portrait)
    if waiting.cancelled_caught:
        raise InputError("That picture took too long to read. Save it again as a JPEG, and try again.")
    return await run_in_threadpool(table.album.add, picture, seat, prepared)


def _id_of(table: Table, seat: str, source: bytes | Path, portrait: bool) -> str:
    """The seat is in it, so that uploading a file never shows whether someone else has."""
    if (source.stat().st_size if isinstance(source, Path) else len(source)) > MAX_UPLOAD:
        raise InputError(_TOO_LARGE)
    if isinstance(source, Path):
        with source.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
    else:
        digest = hashlib.sha256(source)
    message = f"picture {seat} {portrait} {digest.hexdigest()}"
    return hmac.digest(table.charter.secret.encode(), message.encode(), "sha256").hex()[:24]


def _prepare(source: bytes | Path, portrait: bool) -> Prepared:
    # Only a worker process pays for loading Pillow.
    from rulewright.table.picture_files import prepare

    return prepare(source, portrait)


async def upload(request: Request) -> Response:
    """Take the body as a picture called `?name=`, or as the portrait of `?who=`.

    Whether the asker may do that is settled before any of the body is read.
    """
    table, seat = access.seated(request)
    asked = request.query_params
    who = portraits.OWNER.read(asked["who"], table.view(seat)) if "who" in asked else None
    name = "" if who else _read_name(request, asked.get("name", ""))
    replace = Switch("Replace").read(asked.get("replace", True), None)
    with access.host_of(request).venue.spare_file() as file:
        await save_body(request, file, MAX_UPLOAD, too_large=_TOO_LARGE, abandoned=_ABANDONED)
        if who:
            picture = await _store_portrait(table, seat, who.id, file)
        else:
            picture = await store_picture(request, table, name, file, replace=replace)
    url = picture_url(f"/api/tables/{table.charter.id}", picture)
    return JSONResponse({"ok": True, **vars(picture), "url": url})


def serve(request: Request) -> Response:
    """Send a picture. One that the asker may not see gets the same reply as one that does not exist."""
    table, viewers = access.viewing_from_any_seat(request)
    picture, size = request.path_params["picture"], request.query_params.get("size", Size.PHONE)
    if size not in tuple(Size):
        raise InputError(f"A picture’s size is one of: {', '.join(Size)}.")
    if not (
        any(pictures.may_fetch(table.view(it), picture) for it in viewers) and table.album.entry(picture)
    ):
        raise HTTPException(404, "There is no such picture")
    data = _file(table, picture, Size(size))
    return Response(data, media_type=media_type(data), headers=_KEPT)


ROUTES = [
    Route("/api/tables/{table}/pictures", upload, methods=["POST"], max_body_size=OWN_LIMIT),
    Route("/api/tables/{table}/pictures/{picture}", serve),
    Route("/tables/{table}/pictures/{picture}", serve),
]
