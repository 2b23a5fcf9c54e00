"""A tap on a button, and the form that it may open."""

from typing import Any, NamedTuple

import discord

from rulewright.discord import limits, markup, menus
from rulewright.discord.addresses import Address, Deed, of_character, of_move
from rulewright.discord.letters import Button, Letter
from rulewright.discord.replies import (
    Interaction,
    Reply,
    answering,
    begun,
    carry_out,
    result_in_time,
    typed_in,
)
from rulewright.discord.tie import Sender
from rulewright.errors import InputError, NotAllowed
from rulewright.kit import Character, Move, View
from rulewright.table.offers import offered
from rulewright.web.parts.buttons import as_request, chips
from rulewright.web.parts.canvas import Canvas
from rulewright.web.parts.moves import open_fields

_GONE = "That move is no longer on offer. Type /moves for those that are."


class Field(NamedTuple):
    """Something that a move still needs."""

    name: str
    label: str
    hint: str


class Form(NamedTuple):
    """What to ask before a move can be made."""

    title: str
    question: str
    fields: list[Field]


async def answer(interaction: Interaction, address: Address) -> None:
    """Answer a tap on a button, or a form that is sent."""
    if address.deed is Deed.FORM and interaction.type is discord.InteractionType.component:
        await _open_form(interaction, address)
        return
    async with answering(interaction) as reply:
        sender = _sender(reply, address)
        try:
            await _act(reply, sender, address)
        except InputError:
            await _redraw_menu(reply, sender, address)
            raise


def _sender(reply: Reply, address: Address) -> Sender:
    if reply.interaction.user.id != address.member:
        raise NotAllowed("That button is for someone else. Type /moves for your own.")
    return reply.sender(address.channel)


async def _act(reply: Reply, sender: Sender, address: Address) -> None:
    interaction = reply.interaction
    if address.deed is Deed.LIST:
        await reply.show(await sender.in_turn(_menu, address, interaction.id, int(address.what)))
        return
    outcome = await sender.in_turn(_make, address, typed_in(interaction))
    if isinstance(outcome, Letter):
        await reply.show(outcome)
        return
    if interaction.message:
        for courier in (sender.tie.courier, sender.tie.private[address.member]):
            courier.redraw(interaction.message.id)
    await _redraw_menu(reply, sender, address)
    for letter in outcome:
        await reply.send(letter)


async def _redraw_menu(reply: Reply, sender: Sender, address: Address) -> None:
    if reply.is_on_a_menu:
        await reply.show(await sender.in_turn(_menu, address, reply.interaction.id, 0))


def _menu(sender: Sender, address: Address, drawing: int, page: int) -> Letter:
    view = sender.view()
    return menus.menu(sender.table, view, _character(view, address), address._replace(drawing=drawing), page)


def _character(view: View, address: Address) -> Character | None:
    return next((who for who in view.own if of_character(who) == address.who), None)


def _find(sender: Sender, address: Address) -> tuple[Canvas, Character | None, Move]:
    """Return the move that a button names, if the sender is still offered it."""
    view = sender.view()
    who = _character(view, address)
    for move in view.once(offered, who) if who or not address.who else ():
        if of_move(sender.table, view, move) == address.what:
            return Canvas(sender.table, view, None), who, move
    raise InputError(_GONE)


def _make(sender: Sender, address: Address, typed: dict[str, str]) -> Letter | list[Letter]:
    """Make a move and return what its sender alone is told, or else return the question to ask first."""
    if sender.table.event_id(sender.member.seat, address.command_id) in sender.table.log:
        raise InputError("That has been done already. To do it again, use /moves.")
    canvas, who, move = _find(sender, address)
    if move.confirm and address.deed is Deed.MOVE:
        yes = Button("Yes", str(address._replace(deed=Deed.CONFIRM)), urgent=True)
        question = markup.escaped(limits.shortened(move.confirm, limits.MESSAGE // 2))
        return Letter(question, buttons=(yes, menus.list_button("No", who, address)))
    needed = {name: text for name, text in typed.items() if name in move.needs}
    command = as_request(canvas, move) or move.command(canvas.view) | needed
    return carry_out(sender, command | {"id": address.command_id})


async def _open_form(interaction: Interaction, address: Address) -> None:
    """A form must be the first answer, so this cannot acknowledge the tap and then take its time."""

    async def prepared() -> Form:
        return await _sender(Reply(interaction), address).in_turn(_form, address)

    task = await begun(prepared())
    if form := result_in_time(task):
        await interaction.response.send_modal(_modal(form, address))
        return
    async with answering(interaction) as reply:
        await task
        await reply.say("The table was too busy to open that form in time. Tap it again.")


def _form(sender: Sender, address: Address) -> Form:
    canvas, who, move = _find(sender, address)
    fields = [
        Field(each.name, each.input.label, ", ".join(chips(canvas, each, who).values()) or each.input.accepts)
        for each in open_fields(canvas, move)
        if each.name in move.needs
    ]
    if not 0 < len(fields) + bool(move.confirm) <= limits.FORM_FIELDS:
        raise InputError("That move needs more than Discord’s forms can hold. Make it on the table’s page.")
    return Form(move.label, move.confirm, fields)


def _modal(form: Form, address: Address) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=limits.shortened(form.title, limits.FORM_LABEL), custom_id=str(address))
    if form.question:
        modal.add_item(discord.ui.TextDisplay(markup.escaped(form.question)))
    for field in form.fields:
        hint = limits.shortened(field.hint, limits.PLACEHOLDER)
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id=field.name, placeholder=hint)
        modal.add_item(discord.ui.Label(text=limits.shortened(field.label, limits.FORM_LABEL), component=box))
    modal.stop()  # Its address has all that is needed, so discord.py need keep nothing.
    return modal
