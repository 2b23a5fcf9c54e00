"""Telling a second tap from a deliberate repeat, by what the sender's page had shown."""

from collections import OrderedDict, defaultdict

from rulewright.kit import View
from rulewright.table.command import Command
from rulewright.table.events import Event
from rulewright.table.log import Log

REMEMBERED = 200
"""Different commands, for each seat. No seat's can push out another's, which would betray secret ones."""


class Repeats:
    """The commands that each seat has lately seen carried out. It is kept in memory, for one thread."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._events: defaultdict[str, OrderedDict[int, str]] = defaultdict(OrderedDict)
        """By seat and then by fingerprint, the id of the latest such command's event."""

    def remember(self, view: View, command: Command, event: Event) -> None:
        """Note a command, unless it showed its sender nothing: then no page could tell that it was done."""
        if not _is_shown(event, view):
            return
        events, key = self._events[view.seat.id], _fingerprint(command)
        events[key] = event.id
        events.move_to_end(key)
        if len(events) > REMEMBERED:
            events.popitem(last=False)

    def is_second_tap(self, view: View, command: Command) -> bool:
        """Return whether the seat has had this same command carried out since its page was drawn."""
        cursor = command.drawn_after
        if cursor is None:
            return False
        done = self._events[view.seat.id].get(_fingerprint(command))
        if done is None:
            return False
        if not cursor:
            return True
        # A secret event must count for no more than one that does not exist.
        drawn = self._log.get(cursor) if self._log.is_later(done, cursor) else None
        return drawn is not None and _is_shown(drawn, view)


def _is_shown(event: Event, view: View) -> bool:
    return any(line.audience.admits(view.seat.id) for line in event.lines)


def _fingerprint(command: Command) -> int:
    return hash((command.do, repr(sorted(command.fields.items()))))
