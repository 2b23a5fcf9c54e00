"""Names as people type them: in any case, with spaces, hyphens or underscores."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from rulewright.errors import InputError

_LISTED = 12
_NEGATIVE = re.compile(r"\s*[-–−]\d")
_GAPS = re.compile(r"[\s_\-‐‑–−]+")


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal. A number keeps its sign."""
    sign = "-" if _NEGATIVE.match(name) else ""
    return sign + _GAPS.sub("", name).casefold()


@lru_cache(maxsize=4096)
def in_order(name: str) -> tuple[str, ...]:
    """A sort key that puts Orc 2 before Orc 10."""
    parts = re.split(r"(\d+)", name.casefold())
    return tuple(part.rjust(20, "0") if part.isdigit() else part for part in parts)


def nearest(name: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The name that this one is most likely a misspelling of."""
    folded = {fold(known): known for known in names}
    close = get_close_matches(fold(name)[:100], folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def suggest(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or else the choices."""
    known = list(names)
    if close := nearest(name, known):
        return f"Did you mean {close}?"
    if not known:
        return "There is none yet."
    return f"Choose from {', '.join(known[:_LISTED])}{' and others' if len(known) > _LISTED else ''}."


def pick(name: str, names: Iterable[str], what: str) -> str:
    """The proper spelling of `name`, or an error that suggests one."""
    known = list(names)
    wanted = fold(name)
    for candidate in known:
        if fold(candidate) == wanted:
            return candidate
    raise InputError(f"There is no {what} called {quoted(name)}. {suggest(name, known)}")


def quoted(value: object) -> str:
    """Someone's input, short enough to repeat in a message."""
    text = str(value)
    return f"“{text if len(text) <= 60 else text[:60] + '…'}”"


def listed(words: Iterable[str]) -> str:
    """A, B and C."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    """1 Wound, 2 Wounds."""
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def signed(number: int) -> str:
    """A term to put after another in a sum: ` + 2` or ` − 2`."""
    return f" − {-number}" if number < 0 else f" + {number}"
