"""Merging two people's changes to one sheet, choice by choice."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from rulewright.systems.tugs.rules.sheet import Sheet

T = TypeVar("T")


def merge_choices(base: Sheet, first: Sheet, second: Sheet) -> Sheet:
    """Return `base` with the choices that each of the others has changed. Where both have, `first` wins."""
    return replace(
        first,
        race=_value(base.race, first.race, second.race),
        archetype=_value(base.archetype, first.archetype, second.archetype),
        age=_value(base.age, first.age, second.age),
        attributes=_entries(base.attributes, first.attributes, second.attributes),
        skills=_entries(base.skills, first.skills, second.skills),
        hobby_levels=_entries(base.hobby_levels, first.hobby_levels, second.hobby_levels),
        hobbies=_entries(base.hobbies, first.hobbies, second.hobbies),
        gifts=_names(base.gifts, first.gifts, second.gifts),
        drawbacks=_names(base.drawbacks, first.drawbacks, second.drawbacks),
    )


def _value(base: T, first: T, second: T) -> T:
    return second if first == base else first


def _entries(base: Mapping[str, T], first: Mapping[str, T], second: Mapping[str, T]) -> dict[str, T]:
    merged = {name: _value(base.get(name), first.get(name), second.get(name)) for name in {**first, **second}}
    return {name: value for name, value in merged.items() if value is not None}


def _names(base: tuple[str, ...], first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    names = dict.fromkeys((*first, *second))
    return tuple(name for name in names if _value(name in base, name in first, name in second))
