"""A whole campaign as one JSON file, and back again."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from rulewright.errors import InputError
from rulewright.kit import State
from rulewright.kit.registry import find_system
from rulewright.kit.state import Change, Fact
from rulewright.table.events import Event
from rulewright.table.store import Charter, Store
from rulewright.table.table import Table
from rulewright.table.venue import Venue

FORMAT = 1
MAX_EXPORT = 256 * 1024 * 1024

_AGAIN = "Nothing was imported. Choose a file that Export made, as it made it."


@dataclass(frozen=True)
class _Heading:
    rulewright_campaign: Annotated[int, Field(ge=1)]
    """The format."""


@dataclass(frozen=True)
class _Campaign:
    table: Charter
    facts: list[tuple[str, str, Fact]]
    log: list[Event | str]


def export(store: Store, table: Table) -> Iterator[str]:
    """The file in pieces, one event a line. Play can go on meanwhile."""
    table_id = table.charter.id
    with table.paused() as state:
        last, _ = next(store.rows(table_id, backwards=True), ("", ""))
    yield f'{{"rulewright_campaign": {FORMAT},\n"table": {to_json(table.charter).decode()},\n"facts": [\n'
    yield ",\n".join(to_json(fact).decode() for fact in state)
    yield '\n],\n"log": [\n'
    for event_id, event in store.rows(table_id) if last else ():
        yield (event or to_json(event_id).decode()) + ("\n" if event_id == last else ",\n")
        if event_id == last:
            break
    yield "]}\n"


def import_campaign(venue: Venue, file: bytes, try_out: Callable[[Table], object]) -> Table:
    """`try_out` gets a throwaway copy first, so that a table that would not open is never stored."""
    campaign = _read(file)
    find_system(campaign.table.system)
    if not re.fullmatch(r"[\w-]{1,40}", campaign.table.id, re.ASCII):
        raise InputError(f"The table’s id in that file is not one of ours. {_AGAIN}")
    state = State().after(Change(shelf, key, None, fact) for shelf, key, fact in campaign.facts)
    with closing(Store()) as scratch:
        try:
            try_out(Venue(scratch).adopt(campaign.table, state, campaign.log))
        except Exception as error:  # An edited fact can break any part of its game.
            raise InputError(f"The campaign in that file is damaged, and would not open. {_AGAIN}") from error
    return venue.adopt(campaign.table, state, campaign.log)


def _read(file: bytes) -> _Campaign:
    try:
        text = file.decode("utf-8-sig")
        if TypeAdapter(_Heading).validate_json(text).rulewright_campaign > FORMAT:
            raise InputError("That file was exported by a newer Rulewright. Upgrade to import it.")
        return TypeAdapter(_Campaign).validate_json(text)
    except UnicodeDecodeError:
        raise InputError(f"That file is not UTF-8 text. {_AGAIN}") from None
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = f" at {'.'.join(map(str, first['loc']))}" if first["loc"] else ""
        raise InputError(f"That is not a whole campaign. {first['msg']}{place}. {_AGAIN}") from None
