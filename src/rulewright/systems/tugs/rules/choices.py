"""One step of building a character. Any step may be taken: the whole sheet is judged, never the order."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from rulewright import InputError
from rulewright.kit import fold
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.setting import MAX_OTHERS, Index, Trait
from rulewright.systems.tugs.rules.sheet import Hobby, Sheet
from rulewright.systems.tugs.rules.skills import HIGHEST, hobby_start

T = TypeVar("T")


def with_entry(values: Mapping[str, T], name: str, value: T | None) -> dict[str, T]:
    """Return a copy with one value set or, for None, removed."""
    changed: dict[str, T | None] = {**values, name: value}
    return {key: each for key, each in changed.items() if each is not None}


def as_chosen(earlier: Sheet, shown: Sheet, changed: Sheet) -> Sheet:
    """Return a `changed` sheet with each level that the step left alone as it was `earlier` chosen.

    A level is `shown` no lower than buying gives. Keeping the choice lets it fall again with its attribute.
    """

    def untouched(chosen: Mapping[str, T], before: Mapping[str, T], after: Mapping[str, T]) -> dict[str, T]:
        return {name: chosen.get(name, it) if before.get(name) == it else it for name, it in after.items()}

    return replace(
        changed,
        skills=untouched(earlier.skills, shown.skills, changed.skills),
        hobbies=untouched(earlier.hobbies, shown.hobbies, changed.hobbies),
    )


def with_race(profile: Profile, race: str) -> Sheet:
    """Return the sheet with another race. Each attribute keeps its distance from the average."""
    averages = profile.setting.averages(race)
    shifts = {name: profile.attributes[name] - average for name, average in profile.averages.items()}
    attributes = {name: max(1, min(averages[name] + by, HIGHEST)) for name, by in shifts.items() if by}
    strays = {name: it for name, it in profile.sheet.attributes.items() if name not in averages}
    return replace(profile.sheet, race=race, attributes=attributes | strays)


def with_attribute(profile: Profile, name: str, value: int) -> Sheet:
    """Return the sheet with an attribute at a new value."""
    if not 1 <= value <= HIGHEST:
        raise InputError(f"An attribute is from 1 to {HIGHEST}.")
    return replace(profile.sheet, attributes=profile.sheet.attributes | {name: value})


def with_skill(profile: Profile, name: str, level: int, hobby_levels: int) -> Sheet:
    """Return the sheet with a skill at a level. Below its starting level it is not bought."""
    sheet, skill = profile.sheet, profile.setting.skills[name]
    raised = min(level, HIGHEST) - skill.start(profile.related(skill))
    return replace(
        sheet,
        skills=with_entry(sheet.skills, name, min(level, HIGHEST) if raised >= 0 else None),
        hobby_levels=with_entry(sheet.hobby_levels, name, max(0, min(hobby_levels, raised)) or None),
    )


def with_hobby(profile: Profile, name: str, attribute: str, by: int) -> Sheet:
    """Return the sheet with a hobby taken up, or moved. Below its starting level it is given up."""
    hobbies, setting = Index("hobby", profile.sheet.hobbies), profile.setting
    name = hobbies.spelt(name)
    if held := hobbies.get(name):
        level = min(held.level + by, HIGHEST)
        kept = level >= hobby_start(profile.attributes.get(held.attribute, 1))
        return replace(
            profile.sheet, hobbies=with_entry(hobbies, name, replace(held, level=level) if kept else None)
        )
    if setting.skills.has(name):
        raise InputError(f"{setting.skills.spelt(name)} is a skill here. Buy it as one, not as a hobby.")
    if not fold(name) or not attribute:
        raise InputError("A new hobby needs a name and a related attribute.")
    if len(hobbies) >= MAX_OTHERS:
        raise InputError(f"A sheet holds {MAX_OTHERS} hobbies. Give one up.")
    attribute = setting.attributes.pick(attribute)
    hobby = Hobby(attribute, hobby_start(profile.attributes[attribute]))
    return replace(profile.sheet, hobbies=with_entry(hobbies, name, hobby))


def toggled(taken: tuple[str, ...], index: Index[Trait], name: str) -> tuple[str, ...]:
    """Return the gifts or drawbacks with this one added or, if it was there, removed."""
    name = index.pick(name)
    return tuple(each for each in taken if each != name) if name in taken else (*taken, name)


def without_strays(profile: Profile) -> Sheet:
    """Return the sheet without anything that the setting lacks."""
    sheet, setting = profile.sheet, profile.setting

    def known(values: Mapping[str, T], index: Mapping[str, object]) -> dict[str, T]:
        return {name: value for name, value in values.items() if name in index}

    hobbies = sheet.hobbies.items()
    return replace(
        sheet,
        race=sheet.race if sheet.race in setting.races else "",
        archetype=sheet.archetype if sheet.archetype in setting.archetypes else "",
        attributes=known(sheet.attributes, setting.attributes),
        skills=known(sheet.skills, setting.skills),
        hobby_levels=known(sheet.hobby_levels, setting.skills),
        hobbies={
            n: it for n, it in hobbies if it.attribute in setting.attributes and not setting.skills.has(n)
        },
        gifts=tuple(name for name in sheet.gifts if name in setting.gifts),
        drawbacks=tuple(name for name in sheet.drawbacks if name in setting.drawbacks),
    )
