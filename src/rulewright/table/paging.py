"""Pages of the log. They are measured in what the reader can see, or their size would betray the rest."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

PAGE = 100
"""Events."""
PAGE_BYTES = 250_000
"""The event that takes a page past this is its last, so that even the longest event has a page."""


def first_page(events: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return as many events as fill a page, and read none beyond them."""
    page, size = [], 0
    for event in events:
        page.append(event)
        size += len(to_json(event))
        if len(page) == PAGE or size >= PAGE_BYTES:
            break
    return page


def is_full(page: list[dict[str, Any]]) -> bool:
    """Return whether a page ended for lack of room, so that there may be another."""
    return len(page) == PAGE or sum(len(to_json(event)) for event in page) >= PAGE_BYTES
