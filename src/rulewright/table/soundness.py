"""Whether facts from outside the rules, such as a file's, are ones that a table can be played with."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from rulewright.errors import InputError
from rulewright.kit import Shelf, State, System, View
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.characters import SEATS
from rulewright.kit.state import Change, Fact
from rulewright.table import seating
from rulewright.table.offstage import PACKED, Packed
from rulewright.table.summary import summary


class Unsound(InputError):
    """Says what is wrong, as the end of a sentence. It quotes no fact, since any may be a secret."""


class Shelves:
    """The shelves that a game's table reads, by name. Another game may use the same name for another type."""

    def __init__(self, system: System) -> None:
        packages = ("rulewright.kit.", "rulewright.table.", f"{system.package}.")
        modules = [module for name, module in sys.modules.copy().items() if f"{name}.".startswith(packages)]
        values = (value for module in modules for value in vars(module).values())
        self._by_name: dict[str, Shelf[Any]] = {it.name: it for it in values if isinstance(it, Shelf)}
        if system.sheets:
            self._by_name[system.sheets.shelf.name] = system.sheets.shelf

    def check(self, name: str, fact: Fact | None) -> None:
        """Raise `Unsound` unless the fact loads as its shelf's type. An unknown shelf may hold anything."""
        shelf = self._by_name.get(name)
        if fact is None or shelf is None:
            return
        try:
            # A copy, so that what is loaded is not kept with the fact.
            value = shelf.load(Fact(fact.value, fact.audience))
        except Exception as error:  # A game's own type may raise anything.
            raise Unsound(f"a fact of “{name}” {_fault(error)}") from None
        for change in value.unpacking if isinstance(value, Packed) else ():
            self.check(change.shelf, change.after)


def _fault(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors(include_input=False)[0]
        if first["type"] == "missing":
            return f"lacks its field “{first['loc'][-1]}”"
    return "holds a value of the wrong kind"


@contextmanager
def unsound_if_it_fails(fault: str) -> Iterator[None]:
    """Turn any error into `Unsound`. An edited fact can break any part of its game, and be quoted by it."""
    try:
        yield
    except Unsound:
        raise
    except Exception as error:
        raise Unsound(fault) from error


def views_of(system: System, state: State) -> Iterator[View]:
    """Yield each seat's view of a state, or raise `Unsound` if the seats themselves are wrong."""
    seats = state.all(SEATS)
    if REFEREE_SEAT not in seats:
        raise Unsound("the referee has no seat")
    if len(seats) > seating.MAX_SEATS:
        raise Unsound(f"there are over {seating.MAX_SEATS} seats")
    if any(key != seat.id for key, seat in seats.items()):
        raise Unsound("a seat is kept under another’s id")
    seating.Tokens(state)
    return (View(system, state, seat) for seat in seats.values())


def read_through(view: View) -> None:
    """Work out all that the game shows to one seat, which fails if the facts do not fit together."""
    summary(view)
    for panel in view.system.panels:
        panel.context(view)
    if packed := view.state.all(PACKED):
        if any(key != each.who.id for key, each in packed.items()):
            raise Unsound("a character off stage is kept under another’s id")
        changes = (change for each in packed.values() for change in each.unpacking)
        summary(View(view.system, view.state.after(changes), view.seat))


def check_restored(system: System, state: State, changes: Iterable[Change], deed: str = "undone") -> None:
    """Refuse to take back these changes, if the table could not be played afterwards."""
    restoring = [Change(change.shelf, change.key, None, change.before) for change in changes]
    shelves = Shelves(system)
    try:
        for change in restoring:
            shelves.check(change.shelf, change.after)
        with unsound_if_it_fails("the facts would not fit together"):
            for view in views_of(system, state.after(restoring)):
                read_through(view)
    except Unsound as fault:
        raise InputError(
            f"That cannot be {deed}, since its record is damaged: {fault}. Nothing has changed."
        ) from None
