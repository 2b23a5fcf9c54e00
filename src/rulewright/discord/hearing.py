"""Carrying a channel's ordinary messages to the table, for a bot that is allowed to read them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from starlette.concurrency import run_in_threadpool

from rulewright.discord import markup
from rulewright.discord.tie import Sender, Tie
from rulewright.errors import InputError
from rulewright.table import chat, posts

MISSED = 200
"""The most messages that are read after an outage."""
_TALK = (discord.MessageType.default, discord.MessageType.reply)


async def hear(tie: Tie, message: discord.Message) -> None:
    """Carry a new message to the table, if its author has a seat."""
    async with tie.hearing:
        await _hear(tie, message)


async def catch_up(client: discord.Client, tie: Tie) -> None:
    """Carry what was written while the bot was away. A message that has been carried is not carried again."""
    async with tie.hearing:
        last = await run_in_threadpool(tie.records.last_heard)
        if last is None:
            return
        channel = client.get_partial_messageable(tie.channel.id)
        async for message in channel.history(limit=MISSED, after=discord.Object(last)):
            await _hear(tie, message)


async def hear_edit(tie: Tie, message: discord.Message) -> None:
    """Correct the post that a message became."""
    sender = tie.sender(message.author.id)
    if sender and message.edited_at:
        async with tie.hearing, _telling_mistakes(message):
            await sender.in_turn(_correct, message)


async def _hear(tie: Tie, message: discord.Message) -> None:
    sender = tie.sender(message.author.id)
    if sender and message.type in _TALK and message.content:
        async with _telling_mistakes(message):
            await sender.in_turn(_say, message)
    if not message.author.bot:
        await run_in_threadpool(tie.records.mark_heard, message.id)


def _say(sender: Sender, message: discord.Message) -> None:
    if posts.COMMAND.match(message.content):
        raise InputError(
            "It looks like a command, and everyone in the channel can read it. Choose the command "
            "from Discord’s list."
        )
    _send(sender, {"do": chat.say.name, "text": message.clean_content}, f"discord/{message.id}")


def _correct(sender: Sender, message: discord.Message) -> None:
    post = sender.table.event_id(sender.member.seat, f"discord/{message.id}")
    if post in sender.table.log:
        command = {"do": posts.correct.name, "event": post, "text": message.clean_content}
        _send(sender, command, f"discord/{message.id}/{message.edited_at}")
    elif sender.tie.records.message_of(sender.tie.channel.id, post) is not None:
        _say(sender, message)  # It was refused, and this may have mended it.


def _send(sender: Sender, command: dict[str, str], own_id: str) -> None:
    """The channel has these words already, so its courier is told to leave them out."""
    sender.tie.records.expect_heard(sender.tie.channel.id, sender.table.event_id(sender.member.seat, own_id))
    sender.do(command | {"id": own_id})


@asynccontextmanager
async def _telling_mistakes(message: discord.Message) -> AsyncIterator[None]:
    try:
        yield
    except InputError as error:
        with suppress(discord.HTTPException):
            await message.author.send(
                f"{message.jump_url} did not reach the table. {markup.escaped(str(error))}"
            )
