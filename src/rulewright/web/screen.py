"""What one viewer has on screen. Only that is drawn, and only when a fact that it rests on has changed."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from html import unescape
from typing import NamedTuple

from markupsafe import Markup
from starlette.requests import HTTPConnection

from rulewright.kit import View
from rulewright.kit.state import Reads
from rulewright.table import Table
from rulewright.table.moves import MoveLister
from rulewright.web.giving_way import drawing, give_way
from rulewright.web.parts import draw_part
from rulewright.web.parts.canvas import Canvas
from rulewright.web.patches import Patch, patch
from rulewright.web.rendering import folds
from rulewright.web.way_in import WayIn, way_in

MAX_HELD = 5000
"""Parts that a page is remembered to hold. Past that it is sent some again."""

_PLACE = re.compile(r' data-part="([^"]*)">')
"""Where one part holds another. No user's text can look like this, since its quotes are escaped."""

_TABS = ("strip", "stage", "waiting", "dock", "prepare", "sheets", "notes", "more")


@dataclass(frozen=True)
class Showing:
    """What a page says is on its screen."""

    parts: tuple[str, ...] = ()
    """The outermost ones. Those that they hold go with them."""
    folds: frozenset[str] = frozenset()
    """The ids of those that are open."""
    held: Mapping[str, str] = field(default_factory=dict)
    """The digest of each part that it has already."""


class _Drawn(NamedTuple):
    html: str
    digest: str
    inner: list[str]
    """The names of the parts that it holds."""
    reads: Reads
    folds: dict[str, bool]
    """Whether each of its folds was open."""
    lister: MoveLister


class Screen:
    """For one viewer, since it remembers what it has drawn and sent."""

    def __init__(self, table: Table, way_in: Callable[[str], WayIn | None] = lambda path: None) -> None:
        self._table = table
        self._way_in = way_in
        self._drawn: dict[str, _Drawn] = {}
        self._came_with: Mapping[str, str] = {}
        self._held: dict[str, str] = {}
        self._sent: dict[str, str] = {}
        """The HTML that a patch can build on. A page cannot recover it for the parts that it came with."""

    @classmethod
    def of(cls, table: Table, connection: HTTPConnection) -> "Screen":
        """Return a screen whose links use the address that this connection came by."""
        return cls(table, partial(way_in, connection))

    def update(self, view: View, showing: Showing) -> dict[str, tuple[str, str | Patch]]:
        """Return each part on screen that the page lacks, as its digest and its HTML or a patch."""
        self._draw(view, showing.parts, showing.folds.__contains__)
        changed: dict[str, tuple[str, str | Patch]] = {}
        if showing.held is not self._came_with:
            self._came_with, self._held = showing.held, {**showing.held, **self._held}
        if len(self._held) > MAX_HELD:
            self._held = {name: it for name, it in self._held.items() if name in self._drawn}
        for name, part in self._drawn.items():
            if part.digest != self._held.get(name):
                old = self._sent.get(name)
                changed[name] = part.digest, part.html if old is None else patch(old, part.html)
                self._held[name], self._sent[name] = part.digest, part.html
        self._sent = {name: html for name, html in self._sent.items() if name in self._drawn}
        return changed

    def inline(self, view: View, names: Iterable[str]) -> dict[str, Markup]:
        """Return each part as an element for a new page, with the parts that it holds in their places."""
        self._draw(view, names, lambda fold: False)

        def filled(place: re.Match[str]) -> str:
            part = self._drawn[unescape(place[1])]
            return f' data-digest="{part.digest}"{place[0]}{_PLACE.sub(filled, part.html)}'

        return {name: Markup(_PLACE.sub(filled, f'<div data-part="{name}"></div>')) for name in names}

    def panels(self, view: View) -> dict[str, str]:
        """Return the HTML of every tab's parts with their folds open: all at first, then those that differ.

        It is for checks. It leaves the stage's further rows folded, since each lists moves against the rest.
        """
        before = {name: part.digest for name, part in self._drawn.items()}
        self._draw(view, _TABS, lambda fold: not fold.startswith("further-rows"))
        return {name: part.html for name, part in self._drawn.items() if part.digest != before.get(name)}

    @drawing()
    def _draw(self, view: View, names: Iterable[str], is_open: Callable[[str], bool]) -> None:
        drawn: dict[str, _Drawn] = {}
        waiting = list(names)
        for name in waiting:
            if name not in drawn:
                drawn[name] = self._part(view, name, is_open)
                waiting += drawn[name].inner
        self._drawn = drawn

    def _part(self, view: View, name: str, is_open: Callable[[str], bool]) -> _Drawn:
        before = self._drawn.get(name)
        same_folds = before and all(is_open(fold) == was for fold, was in before.folds.items())
        if before and same_folds and before.reads.agrees_with(view.state):
            return before
        lister = before.lister if before else MoveLister()
        lister.start_list()
        watching, reads = view.watched(give_way)
        with folds(is_open) as asked:
            html = draw_part(Canvas(self._table, watching, lister, self._way_in), name)
        digest = blake2b(html.encode(errors="replace"), digest_size=6).hexdigest()
        return _Drawn(html, digest, [unescape(it) for it in _PLACE.findall(html)], reads, asked, lister)
