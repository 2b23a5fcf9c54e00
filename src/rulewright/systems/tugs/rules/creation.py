"""The rules of character creation. A sheet is legal if some way of paying for it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rulewright.kit import Findings, Problem, Rulings, counted, listed, suggest
from rulewright.systems.tugs.rules.equipment import misspelt_item
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.receipt import Receipt
from rulewright.systems.tugs.rules.rulings import ARCHETYPE_REQUIRED, NET_CUT, PREREQUISITE_LEVEL
from rulewright.systems.tugs.rules.setting import MOST_SHIFT, Index, Setting
from rulewright.systems.tugs.rules.sheet import Rule, Sheet
from rulewright.systems.tugs.rules.skills import HIGHEST, HOBBY_CEILING, hobby_start

DEFAULTS = Rulings()
_ITEMS_CHECKED = 20


@dataclass(frozen=True)
class Appraisal:
    """A character's numbers, what it cost, and the rules that it breaks."""

    profile: Profile
    receipt: Receipt
    problems: list[Problem]
    notes: list[Problem]

    @property
    def findings(self) -> Findings:
        """The problems, notes and figures, as `check` gives them."""
        return Findings(self.problems, self.notes, self.to_json())

    def to_json(self) -> dict[str, Any]:
        """Return the figures that `check` prints."""
        return self.receipt.to_json() | self.profile.to_json()


def appraise(sheet: Sheet, setting: Setting, rulings: Rulings = DEFAULTS) -> Appraisal:
    """Price a character, and find every rule that it breaks."""
    profile = Profile(sheet, setting)
    receipt = Receipt(profile, rulings)
    broken = (
        *_attributes(profile),
        *_levels(profile),
        *_hobbies(profile),
        *_traits(receipt),
        *_archetype(receipt, rulings),
        *_purses(receipt),
    )
    problems = [*_unusable(profile), *(it for it in broken if not sheet.waives(it.rule, subject_of(it)))]
    notes = [Problem("waiver", str(waiver), "waivers") for waiver in sheet.waivers]
    if not sheet.waives(Rule.ALL):
        notes += _notes(receipt)
    return Appraisal(profile, receipt, problems, notes)


def subject_of(problem: Problem) -> str:
    """Return the skill, attribute or gift that a problem is about, if it is about one."""
    return problem.place.partition(".")[2]


def _unusable(profile: Profile) -> Iterator[Problem]:
    """Yield the problems that cannot be waived, such as a name that the setting lacks."""
    sheet, setting = profile.sheet, profile.setting
    uses: dict[str, tuple[Index[Any], Iterable[str]]] = {
        "race": (setting.races, filter(None, [sheet.race])),
        "archetype": (setting.archetypes, filter(None, [sheet.archetype])),
        "attributes": (setting.attributes, sheet.attributes),
        "skills": (setting.skills, sheet.skills),
        "hobby_levels": (setting.skills, (name for name in sheet.hobby_levels if name not in sheet.skills)),
        "hobbies": (setting.attributes, (hobby.attribute for hobby in sheet.hobbies.values())),
        "gifts": (setting.gifts, sheet.gifts),
        "drawbacks": (setting.drawbacks, sheet.drawbacks),
        "awards": (setting.skills, (name for name in sheet.awards if name not in sheet.hobbies)),
    }
    unknown = (
        (at, index, name) for at, (index, names) in uses.items() for name in names if name not in index
    )
    for count, (table, index, name) in enumerate(unknown):
        yield Problem(f"unknown-{index.what}", index.unknown(name, count), f"{table}.{name}")
    for name in sheet.hobbies:
        if setting.skills.has(name):
            yield Problem(
                "hobby", f"{name} is a skill here. Buy it as one, not as a hobby.", f"hobbies.{name}"
            )
    for name in sheet.awards:
        if (name in setting.skills or name in sheet.hobbies) and profile.level(name) > HIGHEST:
            yield Problem("bad-value", f"A level is at most {HIGHEST}. Lower {name}.", f"awards.{name}")
    if setting.uses_age and sheet.age is None:
        yield Problem("missing", f"Age counts in this setting. Add age = {setting.usual_age}, say.", "age")
    for place, reason in profile.faults.items():
        yield Problem(
            "bad-formula", f"The setting’s {place} fails for this character. {reason}", "attributes"
        )


