"""Moves as buttons with their odds, a page at a time."""

from collections.abc import Iterable

from rulewright.discord import limits, markup
from rulewright.discord.addresses import Address, Deed, of_character, of_move
from rulewright.discord.letters import Button, Letter
from rulewright.kit import Character, Move, MoveKind, View
from rulewright.table import Table, requests
from rulewright.table.offers import offered
from rulewright.web.parts.buttons import button
from rulewright.web.parts.canvas import Canvas

_PAGE = limits.BUTTONS - 2
"""Moves. The other two buttons turn the page."""

Offer = tuple[Character | None, Move]
"""A move, and whose it is."""


def buttons(table: Table, view: View, offers: Iterable[Offer], base: Address) -> tuple[Button, ...]:
    """Return a button for each move. Discord refuses two with one address, so a repeat is left out."""
    found: dict[Address, Button] = {}
    for who, move in offers:
        drawn = button(Canvas(table, view, None), who, move)
        deed = Deed.MOVE if drawn.command else Deed.FORM
        address = base._replace(deed=deed, who=of_character(who), what=of_move(table, view, move))
        odds = f" · {drawn.chance} {drawn.caption}".rstrip() if drawn.chance else ""
        ending = limits.shortened(odds if drawn.command else "…", limits.BUTTON_LABEL // 2)
        label = limits.shortened(move.label, limits.BUTTON_LABEL - len(ending)) + ending
        found.setdefault(address, Button(label, str(address), move.kind is MoveKind.ANSWER))
    return tuple(found.values())


def list_button(label: str, who: Character | None, base: Address, page: int = 0) -> Button:
    """Return a button that shows a page of someone's moves."""
    return Button(label, str(base._replace(deed=Deed.LIST, who=of_character(who), what=str(page))))


def menu(table: Table, view: View, who: Character | None, base: Address, page: int = 0) -> Letter:
    """Return a page of a character's moves or, with no character, the seat's own."""
    offers = sorted(_offers(view, who), key=lambda offer: _rank(offer[1]))
    last = max(len(offers) - 1, 0) // _PAGE
    page = min(page, last)
    shown = buttons(table, view, offers[page * _PAGE : (page + 1) * _PAGE], base)
    back = [list_button("◀ Back", who, base, page - 1)] if page else []
    onward = [list_button("More ▶", who, base, page + 1)] if page < last else []
    lines = [standing(view, who) if who else markup.bold(view.seat.name)]
    if not offers:
        lines.append("There is no move to make just now.")
    if who is None:
        hint = "For a character’s moves, give /moves a name." if view.own else "Take a character with /claim."
        lines.append(markup.small(hint))
    return Letter("\n".join(lines), buttons=(*shown, *back, *onward))


def _offers(view: View, who: Character | None) -> list[Offer]:
    own: list[Offer] = [(None, move) for move in view.once(offered, None)]
    if who:
        return [(who, move) for move in view.once(offered, who)] + ([] if view.seat.referee else own)
    asking = dict.fromkeys(request.who for request in requests.pending(view))
    asked = [(each, move) for each in asking for move in view.once(offered, each)]
    return [offer for offer in asked if offer[1].action is requests.set_difficulty] + own


def _rank(move: Move) -> tuple[bool, bool]:
    """What the table waits for comes first, and what is rare comes last."""
    return move.kind is not MoveKind.ANSWER, move.rare


def standing(view: View, who: Character) -> str:
    """Return a line that says how a character stands, and where the game's clock does."""
    status = view.system.status_of(view, who)
    parts = filter(None, (status.words, *status.pools, status.intent, view.system.heading(view)))
    return " · ".join([markup.bold(who.name), *(markup.escaped(limits.shortened(it, 100)) for it in parts)])
