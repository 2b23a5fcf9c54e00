"""A table that is tied to a channel: its members, and a courier for each reader."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from starlette.concurrency import run_in_threadpool

from rulewright.discord.courier import Courier, Depot
from rulewright.discord.readers import ChannelReader, MemberReader, has_seat
from rulewright.discord.records import Channel, Member, Progress
from rulewright.errors import NotAllowed
from rulewright.kit import View
from rulewright.table import Table
from rulewright.table.events import Event
from rulewright.web import ticket

T = TypeVar("T")

SHUT_OUT = (
    "Your seat has been moved or revoked. To come back, open the table’s page with a link from the referee, "
    "and give /join the code from More, Seats, Play on Discord."
)


class Tie:
    """Use it on the event loop."""

    def __init__(self, table: Table, channel: Channel, depot: Depot, progress: Progress) -> None:
        self.table, self.channel, self.records = table, channel, depot.records
        self.members: dict[int, Member] = {}
        """It is replaced and never changed, since threads read it."""
        self.courier = Courier(depot, ChannelReader(table, channel.id, self._seated), progress)
        self.private: dict[int, Courier] = {}
        """Each member's courier."""
        self.hearing = asyncio.Lock()
        """Held while the channel's ordinary messages are read, which keeps them in order."""
        self._depot, self._loop = depot, asyncio.get_running_loop()
        table.follower = self._follow
        self.courier.wake()

    def _seated(self) -> list[Member]:
        return list(self.members.values())

    @property
    def couriers(self) -> list[Courier]:
        """The channel's, and then each member's."""
        return [self.courier, *self.private.values()]

    def _follow(self, event: Event) -> None:
        """It runs on the sender's thread, within their command, so it only passes the word on."""
        self._loop.call_soon_threadsafe(self._note, event, context=self._depot.context.copy())

    def _note(self, event: Event) -> None:
        for courier in self.couriers:
            courier.note(event)

    def admit(self, member: Member, progress: Progress) -> None:
        """Begin to tell a member what is for them alone."""
        self.members = {**self.members, member.id: member}
        reader = MemberReader(self.table, member, self.channel.id)
        self.private[member.id] = Courier(self._depot, reader, progress)
        self.private[member.id].wake()
        self.courier.wake()

    async def stop(self) -> None:
        """Stop all of the couriers."""
        self.table.follower = None
        for courier in self.couriers:
            await courier.stop()

    def sender(self, member: int) -> "Sender | None":
        """Return a member at their seat, if they have one."""
        found = self.members.get(member)
        return Sender(self, found) if found and has_seat(self.table, found) else None

    def seated(self, member: int) -> "Sender":
        """Return a member at their seat, or refuse."""
        if sender := self.sender(member):
            return sender
        raise NotAllowed(SHUT_OUT if member in self.members else "Take a seat first, with /join.")

    async def in_turn(self, asker: Hashable, function: Callable[..., T], *arguments: Any) -> T:
        """Call a function on a thread, once its turn has come in the table's own queue."""
        async with ticket.holding(self._depot.queue, asker):
            return await run_in_threadpool(function, *arguments)


class Sender(NamedTuple):
    """A member at their seat."""

    tie: Tie
    member: Member

    @property
    def table(self) -> Table:
        """Where they sit."""
        return self.tie.table

    def view(self) -> View:
        """Return what they may see. Call it on a thread."""
        if not has_seat(self.table, self.member):
            raise NotAllowed(SHUT_OUT)
        return self.table.view(self.member.seat)

    def do(self, command: dict[str, Any]) -> Event | None:
        """Carry out a command of theirs. Call it on a thread."""
        return self.table.do(self.view().seat.id, command)

    async def in_turn(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(sender, *arguments)`, called in this seat's turn."""
        return await self.tie.in_turn(self.member.seat, function, self, *arguments)
