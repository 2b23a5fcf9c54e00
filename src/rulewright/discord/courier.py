"""Delivering one reader's letters, in order and once each, whatever becomes of the network or the server.

A letter is stored before it is sent. One that may have arrived is looked for before it is sent again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from typing import NamedTuple

import discord
from starlette.concurrency import run_in_threadpool

from rulewright.discord import collecting, markup, plan, problems
from rulewright.discord.letters import Letter, arguments, files_of
from rulewright.discord.readers import Destination, MemberReader, Reader
from rulewright.discord.records import Progress, Records
from rulewright.table.events import Event
from rulewright.web.queues import Queue

_COLLECTING = object()
"""The member of a table's queue that does its couriers' work, beside its seats."""
_MOST_DOUBLINGS = 6
_REFUSED = markup.small("Discord refused a message here. It can be read on the table’s page.")
_BAD_MESSAGE = (400, 413)
_THREAD_CLOSED = (50083, 160005)
"""Discord's codes for a thread that is archived or locked, which is no fault of the message."""

Send = Callable[[Letter], Awaitable[int]]
"""Sends a letter, and returns its message's id."""


class Pauses(NamedTuple):
    """Seconds that a courier waits."""

    between_rounds: float = 0.3
    """What happens meanwhile shares a message, so that a busy table sends few."""
    after_failure: float = 5
    """It doubles with each failure in a row, to 64 times as long."""


class Depot(NamedTuple):
    """What the couriers of one table share."""

    client: discord.Client
    records: Records
    queue: Queue
    pauses: Pauses
    context: Context
    """The bot's own, so that a courier inherits nothing from the request that woke it."""


