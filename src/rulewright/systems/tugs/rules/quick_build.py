"""The quick build: a playable character from an archetype, the same every time."""

from collections import Counter
from dataclasses import replace

from rulewright.kit import Rulings
from rulewright.systems.tugs.rules.creation import DEFAULTS, Appraisal, appraise
from rulewright.systems.tugs.rules.equipment import with_item
from rulewright.systems.tugs.rules.gear import WeaponKind
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.setting import MAX_OTHERS, Setting
from rulewright.systems.tugs.rules.sheet import Rule, Sheet
from rulewright.systems.tugs.rules.skills import HIGHEST, PURCHASE, Skill

_LEANING = 2
_COMMON_SKILLS = 8
_OTHER_SKILLS = 6
_ROUNDS = 15


def quick_build(sheet: Sheet, setting: Setting, rulings: Rulings = DEFAULTS) -> Appraisal:
    """Choose attributes and skills for the sheet's archetype, race and age. Its other choices stay.

    Hobby points are left for the player. If the archetype could not be met, the result has problems.
    """
    built = least_build(sheet, setting, rulings)
    if built.problems:
        return built
    core = [setting.skills[name] for name in built.profile.sheet.skills]
    cascades, attributes = {it.cascade for it in core} - {""}, {it.attribute for it in core}
    akin = sorted(
        (it for it in setting.skills.values() if it.name not in built.receipt.skills and not it.requires),
        key=lambda it: (it.cascade not in cascades, it.attribute not in attributes),
    )
    common = [skill for skill in akin if skill.common][:_COMMON_SKILLS]
    others = [skill for skill in akin if not skill.common][:_OTHER_SKILLS]
    built = _spend(built, common, rulings, most_free=built.receipt.spent.free)
    for skills in (core * 2 + others, common):
        built = _spend(built, skills, rulings, most_free=built.receipt.budget.free)
    return built


def armed(profile: Profile) -> Sheet:
    """Return the sheet with a weapon for the best weapon skill that it has bought, unless it has one."""
    sheet = profile.sheet
    usable = {
        name: it
        for name, it in profile.setting.weapons.items()
        if it.kind is WeaponKind.CARRIED and it.skill in sheet.skills
    }
    if not usable or usable.keys() & sheet.equipment or len(sheet.equipment) >= MAX_OTHERS:
        return sheet
    return with_item(sheet, max(usable, key=lambda name: profile.level(usable[name].skill)))


def least_build(sheet: Sheet, setting: Setting, rulings: Rulings) -> Appraisal:
    """Buy only what the archetype calls for, with its prerequisites."""
    age = sheet.age or (setting.usual_age if setting.uses_age else None)
    bare = replace(sheet.spelt(setting), age=age, attributes={}, skills={}, hobby_levels={})
    leaning = _meet(replace(bare, attributes=_leaning(bare, setting)), setting, rulings)
    return _meet(bare, setting, rulings) if leaning.problems else leaning


def _leaning(sheet: Sheet, setting: Setting) -> dict[str, int]:
    """Raise the attribute that the archetype rests on most, at the expense of ones that it has no use for."""
    weights: Counter[str] = Counter()
    if archetype := setting.archetypes.get(sheet.archetype):
        for name, points in archetype.least.items():
            weights[setting.skills[name].attribute] += points
    averages, vital = setting.averages(sheet.race), setting.roots(setting.points.values())
    spare = [name for name in reversed(averages) if name not in {*weights, *vital} and averages[name] > 1]
    if not weights:
        return {}
    [(main, _)] = weights.most_common(1)
    cut = spare[: min(_LEANING, HIGHEST - averages[main])]
    return {main: averages[main] + len(cut)} | {name: averages[name] - 1 for name in cut}


def _meet(sheet: Sheet, setting: Setting, rulings: Rulings) -> Appraisal:
    sheet = Profile(sheet, setting).lifted
    built = appraise(sheet, setting, rulings)
    profile, least, levels = built.profile, built.receipt.least, dict[str, int]()
    for name, points in least.items():
        skill = setting.skills[name]
        _lift(profile, levels, skill, skill.reach(profile.related(skill), points - PURCHASE))
    built = appraise(replace(sheet, skills=levels), setting, rulings)
    # A skill that the cascade made cheaper is now a point short.
    for name, points in least.items():
        if built.receipt.skills[name].total < points and not sheet.waives(Rule.ARCHETYPE, name):
            _lift(profile, levels, setting.skills[name], built.profile.sheet.skills[name] + 1)
    return appraise(replace(sheet, skills=levels), setting, rulings)


def _lift(profile: Profile, levels: dict[str, int], skill: Skill, level: int) -> None:
    """Buy a skill up to a level, and its prerequisites as far as they must go."""
    skills, waiting = profile.setting.skills, [(skill, min(level, HIGHEST))]
    while waiting:
        skill, level = waiting.pop()
        if levels.get(skill.name, -1) < level:
            level = levels[skill.name] = max(level, skill.start(profile.related(skill)))
            needs = (skills[name] for name in skill.requires)
            waiting += [(it, level) for it in needs if it.name in levels or profile.first_level(it) < level]


def _spend(built: Appraisal, skills: list[Skill], rulings: Rulings, most_free: int) -> Appraisal:
    """Go round the skills a level at a time, while that is legal and costs no double price."""
    profile = built.profile
    for _ in range(_ROUNDS):
        before = built
        for skill in skills:
            sheet, attribute = built.profile.sheet, profile.related(skill)
            levels = dict(sheet.skills)
            level = levels[skill.name] + 1 if skill.name in levels else skill.start(attribute)
            if level <= skill.limit(attribute):
                _lift(profile, levels, skill, level)
                tried = appraise(replace(sheet, skills=levels), profile.setting, rulings)
                built = built if tried.problems or tried.receipt.spent.free > most_free else tried
        if built is before:
            break
    return built
