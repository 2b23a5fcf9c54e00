"""Reading a file for TUGS, which is a character's sheet or a setting."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.errors import InputError
from rulewright.kit import Choice, Findings, Number, Origin, Problem, Text
from rulewright.kit.document import Section, read_document
from rulewright.kit.names import fold, listed
from rulewright.systems.tugs import library
from rulewright.systems.tugs.creation import appraise
from rulewright.systems.tugs.entries import NAME, by_line, named, names_in, placed
from rulewright.systems.tugs.setting import Index, Setting, Trait
from rulewright.systems.tugs.setting_reader import MAX_OTHERS, MAX_SKILLS, OLDEST, is_setting
from rulewright.systems.tugs.sheet import SHEETS, Hobby, Rule, Sheet, Waiver
from rulewright.systems.tugs.skills import HIGHEST, hobby_start

BACKGROUND = Text("Background", 4000, lines=True)
YEARS = Number("Age", 1, OLDEST)
REFERENCE = Text("Setting", 250)
REASON = Text("Reason", 200)
RULE = Choice("Rule", {rule: rule.replace("-", " ").capitalize() for rule in Rule})


def read(text: str, origin: Origin) -> tuple[Sheet | None, Findings]:
    findings = Findings()
    root = read_document(text, findings)
    if is_setting(root):
        if origin.view:
            raise InputError("That is a setting, not a character. The referee puts it in under Setting.")
        review = library.review_document(root, origin.rulings)
        return None, Findings(list(review.problems), list(review.notes))

    setting = _setting(root.get("setting", REFERENCE) or "", origin)
    appraisal = appraise(_sheet(root, setting), setting, origin.rulings)
    sheet, problems = appraisal.profile.pinned, [*findings.problems, *appraisal.problems]
    if view := origin.view:
        if problems and library.ships(sheet.setting) and fold(sheet.setting) != fold(setting.name):
            message = f"This sheet is for {sheet.setting}, and the table plays {setting.name}."
            problems.append(Problem("setting", message, "setting"))
        if not view.seat.referee:
            problems += overreach(sheet, view.state.get(SHEETS, origin.who.id) if origin.who else None)
        sheet = replace(sheet, setting=setting.name)
    problems = sorted(placed(problems, root), key=by_line)
    notes = placed(appraisal.notes, root)
    return replace(sheet, read_with=setting), Findings(problems, notes, appraisal.to_json())


def read_sheet(text: str, setting: Setting) -> Sheet:
    """The sheet that a TOML text describes, legal or not. Raises `InputError` if it cannot be read."""
    findings = Findings()
    sheet = _sheet(read_document(text, findings), setting)
    findings.insist()
    return sheet


def _setting(reference: str, origin: Origin) -> Setting:
    if origin.view:
        return library.setting_at_table(origin.view.state, reference)
    if not reference:
        raise InputError('A sheet names its setting: add setting = "FILE". A setting says kind = "setting".')
    return library.find_setting(reference, origin.folder)


def _sheet(root: Section, setting: Setting) -> Sheet:
    def numbers(table: str, least: int) -> dict[str, int]:
        entries = named(root.section(table), MAX_SKILLS).items()
        values = {name: entry.read(Number(name, least, HIGHEST)) for name, entry in entries}
        return {name: value for name, value in values.items() if value is not None}

    root.entry("system")
    waivers = root.items("waivers")
    if len(waivers) > MAX_OTHERS:
        raise InputError(f"A sheet holds {MAX_OTHERS} waivers. Remove some.")
    sheet = Sheet(
        name=root.get("name", NAME, required=True) or "",
        setting=root.get("setting", REFERENCE) or "",
        race=root.get("race", NAME) or "",
        archetype=root.get("archetype", NAME) or "",
        age=root.get("age", YEARS),
        attributes=numbers("attributes", 1),
        skills=numbers("skills", 0),
        hobby_levels={name: count for name, count in numbers("hobby_levels", 0).items() if count},
        gifts=_traits(root, setting.gifts),
        drawbacks=_traits(root, setting.drawbacks),
        awards={name: count for name, count in numbers("awards", 0).items() if count},
        waivers=tuple(waiver for entry in waivers for waiver in _waiver(entry.section())),
        background=root.get("background", BACKGROUND) or "",
    ).spelt(setting)
    attributes = Index("attribute", setting.averages(sheet.race) | sheet.attributes)
    hobbies = dict(_hobbies(root, attributes))
    root.finish()
    return replace(sheet, hobbies=hobbies)


def _traits(root: Section, index: Index[Trait]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for name, entry in names_in(root.items(f"{index.what}s"), index):
        if fold(name) in found:
            entry.problem("duplicate", f"{name} is given twice. Keep one.")
        found[fold(name)] = name
    return tuple(found.values())


def _hobbies(root: Section, attributes: Index[int]) -> Iterator[tuple[str, Hobby]]:
    for name, entry in named(root.section("hobbies"), MAX_OTHERS).items():
        if not isinstance(fields := entry.value, Section):
            entry.problem("bad-value", f'Write the hobby as {name} = {{ attribute = "…", level = 9 }}.')
            continue
        level = fields.get("level", Number(name, 0, HIGHEST))
        if attribute := attributes.spelt(fields.get("attribute", NAME, required=True) or ""):
            start = hobby_start(attributes.get(attribute, 1))
            yield name, Hobby(attribute, start if level is None else level)


def _waiver(fields: Section) -> Iterator[Waiver]:
    rule, reason = fields.get("rule", RULE, required=True), fields.get("reason", REASON, required=True)
    only = fields.get("only", NAME) or ""
    if rule and reason:
        yield Waiver(rule, reason, only)


def overreach(sheet: Sheet, before: Sheet | None) -> Iterator[Problem]:
    """What a player's sheet claims that only the referee can give. `before` is the one that it replaces."""
    granted = before or Sheet(gifts=sheet.gifts)
    if not set(sheet.waivers) <= set(granted.waivers):
        yield Problem("referee-only", "Only the referee waives a rule. Give them this sheet.", "waivers")
    if not sheet.awards.items() <= granted.awards.items():
        yield Problem("referee-only", "Only the referee awards levels. Give them this sheet.", "awards")
    had = set(map(fold, granted.gifts))
    if gained := [name for name in sheet.gifts if fold(name) not in had]:
        yield Problem("late-gift", f"No gift is gained after creation. Remove {listed(gained)}.", "gifts")