def _net_shift(profile: Profile) -> int:
    return sum(profile.attributes[name] - average for name, average in profile.averages.items())


def _attributes(profile: Profile) -> Iterator[Problem]:
    for name, average in profile.averages.items():
        least, most = max(1, average - MOST_SHIFT), average + MOST_SHIFT
        if not least <= (value := profile.attributes[name]) <= most:
            message = f"{name} is {value}, and its average is {average}. Choose from {least} to {most}."
            yield Problem(Rule.ATTRIBUTE_RANGE, message, f"attributes.{name}")
    if (net := _net_shift(profile)) > 0:
        message = f"Attributes are raised by {net} more than they are cut. Take {net} off any of them."
        yield Problem(Rule.ATTRIBUTE_BALANCE, message, "attributes")
    age, ages = profile.sheet.age, profile.setting.ages
    if age is not None and age not in ages:
        yield Problem(Rule.AGE, f"The age is {age}. Choose from {ages[0]} to {ages[-1]}.", "age")


def _levels(profile: Profile) -> Iterator[Problem]:
    skills = profile.setting.skills
    for name, level in profile.sheet.skills.items():
        if (skill := skills.get(name)) is None:
            continue
        if level < (start := skill.start(profile.related(skill))):
            fix = f"Raise it from {level} to {start}, or leave it unbought."
            yield Problem(Rule.STARTING_LEVEL, f"Buying {name} gives level {start}. {fix}", f"skills.{name}")
        for need in skill.requires:
            if (has := profile.first_level(skills[need])) < level:
                message = f"{name} {level} needs {need} at {level} or more, and that is {has}. Raise {need}."
                yield Problem(Rule.PREREQUISITE, message, f"skills.{name}")


def _hobbies(profile: Profile) -> Iterator[Problem]:
    sheet = profile.sheet
    for name, count in sheet.hobby_levels.items():
        if not count or (skill := profile.setting.skills.get(name)) is None:
            continue
        level, start = sheet.skills.get(name), skill.start(profile.related(skill))
        if level is None:
            message = f"Hobby points raise only a bought skill (a house ruling). Buy {name} first."
        elif level > HOBBY_CEILING:
            message = f"Hobby points stop at level {HOBBY_CEILING}, and {name} is {level}. Lower it."
        elif count > level - start:
            above = counted(max(0, level - start), "level")
            message = f"{name} is {above} above its start, so hobby points cannot pay for {count}. Raise it."
        else:
            continue
        yield Problem(Rule.HOBBY_LEVELS, message, f"hobby_levels.{name}")
    for name, hobby in sheet.hobbies.items():
        attribute = profile.attributes.get(hobby.attribute)
        if attribute and hobby.level < (start := hobby_start(attribute)):
            message = f"Buying {name} gives level {start}. Raise it from {hobby.level} to {start}."
            yield Problem(Rule.STARTING_LEVEL, message, f"hobbies.{name}")


def _traits(receipt: Receipt) -> Iterator[Problem]:
    setting = receipt.profile.setting
    for items, index, rule, cap in (
        (receipt.gifts, setting.gifts, Rule.GIFT_CAP, setting.gift_cap),
        (receipt.drawbacks, setting.drawbacks, Rule.DRAWBACK_CAP, setting.drawback_cap),
    ):
        table, points = f"{index.what}s", abs(sum(item.free for item in items))
        if cap is not None and points > cap:
            message = f"The {table} come to {points} points, and the setting allows {cap}. Give some up."
            yield Problem(rule, message, table)
        for name in (item.name for item in items if index[item.name].innate):
            yield Problem(Rule.INNATE, f"{name} comes only with a race. Remove it.", f"{table}.{name}")


