"""Gamebooks in the browser. A page's address holds every move, so the server keeps nothing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from rulewright.books.book import Book, Character
from rulewright.books.journey import Change, Journey, Move, read_moves, write_moves
from rulewright.books.reading import read_book
from rulewright.books.rolls import Rolled
from rulewright.books.runner import Runner
from rulewright.books.shelf import open_shipped, shipped
from rulewright.books.solving import Hint, percent
from rulewright.books.story import Story
from rulewright.books.wording import caption
from rulewright.chance.sources import choose_dice, read_faces
from rulewright.errors import InputError
from rulewright.notation import TABLE_BUDGET
from rulewright.web.access import host_of
from rulewright.web.rendering import page
from rulewright.web.workers import remembered

Library = Mapping[str, Callable[[], Book]]
"""How to open each book that a server offers, by the name in its address."""

_SHOWN_VISITS = 30


class Offer(NamedTuple):
    name: str
    book: Book

    @property
    def cover(self) -> str:
        return f"/books/{quote(self.name, safe='')}"

    def address(self, character: Character, *moves: Move) -> str:
        return f"{self.cover}/read?{urlencode({'as': character.name, 'moves': write_moves(moves)})}"


def offers() -> list[Offer]:
    """The books that ship, for the front page."""
    return [Offer(name, open_shipped(name)) for name in shipped()]


def _library(request: Request) -> Library:
    own: Library | None = getattr(request.app.state, "library", None)
    return own or {name: partial(open_shipped, name) for name in shipped()}


def _offer(request: Request) -> Offer:
    name, library = request.path_params["book"], _library(request)
    if name not in library:
        raise HTTPException(404, "There is no such book")
    return Offer(name, library[name]())


def shelf(request: Request) -> Response:
    return page(
        "books/shelf.html", books=[Offer(name, opener()) for name, opener in _library(request).items()]
    )


def cover(request: Request) -> Response:
    return page("books/cover.html", offer=_offer(request))


def _hint(story: Story, who: str, moves: Sequence[Move]) -> Hint:
    book = read_book(story, story.title)
    return Journey(Runner(book, book.character(who), TABLE_BUDGET), moves).hint()


async def read(request: Request) -> Response:
    offer, query = await run_in_threadpool(_offer, request), request.query_params
    character, moves = offer.book.character(query.get("as")), read_moves(query.get("moves", ""))
    hint, refusal, typed = None, "", query.get("dice")
    if "hint" in query and typed is None:
        answers = host_of(request).limits.answers
        try:
            hint = await remembered(answers, _hint, offer.book.story, character.name, moves)
        except InputError as error:
            refusal = str(error)
    return await run_in_threadpool(_page, offer, character, moves, typed, hint, refusal)


def _page(
    offer: Offer,
    character: Character,
    moves: Sequence[Move],
    typed: str | None,
    hint: Hint | None,
    refusal: str,
) -> Response:
    journey = Journey(Runner(offer.book, character, TABLE_BUDGET), moves)
    try:
        if typed is not None:
            rolled = journey.throw(choose_dice(read_faces(typed) or None))
            return RedirectResponse(offer.address(character, *rolled.moves) + "#news", 303)
    except InputError as error:
        refusal = str(error)
    return page(
        "books/read.html",
        400 if refusal else 200,
        offer=offer,
        journey=journey,
        first=max(journey.news[0], len(journey.visits) - _SHOWN_VISITS),
        moves=write_moves(journey.moves),
        address=partial(offer.address, character),
        hint=hint,
        refusal=refusal,
        typed=typed or "",
        caption=caption,
        percent=percent,
        is_roll=lambda event: isinstance(event, Rolled),
        is_change=lambda event: isinstance(event, Change),
    )


ROUTES = [Route("/books", shelf), Route("/books/{book}", cover), Route("/books/{book}/read", read)]
