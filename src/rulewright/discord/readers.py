"""Those whom the bot tells a table's story: its channel, and each member in private."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import discord

from rulewright.discord import plan, prompts
from rulewright.discord.addresses import Address
from rulewright.discord.letters import Notice
from rulewright.discord.records import Member
from rulewright.kit import REFEREE_SEAT, View
from rulewright.table import Table
from rulewright.table.events import Event
from rulewright.table.table import EVERY_PLAYER

Destination = discord.PartialMessageable | discord.DMChannel


def has_seat(table: Table, member: Member) -> bool:
    """Return whether a member's seat is still theirs."""
    return table.seat_for_digest(member.key) == member.seat


def is_worth_a_message(shown: dict[str, Any], view: View) -> bool:
    """Return whether an event has more for someone than the channel tells them.

    Most rolls have some working that is the referee's alone. That stays on the page.
    """
    private = [line for line in shown["lines"] if line["private"]]
    if view.seat.referee and len(private) < len(shown["lines"]):
        return any(line["kind"] != "note" for line in private)
    return bool(private)


class Reader(ABC):
    """What one reader may be told, and where."""

    id: int
    """On Discord."""
    heading = ""
    """For the top of each message."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @property
    def present(self) -> bool:
        """Whether they may still be told anything."""
        return True

    @abstractmethod
    def view(self) -> View:
        """Return what they may see."""

    @abstractmethod
    def may_concern(self, event: Event) -> bool:
        """Return, at a glance, whether an event could have something for them."""

    def shown(self, event: Event, view: View) -> dict[str, Any] | None:
        """Return what they are told of an event, if anything."""
        return event.shown_to(view)

    @abstractmethod
    def notices(self, drawing: int) -> Iterator[Notice]:
        """Yield the notices that they should have now. `drawing` goes in the address of any button."""

    @abstractmethod
    async def destination(self, client: discord.Client) -> Destination:
        """Return where their messages go."""


class ChannelReader(Reader):
    """A channel, which is told only what every player may see."""

    def __init__(self, table: Table, channel: int, members: Callable[[], Iterable[Member]]) -> None:
        super().__init__(table)
        self.id, self._members = channel, members

    def view(self) -> View:
        return self.table.view(EVERY_PLAYER)

    def may_concern(self, event: Event) -> bool:
        return any(line.audience.public for line in event.lines)

    def notices(self, drawing: int) -> Iterator[Notice]:
        if picture := plan.notice(self.table):
            yield picture
        for member in self._members():
            if member.seat != REFEREE_SEAT and has_seat(self.table, member):
                base = Address(self.id, member.id, drawing)
                wanted = prompts.public_prompts(self.table, member.seat)
                yield from (each.notice(self.table, base) for each in wanted)

    async def destination(self, client: discord.Client) -> Destination:
        return client.get_partial_messageable(self.id)


class MemberReader(Reader):
    """A member, who is sent what they may see and the channel may not."""

    def __init__(self, table: Table, member: Member, channel: int) -> None:
        super().__init__(table)
        self.id, self.member, self._channel = member.id, member, channel
        self.heading = f"🔒 {table.charter.name}"

    @property
    def present(self) -> bool:
        return has_seat(self.table, self.member)

    def view(self) -> View:
        return self.table.view(self.member.seat)

    def may_concern(self, event: Event) -> bool:
        """What they did themselves they have seen, on the page or in the bot's answer."""
        seat, audiences = self.member.seat, (line.audience for line in event.lines)
        return event.seat != seat and any(each.admits(seat) and not each.public for each in audiences)

    def shown(self, event: Event, view: View) -> dict[str, Any] | None:
        shown = event.shown_to(view) if self.may_concern(event) else None
        return shown if shown and is_worth_a_message(shown, view) else None

    def notices(self, drawing: int) -> Iterator[Notice]:
        # The table waits for its referee all evening.
        if self.member.seat != REFEREE_SEAT:
            base = Address(self._channel, self.id, drawing)
            wanted = prompts.private_prompts(self.table, self.member.seat)
            yield from (each.notice(self.table, base) for each in wanted)

    async def destination(self, client: discord.Client) -> Destination:
        return await client.create_dm(discord.Object(self.id))
