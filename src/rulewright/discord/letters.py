"""A message that is ready to send. It is plain data, so that it can wait in the store."""

from dataclasses import dataclass, field
from io import BytesIO
from secrets import token_hex
from typing import Any, NamedTuple

import discord

from rulewright.table import Table
from rulewright.table.picture_sizes import Size, media_type


@dataclass(frozen=True)
class Button:
    """A button. All that a tap on it needs is in its `address`."""

    label: str
    address: str
    urgent: bool = False


@dataclass(frozen=True)
class Letter:
    """One message."""

    text: str
    pictures: tuple[str, ...] = ()
    """Their ids in the table's album."""
    buttons: tuple[Button, ...] = ()
    post: str = ""
    """The id of the post that it holds, whole and alone, so that a correction can replace it."""
    corrects: bool = False
    """Whether it replaces that post's message, if there is one."""
    notice: str = ""
    """What it is the `Notice` of, if it is one."""
    plan: bool = False
    """Whether a picture of the plan goes with it."""
    nonce: str = field(default_factory=lambda: token_hex(12), compare=False)
    """For a few minutes, Discord takes a second message with the same nonce for the first."""


class Notice(NamedTuple):
    """A message about how things stand, such as a prompt. It is deleted when they no longer do."""

    digest: str
    """It changes whenever the message should be replaced."""
    letter: Letter


def files_of(table: Table, letter: Letter) -> list[discord.File]:
    """Return a letter's pictures, under names that tell nothing. It reads the disk."""
    found = filter(None, (table.album.file(picture, Size.PHONE) for picture in letter.pictures))
    return [_file(data, f"picture-{number}") for number, data in enumerate(found, 1)]


def _file(data: bytes, name: str) -> discord.File:
    suffix = (media_type(data) or "").removeprefix("image/")
    return discord.File(BytesIO(data), f"{name}.{suffix}")


def view_of(letter: Letter) -> discord.ui.View:
    """Return a letter's buttons. The view is stopped, so that discord.py keeps nothing of it."""
    view = discord.ui.View(timeout=None)
    for button in letter.buttons:
        style = discord.ButtonStyle.primary if button.urgent else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.address, style=style))
    view.stop()
    return view


def arguments(letter: Letter, files: list[discord.File]) -> dict[str, Any]:
    """Return a letter as the arguments that each of discord.py's ways to send takes."""
    given: dict[str, Any] = {"content": letter.text, "suppress_embeds": True}
    return given | ({"files": files} if files else {}) | ({"view": view_of(letter)} if letter.buttons else {})
