"""The revealed plan as a message. It is drawn when it is sent, from what every player may see by then."""

from io import BytesIO

import discord
from starlette.concurrency import run_in_threadpool

from rulewright.discord import limits, markup, problems
from rulewright.discord.addresses import fingerprint
from rulewright.discord.letters import Letter, Notice
from rulewright.table import Table
from rulewright.table.plan_pictures import plan_png, sketch_of
from rulewright.table.table import EVERY_PLAYER
from rulewright.web import ticket, workers
from rulewright.web.queues import Queue

_DRAWING = object()
"""The member of a table's queue that draws its plan."""


def notice(table: Table) -> Notice | None:
    """Return the plan's message, with who is where in words, unless none of it is revealed."""
    sketch = table.view(EVERY_PLAYER).once(sketch_of)
    if not (sketch and sketch.plan.areas):
        return None
    present: dict[str, list[str]] = {}
    for token in sketch.tokens:
        present.setdefault(token.area, []).append(token.name)
    places = " · ".join(f"{area}: {', '.join(names)}" for area, names in present.items())
    text = f"{markup.bold('The plan')}\n{markup.small(limits.shortened(places, limits.MESSAGE // 3))}"
    return Notice(fingerprint(repr(sketch)), Letter(text.strip(), notice="the plan", plan=True))


async def files(table: Table, queue: Queue) -> list[discord.File]:
    """Return the plan's picture, which is drawn in another process."""
    try:
        async with ticket.holding(queue, _DRAWING):
            job = await run_in_threadpool(plan_png, table, EVERY_PLAYER)
            return [discord.File(BytesIO(await workers.apart(job)), "plan.png")] if job else []
    except Exception:  # The story must not wait behind a picture.
        problems.log.exception("%s: The plan could not be drawn for Discord.", table.charter.name)
        return []
