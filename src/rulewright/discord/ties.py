"""Tying channels to tables, and seating members."""

import asyncio
from contextvars import copy_context
from dataclasses import replace

import discord
from starlette.concurrency import run_in_threadpool

from rulewright.discord import markup, problems, records
from rulewright.discord.courier import Depot, Pauses
from rulewright.discord.letters import Letter
from rulewright.discord.readers import has_seat
from rulewright.discord.records import Channel, Member, Progress, Records
from rulewright.discord.tie import SHUT_OUT, Tie
from rulewright.errors import InputError, NotAllowed
from rulewright.kit import REFEREE_SEAT
from rulewright.table import Table
from rulewright.table.seating import JOIN_CODE, digest
from rulewright.web.host import Host

NOT_TIED = (
    "This channel is not tied to a table, so only /roll and /odds work here. Use the table’s own channel: "
    "what you type in a command is shown to no one else."
)


class Ties:
    """All of one bot's. Discord's ids tell the time, so `now` is that of the interaction in hand."""

    def __init__(self, client: discord.Client, host: Host, pauses: Pauses) -> None:
        self.by_channel: dict[int, Tie] = {}
        self._client, self._host, self._pauses, self._context = client, host, pauses, copy_context()
        self._changing = asyncio.Lock()

    def in_channel(self, channel: int | None) -> Tie:
        """Return a channel's tie, or refuse."""
        if tie := self.by_channel.get(channel or 0):
            return tie
        raise InputError(NOT_TIED)

    def of_table(self, table: Table) -> Tie | None:
        """Return a table's tie, if it has one."""
        return next((tie for tie in self.by_channel.values() if tie.table is table), None)

    async def load(self) -> None:
        """Take up each stored tie where it left off."""
        venue = self._host.venue
        for table_id, channel in await run_in_threadpool(records.tied_tables, venue.store.database):
            try:
                await self._start(await run_in_threadpool(venue.table, table_id), channel)
            except InputError as error:
                problems.log.warning("The table of #%s cannot be opened. %s", channel.name, error)

    async def stop(self) -> None:
        """Stop every courier."""
        for tie in list(self.by_channel.values()):
            await tie.stop()

    async def tie(self, table: Table, channel: Channel, referee: int, now: int) -> Tie:
        """Tie a channel to a table, in place of any other, and give a member the referee's seat."""
        async with self._changing:
            tie = self.by_channel.get(channel.id)
            if tie and tie.table is not table:
                raise InputError(f"This channel is tied to {tie.table.charter.name}. Type /untie first.")
            if tie is None:
                tie = await self._tie_afresh(table, channel, now)
            await self._seat(tie, referee, await tie.in_turn(referee, table.link, REFEREE_SEAT), now)
            return tie

    async def untie(self, table: Table) -> None:
        """Stop telling a table's story on Discord."""
        async with self._changing:
            await self._drop(table)
            await run_in_threadpool(self._records(table).untie)

    async def join(self, tie: Tie, member: int, name: str, now: int) -> None:
        """Give a member a new seat, unless they have one."""
        async with self._changing:
            if tie.sender(member):
                return
            if member in tie.members:
                raise NotAllowed(SHUT_OUT)
            await self._seat(tie, member, await tie.in_turn(member, _join, tie.table, name), now)

    async def share(self, tie: Tie, member: int, seat: str, now: int) -> None:
        """Give a member a seat that is in use on the page."""
        async with self._changing:
            await self._seat(tie, member, await tie.in_turn(member, tie.table.link, seat), now)

    def _records(self, table: Table) -> Records:
        return Records(self._host.venue.store.database, table.charter.id)

    async def _start(self, table: Table, channel: Channel) -> Tie:
        rows = self._records(table)
        first, members = await run_in_threadpool(_stored, rows, channel)
        queue = self._host.limits.queues.of_table(table.charter.id)
        depot = Depot(self._client, rows, queue, self._pauses, self._context)
        tie = self.by_channel[channel.id] = Tie(table, channel, depot, first)
        for member, progress in members:
            tie.admit(member, progress)
        return tie

    async def _drop(self, table: Table) -> None:
        if tie := self.of_table(table):
            del self.by_channel[tie.channel.id]
            await tie.stop()

    async def _tie_afresh(self, table: Table, channel: Channel, now: int) -> Tie:
        await self._drop(table)
        await run_in_threadpool(_store_tie, self._records(table), table, channel, now)
        return await self._start(table, channel)

    async def _seat(self, tie: Tie, member_id: int, token: str, now: int) -> None:
        table = tie.table
        member = Member(member_id, table.seat_for(token) or "", digest(token))
        progress = Progress(table.log.latest, now, (_greeting(table),))
        if earlier := tie.private.get(member_id):
            await earlier.stop()
            if tie.members[member_id].seat == member.seat:
                progress = earlier.progress
        await run_in_threadpool(tie.records.seat, member, progress)
        tie.admit(member, progress)


def _join(table: Table, name: str) -> str:
    """Whoever can use the channel has been let in by the referee, so they need no join link."""
    return table.join(table.view(REFEREE_SEAT).state.get(JOIN_CODE), name)


def _stored(rows: Records, channel: Channel) -> tuple[Progress, list[tuple[Member, Progress]]]:
    first = rows.progress(channel.id)
    assert first
    return first, [(member, progress) for member in rows.members() if (progress := rows.progress(member.id))]


def _store_tie(rows: Records, table: Table, channel: Channel, now: int) -> None:
    """Start the channel from the present. Anyone who was shut out of an earlier one may join again."""
    start = Progress(table.log.latest, now)
    for member in rows.members():
        if not has_seat(table, member):
            rows.forget(member.id)
        elif rows.progress(member.id) is None:
            rows.seat(member, start)
    rows.tie(channel, replace(start, letters=(_announcement(table),)))


def _announcement(table: Table) -> Letter:
    return Letter(
        f"This channel now plays {markup.bold(table.charter.name)}, a game of "
        f"{markup.escaped(table.system.name)}.\nTake a seat with /join and a character with /claim. "
        "Then /say speaks, /moves shows what you can do, and /help lists the rest."
    )


def _greeting(table: Table) -> Letter:
    """It finds out at once whether a member takes direct messages."""
    return Letter(f"Whatever is for you alone at {markup.bold(table.charter.name)} will come here.")
