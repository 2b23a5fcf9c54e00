"""/roll and /odds for someone who is at no table."""

from random import SystemRandom

from starlette.concurrency import run_in_threadpool

from rulewright.chance import RandomDice
from rulewright.discord import limits, markup
from rulewright.discord.letters import Letter, arguments
from rulewright.discord.replies import Interaction, answering, begun, result_in_time
from rulewright.table.chat_dice import read_dice, summarise
from rulewright.web import ticket, workers

_PART = limits.MESSAGE // 7
"""Characters for each of a roll's title, total and working. Escaping may double them."""


async def roll(interaction: Interaction, dice: str) -> None:
    """Roll in front of everyone. Only a roll that has worked can be answered in public."""
    task = await begun(_rolled(interaction, dice))
    if letter := result_in_time(task):
        await interaction.response.send_message(**arguments(letter, []))
        return
    async with answering(interaction) as reply:
        letter = await task
        await reply.say("The server was busy. Here is your roll.")
        await interaction.followup.send(**arguments(letter, []))


async def _rolled(interaction: Interaction, dice: str) -> Letter:
    async with ticket.holding(interaction.client.host.limits.queues.visitors, interaction.user.id):
        text = await run_in_threadpool(_roll, dice)
    if interaction.channel_id in interaction.client.ties.by_channel:
        text += "\n" + markup.small("This is not in the table’s log. Take a seat with /join.")
    return Letter(text)


def _roll(dice: str) -> str:
    expression = read_dice(dice)
    result = expression.explain(RandomDice(SystemRandom()))
    parts = expression.comment or expression, result.total, result
    title, total, working = (limits.shortened(str(each), _PART) for each in parts)
    return f"🎲 {markup.escaped(title)} · {markup.bold(f'= {total}')}\n{markup.small(working)}"


async def odds(interaction: Interaction, dice: str) -> None:
    """Tell the asker the odds, which are worked out in another process."""
    async with answering(interaction) as reply:
        shared = interaction.client.host.limits
        async with ticket.holding(shared.queues.visitors, interaction.user.id):
            expression = str(await run_in_threadpool(read_dice, dice))
            words, _ = await workers.remembered(shared.answers, summarise, expression)
        await reply.say(f"The odds of {expression}\n{words}")