class Courier:
    """It has a task only while there is something to do. Use it on the event loop."""

    def __init__(self, depot: Depot, reader: Reader, progress: Progress) -> None:
        self.reader, self.progress = reader, progress
        self.problem = ""
        """Why its letters wait, if they do."""
        self._depot = depot
        self._task: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._in_round = asyncio.Lock()
        self._due = self._stopped = False
        self._unread = True
        """Whether the log may have something for the reader."""
        self._unsure = bool(progress.letters)
        """Whether the first letter may have arrived already."""
        self._failures = 0
        self._tapped: set[int] = set()

    def note(self, event: Event) -> None:
        """Take note of a command."""
        concerned = self.reader.may_concern(event)
        self._unread |= concerned
        if concerned or event.changes:
            self.wake()

    def redraw(self, message: int) -> None:
        """Replace a prompt whose button has been used, even if it is to offer the same again."""
        self._tapped.add(message)
        self.wake()

    def wake(self) -> None:
        """Make a round soon, unless it is waiting after a failure."""
        self._due = True
        if not (self._stopped or self._retry) and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run(), context=self._depot.context.copy())

    def hurry(self) -> None:
        """Make a round soon, even if it is waiting after a failure."""
        self._cancel_retry()
        self.wake()

    async def stop(self) -> None:
        """Stop for good. What waits is in the store."""
        self._stopped = True
        self._cancel_retry()
        if self._task:
            self._task.cancel()
        async with self._in_round:
            pass

    async def try_now(self) -> None:
        """Make a round at once, and note what stands in its way."""
        self._due = False
        try:
            await self._round(self._send)
        except Exception as error:  # Whatever it is, the letters must wait and be tried again.
            self._note_failure(error)
            self._retry_later()
            return
        self.problem, self._failures = "", 0
        self._cancel_retry()
        if self._due:
            self.wake()

    async def hand_over(self, send: Send) -> None:
        """Deliver all that waits in another way."""
        while await self._round(send):
            pass

    async def _run(self) -> None:
        while self._due and not self._retry:
            await self.try_now()
            await asyncio.sleep(self._depot.pauses.between_rounds)

    def _retry_later(self) -> None:
        self._cancel_retry()
        pause = self._depot.pauses.after_failure * 2 ** min(self._failures - 1, _MOST_DOUBLINGS)
        self._retry = asyncio.get_running_loop().call_later(pause, self.hurry)

    def _cancel_retry(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None

    @property
    def _may_send(self) -> bool:
        return self.reader.present and not self._stopped

    def _note_failure(self, error: Exception) -> None:
        direct = isinstance(self.reader, MemberReader)
        problem = problems.in_words(error, direct=direct)
        # That a member has secrets waiting is a secret too.
        if problem != self.problem and (problem == problems.FAULT or not direct):
            fault = error if problem == problems.FAULT else None
            problems.log.warning("%s: %s", self.reader.table.charter.name, problem, exc_info=fault)
        self.problem = problem
        self._failures += 1

    async def _round(self, send: Send) -> bool:
        """Deliver what waits, and then what is new. Return whether there may be more."""
        async with self._in_round:
            await self._deliver(send)
            if not self._may_send:
                return False
            more = await self._collect()
            self._due |= more
            await self._deliver(send)
            return more

    async def _collect(self) -> bool:
        unread, tapped = self._unread, frozenset(self._tapped)
        self._unread = False
        try:
            async with self._depot.queue.turn(_COLLECTING):
                self.progress, more = await run_in_threadpool(self._collected, unread, tapped)
        except BaseException:
            self._unread |= unread
            raise
        self._unread |= more
        if not more:
            self._tapped -= tapped
        return more

    def _collected(self, unread: bool, tapped: frozenset[int]) -> tuple[Progress, bool]:
        progress, records, more = self.progress, self._depot.records, False
        if unread:
            progress, more = collecting.with_story(progress, self.reader, records)
        if not more:
            progress = collecting.with_notices(progress, self.reader, tapped)
        if progress != self.progress:
            records.save(self.reader.id, progress)
        return progress, more

    async def _deliver(self, send: Send) -> None:
        while self.progress.letters and self._may_send:
            letter = self.progress.letters[0]
            await self._save(_after_sending(self.progress, await send(letter)), letter)
        while self.progress.outdated and not self._stopped:
            destination = await self.reader.destination(self._depot.client)
            # A stale button is harmless, so one that cannot be deleted holds nothing up.
            with suppress(discord.NotFound, discord.Forbidden):
                await destination.get_partial_message(self.progress.outdated[0]).delete()
            await self._save(replace(self.progress, outdated=self.progress.outdated[1:]))

    async def _save(self, progress: Progress, sent: Letter | None = None) -> None:
        # In memory first: if the disk fails, what has been sent is still not sent again.
        self.progress = progress
        post = sent.post if sent and not sent.corrects else ""
        await run_in_threadpool(self._depot.records.save, self.reader.id, progress, post)

    async def _send(self, letter: Letter) -> int:
        destination = await self.reader.destination(self._depot.client)
        unsure, self._unsure = self._unsure, True
        try:
            message = await self._send_once(destination, letter, unsure=unsure)
        except discord.HTTPException as error:
            if error.status not in _BAD_MESSAGE or error.code in _THREAD_CLOSED:
                raise
            # As when a server's filter blocks a word. It would never be taken, and all would wait behind it.
            message = await self._send_once(destination, Letter(_REFUSED, nonce=letter.nonce), unsure=unsure)
        self._unsure = False
        return message

    async def _send_once(self, destination: Destination, letter: Letter, *, unsure: bool) -> int:
        if letter.corrects and await self._correct(destination, letter):
            return self.progress.last_message
        if unsure and (found := await self._find(destination, letter)):
            return found
        files = await self._files(letter)
        message: discord.Message = await destination.send(**arguments(letter, files), nonce=letter.nonce)
        return message.id

    async def _files(self, letter: Letter) -> list[discord.File]:
        if letter.plan:
            return await plan.files(self.reader.table, self._depot.queue)
        return await run_in_threadpool(files_of, self.reader.table, letter) if letter.pictures else []

    async def _correct(self, destination: Destination, letter: Letter) -> bool:
        """Edit the message that holds a post, and return whether there was one."""
        if message := await run_in_threadpool(self._depot.records.message_of, self.reader.id, letter.post):
            with suppress(discord.NotFound):
                await destination.get_partial_message(message).edit(content=letter.text)
                return True
        return False

    async def _find(self, destination: Destination, letter: Letter) -> int | None:
        """Return the id of a message with a letter's words, if the bot has sent one since its last."""
        since = discord.Object(self.progress.last_message)
        async for message in destination.history(limit=None, after=since):
            if message.author == self._depot.client.user and message.content == letter.text:
                return message.id
        return None


def _after_sending(progress: Progress, message: int) -> Progress:
    sent, *rest = progress.letters
    notices = dict(progress.notices)
    if sent.notice:
        notices[sent.notice] = notices[sent.notice]._replace(message=message)
    return replace(progress, last_message=message, letters=tuple(rest), notices=notices)
