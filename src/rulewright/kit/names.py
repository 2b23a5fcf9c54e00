"""Names as people type them: in any case, with spaces, hyphens or underscores."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from rulewright.errors import InputError

_LISTED = 12
_LONGEST_REMEMBERED = 100
_NEGATIVE = re.compile(r"\s*[-–−]\d")
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'" * 5)
_GAPS = re.compile(r"[\s_\-‐‑–−]+")


def fold(name: str) -> str:
    """Return the form in which two spellings of one name are equal. A number keeps its sign."""
    # The same few names are looked up all evening, but long text would fill the memory.
    return _remembered_fold(name) if len(name) <= _LONGEST_REMEMBERED else _fold(name)


def _fold(name: str) -> str:
    sign = "-" if _NEGATIVE.match(name) else ""
    return sign + _GAPS.sub("", name).casefold()


_remembered_fold = lru_cache(maxsize=8192)(_fold)


@lru_cache(maxsize=4096)
def in_order(name: str) -> tuple[str, ...]:
    """Return a sort key that puts Orc 2 before Orc 10."""
    parts = re.split(r"(\d+)", name.casefold())
    return tuple(part.rjust(20, "0") if part.isdigit() else part for part in parts)


def nearest(name: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the name that this one is most likely a misspelling of."""
    folded = {fold(known): known for known in names}
    close = get_close_matches(fold(name)[:100], folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def suggest(name: str, names: Iterable[str]) -> str:
    """Return a sentence that offers the nearest name, or else the choices."""
    known = list(names)
    if close := nearest(name, known):
        return f"Did you mean {close}?"
    if not known:
        return "There is none yet."
    return f"Choose from {', '.join(known[:_LISTED])}{' and others' if len(known) > _LISTED else ''}."


def pick(name: str, names: Iterable[str], what: str) -> str:
    """Return the proper spelling of `name`, or raise an error that suggests one."""
    known = list(names)
    found = _find(name, known)
    if found is None:
        raise InputError(f"There is no {what} called {quoted(name)}. {suggest(name, known)}")
    return found


def pick_short(name: str, names: Iterable[str], what: str) -> str:
    """Do as `pick` does, and also take some whole words of one name: "Ada" for "Lt Ada Okoro"."""
    known, words = list(dict.fromkeys(names)), _words(name)
    if words and _find(name, known) is None:
        fits = [candidate for candidate in known if words <= _words(candidate)]
        if len(fits) == 1:
            return fits[0]
        if fits:
            more = ["others"] if len(fits) > _LISTED else []
            raise InputError(
                f"{quoted(name)} could mean {listed([*fits[:_LISTED], *more])}. Give more of the name."
            )
    return pick(name, known, what)


def _find(name: str, known: list[str]) -> str | None:
    for spelling in (fold, loosely):
        wanted = spelling(name)
        for candidate in known:
            if spelling(candidate) == wanted:
                return candidate
    return None


def loosely(name: str) -> str:
    """Return a name folded, with any apostrophe straight. `fold` keeps them, for stored keys."""
    return fold(name).translate(_APOSTROPHES)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[\w']+", name.casefold().translate(_APOSTROPHES)))


def quoted(value: object) -> str:
    """Return someone's input in quotes, cut short enough to repeat in a message."""
    text = str(value)
    short = text if len(text) <= 60 else text[:60] + "…"
    return f"“{printable(short)}”"


def printable(text: str) -> str:
    """Return text without control characters, which would drive a terminal, or lone surrogates."""
    return _UNPRINTABLE.sub("\ufffd", text)


def listed(words: Iterable[str]) -> str:
    """Join one or more words, as in "A, B and C"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    """Return a number with its noun, as in "1 Wound" or "2 Wounds"."""
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def signed(number: int) -> str:
    """Return a term to put after another in a sum: ` + 2` or ` − 2`."""
    return f" − {-number}" if number < 0 else f" + {number}"
