"""Comparing two versions of a sheet, and making or taking back one change among others."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rulewright.kit import Sheets

_LONGEST = 60
_ABSENT = object()


class Conflict(Exception):
    """The same part has been changed in two ways."""


def differences(sheets: Sheets[Any], before: Any, after: Any) -> list[str]:
    """Return a line for each part that differs, as the sheet's own file names it. `before` may be None."""
    old = tomllib.loads(sheets.write(before)) if before else {}
    new = tomllib.loads(sheets.write(after))
    if not before:
        new = {key: value for key, value in new.items() if key not in ("system", "name")}
    old, new = ({sheets.labels.get(key, key): value for key, value in it.items()} for it in (old, new))
    return list(_compare("", old, new))


def _compare(name: str, old: Any, new: Any) -> Iterator[str]:
    if all(isinstance(each, dict | None) for each in (old, new)):
        old, new = old or {}, new or {}
        for key in old | new:
            yield from _compare(_inner_name(name, key), old.get(key), new.get(key))
    elif all(isinstance(each, list | None) for each in (old, new)):
        had, has = (Counter(map(_in_words, each or ())) for each in (old, new))
        yield from (f"{name}: adds {each}" for each in (has - had).elements())
        yield from (f"{name}: drops {each}" for each in (had - has).elements())
    elif old is None:
        yield f"{name}: {_in_words(new)}"
    elif old != new:
        yield f"{name}: {_in_words(old)} → {'none' if new is None else _in_words(new)}"


def _inner_name(outer: str, key: str) -> str:
    """Return a key as people would read it. One with a capital, such as Strength, needs no heading."""
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:] if key[:1].isupper() or not outer else f"{outer} {words}"


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        details = ", ".join(f"{key} {_in_words(inner)}" for key, inner in value.items() if key != "name")
        return (
            f"{value['name']} ({details})" if details and "name" in value else str(value.get("name", details))
        )
    text = ", ".join(map(_in_words, value)) if isinstance(value, list) else " ".join(str(value).split())
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def merge(before: Any, after: Any, now: Any) -> Any:
    """Return the JSON `now`, with the change from `before` to `after` made in it too."""
    if now in (before, after):
        return after
    if before == after:
        return now
    if all(isinstance(each, dict) for each in (before, after, now)):
        versions = (before, after, now)
        merged = {key: merge(*(each.get(key, _ABSENT) for each in versions)) for key in now | after}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    raise Conflict
