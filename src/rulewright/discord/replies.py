"""Answering an interaction: in time, and to its sender alone."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord
from starlette.concurrency import run_in_threadpool

from rulewright.discord import limits, markup, problems
from rulewright.discord.letters import Letter, arguments, files_of, view_of
from rulewright.discord.readers import is_worth_a_message
from rulewright.discord.story import Story
from rulewright.discord.tie import Sender, Tie
from rulewright.errors import InputError

if TYPE_CHECKING:
    from rulewright.discord.bot import Bot

T = TypeVar("T")

Interaction: TypeAlias = discord.Interaction["Bot"]

_unfinished: set[asyncio.Task[Any]] = set()


class Reply:
    """The messages that answer one interaction. No one but its sender sees them."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.tie: Tie | None = None
        """The table that it turned out to be about."""
        self.has_spoken = False

    def tied(self, channel: int | None = None) -> Tie:
        """Return the tie of a channel, by default the interaction's own, or refuse."""
        self.tie = self.interaction.client.ties.in_channel(channel or self.interaction.channel_id)
        return self.tie

    def sender(self, channel: int | None = None) -> Sender:
        """Return the sender at their seat, or refuse."""
        return self.tied(channel).seated(self.interaction.user.id)

    async def say(self, text: str) -> None:
        """Send plain words."""
        for piece in markup.pieces(markup.escaped(text), limits.MESSAGE):
            await self.send(Letter(piece))

    async def send(self, letter: Letter, files: list[discord.File] | None = None) -> int:
        """Send a letter, and return its message's id."""
        if letter.pictures and self.tie:
            files = await run_in_threadpool(files_of, self.tie.table, letter)
        self.has_spoken = True
        given = arguments(letter, files or [])
        message: discord.Message = await self.interaction.followup.send(**given, ephemeral=True, wait=True)
        return message.id

    @property
    def is_on_a_menu(self) -> bool:
        """Whether it comes from a button in an earlier reply, and not in a prompt."""
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    async def show(self, letter: Letter) -> None:
        """Put a letter with buttons in the place of the menu that was tapped, or else send it."""
        if self.is_on_a_menu:
            await self.interaction.edit_original_response(content=letter.text, view=view_of(letter))
        else:
            await self.send(letter)

    async def do(self, sender: Sender, do: str, **fields: object) -> None:
        """Carry out a command, and send what came of it that the channel may not see."""
        command = {"do": do, "id": f"discord/{self.interaction.id}", **fields}
        for letter in await sender.in_turn(carry_out, command):
            await self.send(letter)

    async def finish(self) -> None:
        """Tell the sender of anything that keeps messages from them, and leave no "thinking…" behind."""
        if self.tie:
            for problem in await self._problems(self.tie):
                await self.say(problem)
        if not self.has_spoken and _has_no_message(self.interaction):
            await self.interaction.delete_original_response()

    async def _problems(self, tie: Tie) -> list[str]:
        own = tie.private.get(self.interaction.user.id)
        stuck = [courier for courier in (tie.courier, own) if courier and courier.problem]
        for courier in stuck:
            await courier.try_now()
        lacking = self.interaction.channel_id == tie.channel.id and problems.lacking(self.interaction)
        found = (lacking or tie.courier.problem, own.problem if own else "")
        return list(dict.fromkeys(filter(None, found)))


def _has_no_message(interaction: Interaction) -> bool:
    """Return whether it is a command or a command's form. Discord then shows "thinking…"."""
    return interaction.message is None


def sender_of(interaction: Interaction) -> Sender | None:
    """Return an interaction's sender at their seat, if its channel has a table and they sit there."""
    tie = interaction.client.ties.by_channel.get(interaction.channel_id or 0)
    return tie.sender(interaction.user.id) if tie else None


def typed_in(interaction: Interaction) -> dict[str, str]:
    """Return the text of each field of a form that has been sent, by its name."""
    data: Mapping[str, Any] = interaction.data or {}
    fields = (label["component"] for label in data.get("components", ()) if "component" in label)
    return {field["custom_id"]: field["value"] for field in fields}


def carry_out(sender: Sender, command: dict[str, Any]) -> list[Letter]:
    """Carry out a command, and return letters with what its sender alone is told."""
    event = sender.do(command)
    view = sender.view()
    story, shown = Story(view), event and event.shown_to(view)
    if shown and is_worth_a_message(shown, view):
        story.add(shown)
    return story.letters


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Reply]:
    """Acknowledge an interaction before anything is done, and tell any mistake to its sender alone.

    If Discord does not take the acknowledgement, its sender is told that it failed, so nothing must be done.
    """
    await interaction.response.defer(ephemeral=True, thinking=_has_no_message(interaction))
    reply = Reply(interaction)
    try:
        yield reply
    except InputError as error:
        await reply.say(str(error))
    except problems.OUTAGES:
        raise
    except Exception:
        await reply.say(problems.FAULT)
        raise
    await reply.finish()


async def begun(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start some work, and return its task once it is done or Discord will wait no longer.

    Late work is left to end, since its thread cannot be stopped and must keep its turn.
    """
    task = asyncio.create_task(work)
    _unfinished.add(task)
    task.add_done_callback(_forget)
    await asyncio.wait([task], timeout=limits.PATIENCE)
    return task


def _forget(task: asyncio.Task[Any]) -> None:
    _unfinished.discard(task)
    if not task.cancelled():
        task.exception()  # Or asyncio would log a refusal that no one stayed to hear.


def result_in_time(task: asyncio.Task[T]) -> T | None:
    """Return a task's result, or None if it is late or was refused."""
    return None if not task.done() or isinstance(task.exception(), InputError) else task.result()
