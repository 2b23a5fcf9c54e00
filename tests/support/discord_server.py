"""A table with a channel on SimCord's Discord, and its page. Nothing here opens a socket."""

import re
from contextlib import asynccontextmanager
from dataclasses import replace

import httpx
import simcord

from rulewright.discord.courier import Pauses
from rulewright.discord.service import Service
from rulewright.table import Store, Venue
from rulewright.testing import Evening
from rulewright.web.app import create_app
from rulewright.web.host import Host
from support.servers import HOST_KEY, bearer

TOKEN = "the.bots.token"
RETRY = 1000
"""Seconds. It is longer than SimCord waits, so a retry comes only when a test moves the clock."""


class Group:
    """The referee, as `gm` on Discord, and whoever else is added."""

    def __init__(self, evening, hears):
        self.evening, self.table, self.referee = evening, evening.table, evening.referee
        self._hears = hears

    def start_server(self, venue):
        host = Host(venue, HOST_KEY)
        self.service = Service(TOKEN, host, Pauses(between_rounds=0, after_failure=RETRY))
        transport = httpx.ASGITransport(create_app(replace(host, discord=self.service)))
        self.page = httpx.AsyncClient(transport=transport, base_url="http://table")
        return self.service.new_bot(hears=self._hears)

    def enter(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("play")
        self.gm = self.member("gm")

    async def restart(self, meanwhile=lambda: None):
        """Start a new server on the same file. Nothing is left of the old one but what it stored."""
        await self.env.settle()
        await self.env.bot.ties.stop()
        meanwhile()
        old = self.evening.venue.store
        old.close()
        venue = self.evening.venue = Venue(Store(old.path), self.evening.world)
        self.table = self.evening.table = self.referee.table = venue.table(self.table.charter.id)
        await self.env.restart_bot(self.start_server(venue))

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def dialog(self, sitter, **body):
        address = f"/tables/{sitter.table.charter.id}/discord"
        return await self.page.post(address, json=body, headers=bearer(sitter.token))

    async def code(self, sitter):
        return re.search(r'value="([\w-]{14})"', (await self.dialog(sitter)).text)[1]

    async def tie(self):
        return await self.type(self.gm, "tie", code=await self.code(self.referee))

    async def player(self, name, example=None):
        member = self.member(name)
        await self.type(member, "join")
        if example:
            await self.type(member, "claim", who=f"Ready-made: {example}")
        return member

    async def send(self, sitter, do, /, **fields):
        """Send a command from the page, and let the bot finish with it."""
        address = f"/api/tables/{self.table.charter.id}/commands"
        reply = await self.page.post(address, json={"do": do, **fields}, headers=bearer(sitter.token))
        assert reply.status_code == 200, reply.text
        await self.env.settle()

    async def type(self, member, command, text=None, /, **options):
        """Use a slash command in the channel, and return what its sender alone is told."""
        return told(await member.slash(self.channel, command, **options, **({"text": text} if text else {})))

    async def menu(self, member, **options):
        return (await member.slash(self.channel, "moves", **options)).response

    async def complete(self, member, command, typed, option="text"):
        return [each["value"] for each in await member.autocomplete(self.channel, command, option, typed)]

    @property
    def messages(self):
        """What the bot has shown everyone in the channel."""
        everything = self.channel.history()
        return [it for it in everything if it.author.bot and not it.flags.ephemeral]

    @property
    def said(self):
        return "\n".join(message.content for message in self.messages)

    @property
    def prompts(self):
        return [message for message in self.messages if message.components]

    def direct(self, member):
        """What the bot has sent a member, after its greeting."""
        return [it for it in member.user.dm_channel.history() if "will come here" not in it.content]

    def fail(self, channel, **how):
        """Have Discord refuse messages for a channel, until `mend`."""
        self.env.inject_error("POST", f"/channels/{channel.id}/messages", times=None, **how)

    def mend(self):
        self.env.backend.faults.clear()


@asynccontextmanager
async def playing(system, *, seed=0, path=None, tied=True, hears=False):
    """Give a group whose bot is connected."""
    group = Group(Evening(system, seed, path), hears)
    async with simcord.run(group.start_server(group.evening.venue), settle_timeout=60) as env:
        group.enter(env)
        if tied:
            await group.tie()
        yield group
        await env.bot.ties.stop()
    group.evening.venue.store.close()


def told(result):
    """Return the text of the answers to an interaction, each of which must be for its sender alone."""
    assert result.acknowledged
    # The response to a tap is the message that was tapped.
    answers = [it for it in (result.response, *result.followups) if it and not it.components]
    assert all(each.ephemeral for each in answers)
    return "\n".join(each.content for each in answers)


def buttons(message):
    """Return the `custom_id` of each of a message's buttons, by its label."""
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return {button["label"]: button["custom_id"] for row in rows for button in row["components"]}


def label_of(message, start):
    [label] = (each for each in buttons(message) if each.startswith(start))
    return label


async def tap(member, message, start):
    """Tap the one button whose label starts so."""
    return await member.click(message, label=label_of(message, start))
