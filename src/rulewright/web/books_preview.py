"""A server for one author's book, on this machine alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from secrets import token_urlsafe

from rulewright.books.book import Book, Character
from rulewright.table import Store, Venue
from rulewright.web import server
from rulewright.web.app import create_app
from rulewright.web.books import Offer
from rulewright.web.host import Host

_NAME = "draft"


@contextmanager
def previewing(opener: Callable[[], Book], who: Character | None) -> Iterator[tuple[str, Callable[[], None]]]:
    """The book's address, and a function that serves it. `opener` is called for every page."""
    # No one is told the key, so no table can be started here.
    app = create_app(Host(Venue(Store()), token_urlsafe()))
    app.state.library = {_NAME: opener}
    offer = Offer(_NAME, opener())
    with server.listen("127.0.0.1", 0) as listener:
        url, _ = server.urls(listener)
        running = server.Server(app)
        yield url + (offer.address(who) if who else offer.cover), lambda: running.run([listener])
