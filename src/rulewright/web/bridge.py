"""All that the server knows of the Discord bot, which it runs only when asked to."""

from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol

from rulewright.table import Table


class WayToDiscord(NamedTuple):
    """What one seat is shown of the bot."""

    code: str
    """It opens that seat on Discord, once."""
    minutes: int
    """How long it lasts."""
    invitation: str = ""
    """The link that adds the bot to a server, once the bot is connected."""
    channel: str = ""
    """The name of the table's channel, if it has one."""
    problems: tuple[str, ...] = ()


class Bridge(Protocol):
    """Use it on the event loop."""

    def running(self) -> AbstractAsyncContextManager[None]:
        """Return a context in which the bot stays connected."""

    def way_in(self, table: Table, token: str) -> WayToDiscord:
        """Return a new code for the seat that a token opens, and how things stand."""

    async def untie(self, table: Table) -> None:
        """Stop telling a table's story on Discord."""
