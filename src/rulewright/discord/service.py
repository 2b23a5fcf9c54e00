"""Keeping the bot connected for as long as the server runs. Tables play on, whatever becomes of it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from rulewright.discord import codes, problems
from rulewright.discord.bot import Bot
from rulewright.discord.courier import Pauses
from rulewright.errors import InputError
from rulewright.table import Table
from rulewright.web.bridge import WayToDiscord
from rulewright.web.host import Host

_CONNECTING = "The bot is connecting to Discord. Open this again in a moment."
_LONGEST_PAUSE = 300
"""Seconds."""
_FAREWELL = 2
"""Seconds. A network that is down must not hold up the server's last backup."""
_AUTHENTICATION_FAILED = 4004


class Service:
    """The server's `Bridge` to Discord."""

    def __init__(self, token: str, host: Host, pauses: Pauses | None = None) -> None:
        self._token, self._host, self._pauses = token, host, pauses or Pauses()
        self._codes = codes.Codes(host.limits.guesses)
        self._bot: Bot | None = None
        self._problem = _CONNECTING
        """Why there is no bot, while there is none."""

    def new_bot(self, *, hears: bool) -> Bot:
        """Return a client that has yet to log in. It takes the place of any earlier one."""
        self._bot = Bot(self._host, self._codes, self._pauses, hears=hears)
        return self._bot

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Stay connected for the length of the block."""
        task = asyncio.create_task(self.stay_connected())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task], timeout=_FAREWELL)

    async def stay_connected(self) -> None:
        """Connect, and try again after any failure. Return only if Discord refuses the token."""
        pause = self._pauses.after_failure
        while True:
            try:
                await self._connect()
            except Exception as error:
                self._note(error)
            if self._problem == problems.WRONG_TOKEN:
                return  # Discord bans an address that keeps trying one.
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def _connect(self) -> None:
        async with self.new_bot(hears=await self._may_hear()) as bot:
            await bot.start(self._token)

    async def _may_hear(self) -> bool:
        """Return whether its owner has let the bot read messages. To ask for that without leave is fatal."""
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(self._token)
            flags = client.application_flags
        return flags.gateway_message_content or flags.gateway_message_content_limited

    def _note(self, error: Exception) -> None:
        closed_on = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
        is_refused = closed_on or isinstance(error, discord.LoginFailure)
        problem = problems.WRONG_TOKEN if is_refused else problems.in_words(error)
        if problem != self._problem:
            problems.log.warning("%s", problem, exc_info=error if problem == problems.FAULT else None)
        self._problem = problem

    def way_in(self, table: Table, token: str) -> WayToDiscord:
        """Return a new code for the seat that a token opens, and how things stand."""
        bot = self._bot
        if not (bot and bot.is_set_up and bot.application_id):
            return WayToDiscord("", codes.MINUTES, problems=(self._problem,))
        invitation = discord.utils.oauth_url(bot.application_id, permissions=problems.INVITED_WITH)
        way = WayToDiscord(self._codes.make(table, token), codes.MINUTES, invitation)
        tie = bot.ties.of_table(table)
        if tie is None:
            return way
        seat = table.seat_for(token)
        own = [tie.private[member.id] for member in tie.members.values() if member.seat == seat]
        found = dict.fromkeys(courier.problem for courier in (tie.courier, *own) if courier.problem)
        return way._replace(channel=tie.channel.name, problems=tuple(found))

    async def untie(self, table: Table) -> None:
        """Stop telling a table's story on Discord."""
        if not (self._bot and self._bot.is_set_up):
            raise InputError(self._problem)
        await self._bot.ties.untie(table)
