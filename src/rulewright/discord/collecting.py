"""Turning what is new at a table into one reader's letters. It reads the disk, so call it on a thread."""

from collections.abc import Container
from dataclasses import replace

from rulewright.discord.readers import Reader
from rulewright.discord.records import HEARD, Progress, Records, Standing
from rulewright.discord.story import Story

BATCH = 10
"""Letters. A longer backlog waits in the log itself."""


def with_story(progress: Progress, reader: Reader, records: Records) -> tuple[Progress, bool]:
    """Return the progress with letters for the next events, and whether there may be more."""
    log, cursor = reader.table.log, progress.cursor
    with reader.table.paused():
        # Together, so that the view has the handouts and pictures of every event up to this one.
        latest, view = log.latest, reader.view()
    if cursor == latest:
        return progress, False
    story = Story(view, reader.heading)
    for event in log.at_hand(cursor) or log.read(cursor):
        cursor = event.id
        if shown := reader.shown(event, view):
            story.add(shown, heard=event.is_talk and records.message_of(reader.id, event.id) == HEARD)
        if cursor == latest or len(story.letters) >= BATCH:
            break
    return replace(progress, cursor=cursor, letters=(*progress.letters, *story.letters)), cursor != latest


def with_notices(progress: Progress, reader: Reader, tapped: Container[int]) -> Progress:
    """Return the progress with each notice replaced if it has changed, or its message was `tapped`."""
    # Where two members share a seat, its prompts are for the one who came last.
    wanted = {it.letter.notice: it for it in reader.notices(progress.last_message)}
    standing: dict[str, Standing] = {}
    letters = list(progress.letters)
    for about, (digest, letter) in wanted.items():
        earlier = progress.notices.get(about)
        if earlier and earlier.digest == digest and earlier.message not in tapped:
            standing[about] = earlier
        else:
            standing[about] = Standing(digest)
            letters.append(letter)
    gone = [it.message for about, it in progress.notices.items() if it != standing.get(about)]
    return replace(progress, letters=tuple(letters), notices=standing, outdated=(*progress.outdated, *gone))