def _archetype(receipt: Receipt, rulings: Rulings) -> Iterator[Problem]:
    sheet, setting = receipt.profile.sheet, receipt.profile.setting
    if setting.archetypes and not sheet.archetype and rulings[ARCHETYPE_REQUIRED]:
        yield Problem(Rule.ARCHETYPE, "Every character has an archetype. Choose one.", "archetype")
    for name, least in receipt.least.items():
        spent = receipt.skills[name].total if name in receipt.skills else 0
        if spent < least:
            wants = f"{sheet.archetype} calls for {counted(least, 'point')} in {name}"
            yield Problem(Rule.ARCHETYPE, f"{wants}, which has {spent}. Spend more on it.", f"skills.{name}")


def _purses(receipt: Receipt) -> Iterator[Problem]:
    profile = receipt.profile
    for name, item in receipt.skills.items():
        if item.free > receipt.cap:
            cap = f"{receipt.cap} ({receipt.percentage}% of {profile.budget.free})"
            others = ", or free some common points" if profile.setting.skills[name].common else ""
            message = f"{name} {item.level} takes {item.free} free points, and one skill may take {cap}."
            yield Problem(Rule.SKILL_CAP, f"{message} Lower it{others}.", f"skills.{name}")
    for rule, purse, place in ((Rule.FREE_POINTS, "free", "skills"), (Rule.HOBBY_POINTS, "hobby", "hobbies")):
        spent, budget = getattr(receipt.spent, purse), getattr(receipt.budget, purse)
        if spent > budget:
            message = f"This takes {spent} {purse} points of {budget}. Give back {spent - budget}."
            yield Problem(rule, message, place)


def _notes(receipt: Receipt) -> Iterator[Problem]:
    profile = receipt.profile
    sheet, skills = profile.sheet, profile.setting.skills
    if (net := _net_shift(profile)) < 0:
        message = f"Attributes are cut by {-net} more than they are raised, which a house ruling allows."
        yield Problem(NET_CUT.id, message, "attributes")
    if profile.setting.archetypes and not sheet.archetype:
        yield Problem(ARCHETYPE_REQUIRED.id, "The setting has archetypes, and none is chosen.", "archetype")
    for item in sheet.equipment[:_ITEMS_CHECKED]:
        if warning := misspelt_item(profile.setting, item):
            yield Problem("plain-item", warning, "equipment")
    if sheet.wearing and profile.setting.armour and sheet.wearing not in profile.setting.armour:
        message = f"{sheet.wearing} is not armour here, and stops nothing."
        yield Problem("plain-item", f"{message} {suggest(sheet.wearing, profile.setting.armour)}", "wearing")
    for name in receipt.skills:
        for need in skills[name].requires:
            if need not in sheet.skills and profile.first_level(skills[need]) >= sheet.skills[name]:
                message = f"{name} rests on {need}, which is not bought. A house ruling allows that."
                yield Problem(PREREQUISITE_LEVEL.id, message, f"skills.{name}")


def overreach(sheet: Sheet, before: Sheet | None, setting: Setting) -> Iterator[Problem]:
    """Yield what a player's sheet claims that only the referee can give. It replaces `before`."""
    granted = before.spelt(setting) if before else Sheet(gifts=sheet.gifts)
    if not set(sheet.waivers) <= set(granted.waivers):
        yield Problem("referee-only", "Only the referee waives a rule. Give them this sheet.", "waivers")
    if not sheet.awards.items() <= granted.awards.items():
        yield Problem("referee-only", "Only the referee awards levels. Give them this sheet.", "awards")
    had, has = set(granted.gifts), set(sheet.gifts)
    gained = [name for name in sheet.gifts if name not in had and not granted.waives(Rule.LATE_GIFT, name)]
    # A gift that the setting has dropped or renamed leaves room for another.
    if len(gained) > sum(name not in setting.gifts for name in had - has):
        message = f"No gift is gained after creation. Remove {listed(gained)}, or ask for a waiver."
        yield Problem(Rule.LATE_GIFT, message, "gifts")
