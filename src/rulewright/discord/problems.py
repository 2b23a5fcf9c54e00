"""What can stand between the bot and Discord, in words that say what to do."""

import logging

import aiohttp
import discord

from rulewright.discord.bot_token import HOW_TO_GET_ONE
from rulewright.errors import InputError
from rulewright.kit import listed

log = logging.getLogger("rulewright.discord")

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
"""Permissions, by discord.py's name and the name in Discord's settings."""
_IN_A_THREAD = {"send_messages_in_threads": "Send Messages in Threads"}
INVITED_WITH = discord.Permissions(**dict.fromkeys(NEEDED | _IN_A_THREAD, True))

WRONG_TOKEN = f"Discord refused the bot’s token. {HOW_TO_GET_ONE}"
UNREACHABLE = "Discord cannot be reached just now. The table plays on, and the bot will catch up."
CLOSED_TO_MESSAGES = (
    "The bot cannot send you direct messages, so what is for you alone is waiting. Type /inbox to read it, "
    "or turn on Direct Messages in the server’s Privacy Settings."
)
FAULT = "The bot has a fault, which is printed where the server runs."
OUTAGES = (
    OSError,
    aiohttp.ClientError,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
)

_WHERE = "Allow that under Edit Channel, Permissions."


def lacking(interaction: discord.Interaction) -> str:
    """Return what permissions the bot lacks in an interaction's channel, or nothing."""
    needed = NEEDED
    if isinstance(interaction.channel, discord.Thread):
        needed = {name: words for name, words in NEEDED.items() if name != "send_messages"} | _IN_A_THREAD
    missing = [words for name, words in needed.items() if not getattr(interaction.app_permissions, name)]
    return f"The bot lacks {listed(missing)} in this channel. {_WHERE}" if missing else ""


def in_words(error: Exception, *, direct: bool = False) -> str:
    """Return why messages cannot be sent, to a channel or `direct` to a member."""
    if isinstance(error, discord.HTTPException) and error.status == 401:
        return WRONG_TOKEN
    if isinstance(error, discord.Forbidden | discord.NotFound) and direct:
        return CLOSED_TO_MESSAGES
    if isinstance(error, discord.Forbidden):
        return f"The bot may not post in the channel. It needs {listed(NEEDED.values())}. {_WHERE}"
    if isinstance(error, discord.NotFound):
        return "The channel is gone. Tie another, with a new code from the table’s page."
    if isinstance(error, InputError):
        return str(error)
    return UNREACHABLE if isinstance(error, OUTAGES) else FAULT
