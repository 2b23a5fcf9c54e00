"""The ranges that the text advises. Going outside one gets a note, and is never an error."""

from collections.abc import Iterator

from rulewright.kit import Problem
from rulewright.systems.tugs.rules.setting import FOCUS, HIT_POINTS, Purses, Setting

_BROAD, _SPECIFIC = 30, 100
_FREE_SHARE, _ARCHETYPE_SHARE = 70, 40
_LEEWAY = 10
"""In percentage points, around a share that the text gives as one figure."""


def advice(setting: Setting) -> Iterator[Problem]:
    """Yield a note for each figure that is outside the advised range, for an average character."""
    secondary, budget, *_ = setting.derive(setting.averages())
    for name, average in setting.attributes.items():
        yield from _within(f"The average of {name}", average, 5, 15, f"attributes.{name}")
    yield from _within("The average of Hit Points", secondary[HIT_POINTS], 5, 15, f"secondary.{HIT_POINTS}")
    yield from _within("The average Focus", secondary[FOCUS], 1, 5, f"secondary.{FOCUS}")
    yield from _points(budget)
    for index, most in ((setting.gifts, 5), (setting.drawbacks, 3)):
        for name, trait in index.items():
            if not trait.innate:
                yield from _within(f"The price of {name}", trait.points, 1, most, f"{index.what}s.{name}")
    for name, archetype in setting.archetypes.items():
        asked = sum(archetype.least.values())
        what = f"{name} calls for {asked} points, which is"
        yield from _near(what, asked, budget.free, "the free points", _ARCHETYPE_SHARE, f"archetypes.{name}")
    yield from _lonely_cascades(setting)


def _points(budget: Purses) -> Iterator[Problem]:
    total = budget.common + budget.free
    if not _BROAD <= total <= _SPECIFIC:
        totals = f"{_BROAD} for very broad skills, 70 for broad ones and {_SPECIFIC} for specific ones"
        yield Problem("advised", f"There are {total} skill points. The text advises {totals}.", "points")
    yield from _near("Free points are", budget.free, total, "the skill points", _FREE_SHARE, "points.free")
    if budget.hobby:
        yield from _within("The number of hobby points", budget.hobby, 20, 35, "points.hobby")
    if budget.hobby and total <= 70:
        message = f"The text advises hobbies only with specific skills, which call for {_SPECIFIC} points."
        yield Problem("advised", message, "points.hobby")


def _within(what: str, value: int, least: int, most: int, place: str) -> Iterator[Problem]:
    if not least <= value <= most:
        yield Problem("advised", f"{what} is {value}. The text advises {least} to {most}.", place)


def _near(what: str, part: int, whole: int, of: str, advised: int, place: str) -> Iterator[Problem]:
    if whole and abs((share := round(100 * part / whole)) - advised) > _LEEWAY:
        yield Problem("advised", f"{what} {share}% of {of}. The text advises {advised}%.", place)


def _lonely_cascades(setting: Setting) -> Iterator[Problem]:
    """Yield a note for each cascade of one skill, which is most likely a misspelling."""
    members: dict[str, list[str]] = {}
    for skill in setting.skills.values():
        members.setdefault(skill.cascade, []).append(skill.name)
    for cascade, (first, *others) in members.items():
        if cascade and not others:
            message = f"{first} is alone in the cascade {cascade}, so nothing is made cheaper. Add another."
            yield Problem("lonely-cascade", message, f"skills.{first}")
