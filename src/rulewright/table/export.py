"""A whole campaign as one JSON file, and back again."""

from collections.abc import Callable, Iterator
from contextlib import closing

from pydantic_core import to_json

from rulewright.table.importing import FORMAT, FORMAT_WITHOUT_PICTURES, Pages
from rulewright.table.picture_export import to_text
from rulewright.table.store import Store
from rulewright.table.table import Table
from rulewright.table.venue import Venue

_PIECE = 4096
"""Characters. A reply gathers hundreds of pieces before it sends them."""


def export(store: Store, table: Table) -> Iterator[str]:
    """Yield the file in small pieces, with one fact, event or picture to a line. Play can go on meanwhile."""
    for text in _texts(store, table):
        for start in range(0, len(text), _PIECE):
            yield text[start : start + _PIECE]


def _texts(store: Store, table: Table) -> Iterator[str]:
    table_id = table.charter.id
    with table.paused() as state:
        last, _ = next(store.rows(table_id, backwards=True), ("", ""))
    # A picture is stored before any fact about it, so these are all that the state and the log can mean.
    pictures = table.album.entries()
    version = FORMAT if pictures else FORMAT_WITHOUT_PICTURES
    yield f'{{"rulewright_campaign": {version},\n"table": {to_json(table.charter).decode()},\n"facts": [\n'
    for place, fact in enumerate(state):
        yield (",\n" if place else "") + to_json(fact).decode()
    yield '\n],\n"log": [\n'
    for event_id, event in store.rows(table_id) if last else ():
        yield (event or to_json(event_id).decode()) + ("\n" if event_id == last else ",\n")
        if event_id == last:
            break
    if pictures:
        yield '],\n"pictures": [\n'
    for entry in pictures:
        yield to_text(table.album, entry)
        yield "\n" if entry is pictures[-1] else ",\n"
    yield "]}\n"


def import_campaign(venue: Venue, file: bytes, try_out: Callable[[Table], object]) -> Table:
    """Import a file in this process, and return its table. `try_out` gets a throwaway copy first."""
    with venue.receiving() as arrival:
        arrival.file.write_bytes(file)
        charter = venue.stage(arrival, Pages)
        with closing(Store(arrival.store)) as staged:
            try_out(Venue(staged).table(charter.id))
        return venue.adopt(charter, arrival.store)
