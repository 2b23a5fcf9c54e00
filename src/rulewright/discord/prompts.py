"""What the table waits for a player to do.

A prompt goes to the channel if it follows from what every player may see. The rest go to the player alone.
"""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulewright.discord import markup
from rulewright.discord.addresses import Address, fingerprint, of_move
from rulewright.discord.letters import Letter, Notice
from rulewright.discord.menus import buttons, list_button
from rulewright.kit import Character, Move, MoveKind, View
from rulewright.kit.state import Change
from rulewright.table import Table
from rulewright.table.offers import offered
from rulewright.table.prompts import PROMPTS, waiting
from rulewright.table.table import EVERY_PLAYER

_CHARACTERS = 4
"""Of one player's. The others' moves are under /moves."""
_ANSWERS = 14

_public_views: WeakKeyDictionary[View, View] = WeakKeyDictionary()


class Wanted(NamedTuple):
    """The moves that are offered to one character, or to a seat itself."""

    view: View
    who: Character | None
    moves: list[Move]

    def notice(self, table: Table, base: Address) -> Notice:
        """Return it as a message."""
        player = self.view.seat.name
        name = f"{markup.bold(self.who.name)} ({markup.escaped(player)})" if self.who else markup.bold(player)
        offers = ((self.who, move) for move in self.moves)
        shown = (*buttons(table, self.view, offers, base), list_button("My moves", self.who, base))
        about = f"prompt/{self.who.id if self.who else ''}"
        moves = [(it.label, it.address.rpartition("/")[2]) for it in shown]
        letter = Letter(f"{name}, the table is waiting for you.", buttons=shown, notice=about)
        return Notice(fingerprint(name, base.channel, base.member, moves), letter)


def public_prompts(table: Table, seat: str) -> Iterator[Wanted]:
    """Yield the prompts of a player's that a channel may show."""
    view, public = _in_public(table, table.view(seat)), table.view(EVERY_PLAYER)
    for who in view.own[:_CHARACTERS]:
        answers = _answers(view.once(offered, who)) if who in view.party else []
        if answers or view.system.status_of(public, who).awaited:
            yield Wanted(view, who, answers)


def private_prompts(table: Table, seat: str) -> Iterator[Wanted]:
    """Yield the prompts of a player's that the channel does not show."""
    view = table.view(seat)
    public = {of_move(table, it.view, move) for it in public_prompts(table, seat) for move in it.moves}
    for who in (*view.own[:_CHARACTERS], None):
        answers = _answers(view.once(offered, who))
        if hidden := [move for move in answers if of_move(table, view, move) not in public]:
            yield Wanted(view, who, hidden)


def _answers(moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.kind is MoveKind.ANSWER][:_ANSWERS]


def _in_public(table: Table, own: View) -> View:
    """Return a view from a player's seat, with only the facts that every player may see.

    A roll that was asked for in front of everyone counts as one of those.
    """
    if own not in _public_views:
        keys = (each.key for each in waiting(own) if each.prompt.public)
        asked = (Change(PROMPTS.name, key, None, own.state.fact(PROMPTS.name, key)) for key in keys)
        _public_views[own] = View(table.system, table.view(EVERY_PLAYER).state.after(asked), own.seat)
    return _public_views[own]
