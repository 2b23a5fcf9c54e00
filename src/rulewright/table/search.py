"""Searching the log. It matches and counts only what the reader may see, so it betrays nothing else."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from unicodedata import combining, normalize

from rulewright.errors import InputError
from rulewright.kit import Text
from rulewright.table.overruling import REACH
from rulewright.table.table import Table, Viewer
from rulewright.table.transcript import as_corrected
from rulewright.table.unread import check_shown

MAX_FOUND = 20
MAX_READ = 5000
"""Events, for one page of results."""
MAX_READ_CHARACTERS = 2_000_000
MAX_TERMS = 10
AROUND = 4
"""Events on each side of one that is shown in its place."""

_QUERY = Text("A search", longest=200)
_TERM = re.compile(r'"([^"]+)"|([^\s"]+)')


class _PlainLetters(dict[int, str]):
    """For `str.translate`. It goes letter by letter, since normalising a run of accents is not linear."""

    def __missing__(self, code: int) -> str:
        plain = "".join(part for part in normalize("NFKD", chr(code)) if not combining(part))
        if len(self) < 10_000:
            self[code] = plain
        return plain


_PLAIN = _PlainLetters({ord(mark): plain for mark, plain in zip("‘’“”„\n", '\'\'""" ', strict=True)})


def _plain(text: str) -> str:
    return text.translate(_PLAIN).casefold()


def terms_of(query: str) -> list[str]:
    """Return the words of a search, and each "phrase in quotes"."""
    terms = [phrase or word for phrase, word in _TERM.findall(_plain(_QUERY.read(query, None)))]
    if not 0 < len(terms) <= MAX_TERMS:
        raise InputError(f"Give 1 to {MAX_TERMS} words to search for.")
    return terms


class Search:
    """One page of the events before a cursor that hold every term, the latest first."""

    def __init__(
        self, table: Table, viewer: Viewer, terms: Sequence[str], before: str = "", most: int = MAX_FOUND
    ) -> None:
        self._table, self.view = table, table.view(viewer)
        check_shown(table, self.view, before)
        self._terms, self._before, self._most = terms, before, most
        self._overruled: set[str] = set()
        self.found: list[dict[str, Any]] = []
        """Each with its latest words, and why it is `struck` out if it is."""
        self.cursor: str | None = None
        """Where the next page begins, or None if this one reached the start of the log."""

    @classmethod
    def around(cls, table: Table, viewer: Viewer, event: str) -> "Search":
        """Return a search that finds an event and its neighbours."""
        check_shown(table, table.view(viewer), event)
        later = (each["id"] for each in table.story(viewer, event) if "corrects" not in each)
        ids = list(islice(later, AROUND + 1))
        before = ids.pop() if len(ids) > AROUND else ""
        return cls(table, viewer, (), before, len(ids) + 1 + AROUND)

    def steps(self) -> Iterator[None]:
        """Do the work, and pause after each event, so that the caller can let others take a turn."""
        log, read, size = self._table.log, 0, 0
        for event in islice(log.read(self._before), REACH) if self._before else ():
            self._note_overruling(event.shown_to(self.view) if event.overrules else None)
            yield
        for event in log.read(self._before, backwards=True):
            yield
            if not (shown := event.shown_to(self.view)):
                continue
            self._note_overruling(shown)
            read, size = read + 1, size + self._consider(shown)
            if len(self.found) == self._most or read == MAX_READ or size > MAX_READ_CHARACTERS:
                self.cursor = event.id
                return

    def _consider(self, event: dict[str, Any]) -> int:
        """Keep an event if it matches, and return how many characters were searched."""
        if "corrects" in event:
            return 0
        event = as_corrected(self._table, self.view, event)
        said = event["lines"][0]
        speakers = [event["by"], said.get("as", ""), said.get("to", "")] if said["kind"] == "talk" else []
        texts = (line["text"] for line in (*event["lines"], *event["earlier"]))
        words = _plain(" ".join(map(str, (*speakers, *texts))))
        if all(term in words for term in self._terms):
            self.found.append(event | {"struck": self._struck(said.get("reveals", event["id"]))})
        return len(words)

    def _note_overruling(self, event: dict[str, Any] | None) -> None:
        earlier = event and event["lines"][0].get("overrules")
        if event and earlier and self._table.log.can_undo(event["id"]):
            self._overruled.update(earlier)

    def _struck(self, event: str) -> str:
        log = self._table.log
        if (found := log.get(event)) and found.undoable and not log.can_undo(event):
            return "undone"
        return "overruled" if event in self._overruled else ""
