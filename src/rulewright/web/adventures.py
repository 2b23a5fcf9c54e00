"""An adventure's files: importing one, exporting it, and the version to print. All are the referee's."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from rulewright.adventures import bundles
from rulewright.adventures.adventure import Adventure
from rulewright.adventures.plan_editing import with_picture_sizes
from rulewright.adventures.plan_fit import misfits
from rulewright.adventures.printing import stylesheet, to_print
from rulewright.adventures.prose import picture_key
from rulewright.adventures.reading import parse, pictures_of, read_adventure
from rulewright.adventures.writing import with_system
from rulewright.errors import InputError
from rulewright.kit import REFEREE_SEAT, Origin, Scene, Switch, View
from rulewright.table import Table, adventure, adventure_draft, pictures, scenes
from rulewright.table.command import DetailedRefusal
from rulewright.table.picture_sizes import Size
from rulewright.table.pictures import Picture
from rulewright.web import access
from rulewright.web.adventure_plans import draw_plan, stored_at
from rulewright.web.adventure_sheets import draw_character
from rulewright.web.picture_tags import picture_url
from rulewright.web.pictures import keep_picture, stored_bytes
from rulewright.web.rendering import page
from rulewright.web.routing import saved_as
from rulewright.web.uploads import OWN_LIMIT, save_body

MAX_IMPORT = 200 * 2**20
"""Bytes of the file that is sent, enough for any export. `bundles` limits what it unpacks to."""

_TOO_LARGE = f"That file is over {MAX_IMPORT // 2**20} MB. Leave out some pictures, and add them afterwards."
_ABANDONED = "The file did not all arrive. Nothing was imported. Try again."
_PIECE = 256 * 1024


def _switch(request: Request, name: str) -> bool:
    return Switch(f"“{name}”").read(request.query_params.get(name, False), None)


def _chosen(request: Request) -> tuple[Table, View, str, Adventure]:
    """Return the adventure that is in play, or with `?draft=true` the draft, as text and as it is read."""
    table, view = access.refereeing(request)
    text = adventure_draft.draft_of(view).text if _switch(request, "draft") else adventure.text_of(view)
    if not text:
        raise HTTPException(404, "There is no adventure yet")
    return table, view, text + "\n", parse(text, view.system)


def _file_name(read: Adventure) -> str:
    return read.title or "Adventure"


def export_text(request: Request) -> Response:
    """Send the Markdown."""
    _, view, text, read = _chosen(request)
    text = with_system(text, view.system)
    return Response(text, media_type="text/markdown", headers=saved_as(f"{_file_name(read)}.md"))


def export_zip(request: Request) -> Response:
    """Send the Markdown, with each of its pictures under the name that it has there."""
    table, view, text, read = _chosen(request)
    stored = pictures.named(view)
    text = with_picture_sizes(text, _shrunk(table, read, stored))
    names = (name for name in pictures_of(read) if picture_key(name) in stored)
    files = ((name, stored_bytes(table, stored[picture_key(name)])) for name in names)

    def pieces() -> Iterator[bytes]:
        with TemporaryFile() as file:
            bundles.write_zip(_file_name(read), with_system(text, view.system), files, file)
            file.seek(0)
            yield from iter(partial(file.read, _PIECE), b"")

    headers = saved_as(f"{_file_name(read)}.zip")
    return StreamingResponse(pieces(), media_type="application/zip", headers=headers)


def _shrunk(table: Table, read: Adventure, stored: Mapping[str, Picture]) -> dict[str, tuple[int, int]]:
    """Return the original size of each plan's picture that is kept only as a smaller copy."""
    sizes = {}
    for key in stored.keys() & {picture_key(plan.picture) for plan in read.plans}:
        from rulewright.table.picture_files import size_of  # Pillow is slow to import.

        if size_of(stored_bytes(table, stored[key])) != (original := (stored[key].width, stored[key].height)):
            sizes[key] = original
    return sizes


