"""The slash commands that the page has no need of: tying, sitting down, and seeing what one can do."""

from io import BytesIO
from typing import Any

import discord
from discord import app_commands

from rulewright.discord import completion, limits, menus, problems
from rulewright.discord.addresses import Address
from rulewright.discord.chat_commands import SlashCommand, Words, send_line
from rulewright.discord.completion import completing, matching
from rulewright.discord.letters import Letter
from rulewright.discord.records import Channel
from rulewright.discord.replies import Interaction, Reply, answering, sender_of, typed_in
from rulewright.discord.tie import Sender
from rulewright.errors import InputError, NotAllowed
from rulewright.kit import REFEREE_SEAT, Character, Text, View, Who, fold
from rulewright.table import chat, posts

POST_FORM = "post"
"""The `custom_id` of the form for a post of several lines."""

Short = app_commands.Range[str, 1, 100]

_READY_MADE = "Ready-made: "
_OWN = Who("Who", own=True)
_complete_own = app_commands.autocomplete(who=completing(completion.own_characters))


@app_commands.command(description="Tie this channel to a table, as its referee")
@app_commands.describe(code="From the table’s page: More, Seats, Play on Discord")
@app_commands.guild_only()
async def tie(interaction: Interaction, code: Short) -> None:
    bot, member = interaction.client, interaction.user.id
    async with answering(interaction) as reply:
        found = bot.codes.read(code, member)
        if found.seat != REFEREE_SEAT:
            raise NotAllowed("That code is for a player’s seat. Give it to /join.")
        if lacking := problems.lacking(interaction):
            raise InputError(f"{lacking} Then type /tie again, with the same code.")
        channel = Channel(interaction.channel_id or 0, getattr(interaction.channel, "name", "") or "channel")
        reply.tie = await bot.ties.tie(found.table, channel, member, interaction.id)
        bot.codes.spend(code)
        await _welcome(reply, "This channel is tied, and you have the referee’s seat in it.")


@app_commands.command(description="Untie this channel from its table")
@app_commands.guild_only()
async def untie(interaction: Interaction) -> None:
    ties, sender = interaction.client.ties, sender_of(interaction)
    async with answering(interaction) as reply:
        table = ties.in_channel(interaction.channel_id).table
        if not (interaction.permissions.manage_channels or (sender and sender.member.seat == REFEREE_SEAT)):
            raise NotAllowed("Only the referee, or someone who may manage this channel, can untie it.")
        await ties.untie(table)
        await reply.say("This channel is untied. The table and its seats are as they were.")


@app_commands.command(description="Take a seat at this channel’s table")
@app_commands.describe(
    name="What to call you, if not by your name here",
    code="To share a seat that you have on the page: from More, Seats, Play on Discord",
)
@app_commands.guild_only()
async def join(interaction: Interaction, name: Short = "", code: Short = "") -> None:
    bot, member = interaction.client, interaction.user
    async with answering(interaction) as reply:
        tied = reply.tied()
        if code:
            found = bot.codes.read(code, member.id)
            if found.table is not tied.table:
                raise InputError("That code is for another table. Use it in that table’s channel.")
            await bot.ties.share(tied, member.id, found.seat, interaction.id)
            bot.codes.spend(code)
        else:
            await bot.ties.join(tied, member.id, name or member.display_name, interaction.id)
        await _welcome(reply, await reply.sender().in_turn(_next_step))


def _next_step(sender: Sender) -> str:
    view = sender.view()
    step = "Type /moves to see what you can do." if view.own else "Take a character with /claim."
    return f"You sit at {sender.table.charter.name} as {view.seat.name}. {step}"


async def _welcome(reply: Reply, text: str) -> None:
    """Greet a member, and find out now whether they take direct messages."""
    await reply.say(text)
    await reply.sender().tie.private[reply.interaction.user.id].try_now()


