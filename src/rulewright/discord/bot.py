"""The client: what Discord tells it, and who answers."""

import asyncio
import sys
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from rulewright.discord import chat_commands, hearing, limits, own_commands, problems, taps
from rulewright.discord.addresses import Address
from rulewright.discord.codes import Codes
from rulewright.discord.courier import Pauses
from rulewright.discord.replies import Interaction
from rulewright.discord.ties import Ties
from rulewright.web.host import Host


class Bot(discord.Client):
    """It reads ordinary messages only if it `hears`, which needs the privileged Message Content intent."""

    ties: Ties
    own_commands = own_commands.COMMANDS

    def __init__(self, host: Host, codes: Codes, pauses: Pauses, *, hears: bool) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=hears, message_content=hears),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.host, self.codes, self._pauses, self._hears = host, codes, pauses, hears
        self.is_set_up = False
        self.tree = _Tree(self)
        for command in (*self.own_commands, *chat_commands.commands()):
            if not self.tree.get_command(command.name) and len(self.tree.get_commands()) < limits.COMMANDS:
                self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self.ties = Ties(self, self.host, self._pauses)
        self.is_set_up = True
        await self.ties.load()

    async def close(self) -> None:
        if self.is_set_up:
            self.is_set_up = False
            await self.ties.stop()
        await super().close()

    async def on_connect(self) -> None:
        """Catch up in both directions."""
        await self.on_resumed()
        if self._hears:
            ties = self.ties.by_channel.values()
            await asyncio.gather(*(hearing.catch_up(self, tie) for tie in ties))

    async def on_resumed(self) -> None:
        """Send what waits. Discord itself repeats what the bot missed."""
        for tie in self.ties.by_channel.values():
            for courier in tie.couriers:
                courier.hurry()

    async def on_interaction(self, interaction: Interaction) -> None:
        """Answer a button or a form. The tree answers commands."""
        data: Mapping[str, Any] = interaction.data or {}
        custom_id = data.get("custom_id", "")
        if custom_id == own_commands.POST_FORM:
            await own_commands.send_post(interaction)
        elif address := Address.read(custom_id):
            await taps.answer(interaction, address)

    async def on_message(self, message: discord.Message) -> None:
        if tie := self.ties.by_channel.get(message.channel.id):
            await hearing.hear(tie, message)

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if tie := self.ties.by_channel.get(edit.channel_id):
            await hearing.hear_edit(tie, edit.message)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        _report(sys.exception())


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        _report(error.__cause__ or error)


def _report(error: BaseException | None) -> None:
    if isinstance(error, problems.OUTAGES):
        problems.log.warning("An answer did not reach Discord (%s).", type(error).__name__)
    else:
        problems.log.error("The Discord bot has a fault.", exc_info=error)