def print_page(request: Request) -> Response:
    """Send the version to print."""
    table, view, _, read = _chosen(request)
    stored = pictures.named(view)

    def draw(name: str) -> Markup | None:
        picture = stored.get(picture_key(name))
        url = picture and picture_url(f"/tables/{table.charter.id}", picture, Size.LARGE)
        return Markup('<img src="{}" alt="">').format(url) if url else None

    plan = partial(draw_plan, find=stored_at(table, view, Size.LARGE))
    body = to_print(read, view.system, draw, partial(draw_character, view), plan)
    return page("editor/print.html", charter=table.charter, view=view, title=_file_name(read), body=body)


def print_style(request: Request) -> Response:
    """Send the look of the version to print."""
    return Response(stylesheet(), media_type="text/css")


async def import_adventure(request: Request) -> Response:
    """Take a .md or a zip as the draft. It goes into play too, unless it has problems or `?draft=true`.

    The pictures' files are stored first, where nothing shows them. One event then names them with the text.
    """
    table, view = access.refereeing(request)
    replace, play = _switch(request, "replace"), not _switch(request, "draft")
    with access.host_of(request).venue.spare_file() as file:
        await save_body(request, file, MAX_IMPORT, too_large=_TOO_LARGE, abandoned=_ABANDONED)
        bundle = await run_in_threadpool(_read_upload, file)
    text = adventure_draft.TEXT.read(bundle.text, None)
    if not text:
        raise InputError("That file is empty. Nothing was imported.")
    await run_in_threadpool(_check_replacing, view, text, replace)
    kept = []
    for name, data in bundle.pictures.items():
        try:
            kept.append(await keep_picture(request, table, name, data))
        except InputError as error:
            raise type(error)(f"Nothing was imported, because of {name}. {error}") from None
    return JSONResponse(await run_in_threadpool(_take_in, table, text, kept, replace=replace, play=play))


def _read_upload(file: Path) -> bundles.Bundle:
    try:
        return bundles.read_bundle(file)
    except InputError as error:
        # Where the host keeps an upload means nothing to its sender.
        raise InputError(str(error).replace(str(file), "That file")) from None


def _check_replacing(view: View, text: str, replace: bool) -> None:
    draft = adventure_draft.draft_of(view)
    if draft.has_changes and draft.text != text and not replace:
        message = "The draft has changes that are not in play. To replace it, add ?replace=true."
        raise DetailedRefusal(message, has_changes=True)


def _take_in(table: Table, text: str, kept: list[Picture], *, replace: bool, play: bool) -> dict[str, Any]:
    view = table.view(REFEREE_SEAT)
    read, findings = read_adventure(text, view.system, Origin(view.rulings, view=view))

    def take_in(scene: Scene) -> None:
        _check_replacing(scene.view, text, replace)  # Someone may have typed while the pictures were read.
        for picture in kept:
            scenes.add_picture(scene, picture, beside=False)
        if play and not findings.problems:
            adventure.load.function(scene, text=text)
        adventure_draft.keep_draft(scene, text, scene.state.get(adventure.TEXT) or "")

    table.enact(REFEREE_SEAT, "import-adventure", take_in)
    view = table.view(REFEREE_SEAT)
    findings.notes.extend(misfits(read.plans, pictures.sizes(view.state)))
    in_play = adventure.text_of(view) == text
    return {**findings.to_json(), "in_play": in_play, "pictures": [picture.name for picture in kept]}


ROUTES = [
    Route("/static/adventure-print.css", print_style),
    Route("/tables/{table}/adventure/print", print_page),
    Route("/api/tables/{table}/adventure.md", export_text),
    Route("/api/tables/{table}/adventure.zip", export_zip),
    Route("/api/tables/{table}/adventure", import_adventure, methods=["POST"], max_body_size=OWN_LIMIT),
]
