"""Improvement: levels that the referee awards, in at most Focus skills an adventure."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright import InputError
from rulewright.kit import counted, listed
from rulewright.systems.tugs.rules.choices import with_entry
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.sheet import Rule, Sheet
from rulewright.systems.tugs.rules.skills import HIGHEST


def awarded(profile: Profile, name: str, levels: int) -> Sheet:
    """Return the sheet with more awarded levels in a skill or hobby, or fewer. Refuse what cannot be."""
    if profile.rating(name).attribute:
        raise InputError(f"{name} is an attribute, and only skills improve. Name a skill or a hobby.")
    had = profile.sheet.awards.get(name, 0)
    if not levels or had + levels < 0:
        fix = "Add some, or take back no more than that."
        raise InputError(f"{name} has {counted(had, 'awarded level')}. {fix}")
    sheet = replace(profile.sheet, awards=with_entry(profile.sheet.awards, name, had + levels or None))
    if Profile(sheet, profile.setting).level(name) > HIGHEST:
        raise InputError(f"A level is at most {HIGHEST}, and {name} is {profile.level(name)}. Award fewer.")
    return sheet


def broken_limits(profile: Profile, name: str, level: int, improved: tuple[str, ...]) -> Iterator[str]:
    """Yield each limit that raising a skill to `level` breaks, after those already `improved`."""
    if name not in improved and len(improved) >= profile.focus:
        already = f", and {listed(improved)} did" if improved else ""
        yield f"Focus lets {counted(profile.focus, 'skill')} improve in one adventure{already}."
    skill = profile.setting.skills.get(name)
    for need in skill.requires if skill and not profile.sheet.waives(Rule.PREREQUISITE, name) else ():
        if profile.level(need) < level:
            yield f"{name} {level} needs {need} at {level} or more, and that is {profile.level(need)}."