def _to_claim(sender: Sender, typed: str) -> list[str]:
    view = sender.view()
    free = [who.name for who in view.party if who.id not in view.claims]
    taken = {fold(who.name) for who in view.characters}
    fields = sender.table.actions["add"].parameters
    menu = fields["example"].input if "example" in fields else None
    examples = menu.suggestions(view) if isinstance(menu, Text) and menu.suggestions else []
    return matching([*free, *(_READY_MADE + each for each in examples if fold(each) not in taken)], typed)


@app_commands.command(description="Play one of the party’s characters, or a ready-made one")
@app_commands.describe(who="The character")
@app_commands.autocomplete(who=completing(_to_claim))
async def claim(interaction: Interaction, who: Short) -> None:
    async with answering(interaction) as reply:
        if who.startswith(_READY_MADE):
            await reply.do(reply.sender(), "add", example=who.removeprefix(_READY_MADE))
        else:
            await reply.do(reply.sender(), "claim", who=who)


def _chosen(view: View, name: str) -> Character | None:
    """Return the character that is named or, with no name, a player's first."""
    if name:
        return _OWN.read(name, view)
    return view.own[0] if view.own and not view.seat.referee else None


@app_commands.command(description="Show your moves as buttons, with their odds")
@app_commands.describe(who="Which character, if you play several")
@_complete_own
async def moves(interaction: Interaction, who: Short = "") -> None:
    async with answering(interaction) as reply:
        await reply.send(await reply.sender().in_turn(_menu, who, interaction.id))


def _menu(sender: Sender, name: str, drawing: int) -> Letter:
    view, base = sender.view(), Address(sender.tie.channel.id, sender.member.id, drawing)
    return menus.menu(sender.table, view, _chosen(view, name), base)


@app_commands.command(description="Show your character’s sheet, to you alone")
@app_commands.describe(who="Which character, if you play several")
@_complete_own
async def sheet(interaction: Interaction, who: Short = "") -> None:
    async with answering(interaction) as reply:
        standing, text = await reply.sender().in_turn(_sheet, who)
        inline = f"{standing}\n```toml\n{text}```"
        if len(inline) <= limits.MESSAGE and "`" not in text:
            await reply.send(Letter(inline))
        else:
            await reply.send(Letter(standing), [discord.File(BytesIO(text.encode()), "sheet.toml")])


def _sheet(sender: Sender, name: str) -> tuple[str, str]:
    view = sender.view()
    who = _chosen(view, name)
    if who is None:
        raise InputError("Say whose sheet." if view.own else "Take a character first, with /claim.")
    subject = view.subject(who)
    if subject is None:
        raise InputError(f"{who.name} has no sheet. One can be made on the table’s page.")
    return menus.standing(view, who), view.system.sheets.write(subject.sheet)


@app_commands.command(description="Read what could not be sent to you as a direct message")
async def inbox(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await reply.sender().tie.private[interaction.user.id].hand_over(reply.send)
        if not reply.has_spoken:
            await reply.say("Nothing is waiting for you.")


@app_commands.command(description="Speak at the table, or send any chat command")
@app_commands.describe(text="What you say. Dice in brackets are rolled, as in [[2d6]]")
async def say(interaction: Interaction, text: Words) -> None:
    await send_line(interaction, text)


@app_commands.command(description="Write a post of several lines")
async def post(interaction: Interaction) -> None:
    if not sender_of(interaction):
        async with answering(interaction) as reply:
            reply.sender()  # It says what is missing, before anything has been written.
        return
    form = discord.ui.Modal(title="Write a post", custom_id=POST_FORM)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph, max_length=posts.TEXT.longest
    )
    form.add_item(discord.ui.Label(text="Your post", component=box))
    form.stop()
    await interaction.response.send_modal(form)


async def send_post(interaction: Interaction) -> None:
    """Send the table what was written in the form. If it is refused, its author gets the text back."""
    text = typed_in(interaction)["text"]
    async with answering(interaction) as reply:
        try:
            await reply.do(reply.sender(), chat.say.name, text=text)
        except InputError as error:
            await reply.say(f"{error} Here is what you wrote:\n{text}")


COMMANDS: tuple[SlashCommand, ...] = (tie, untie, join, claim, moves, sheet, say, post, inbox)
