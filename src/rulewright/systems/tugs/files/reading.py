"""Reading a file for TUGS, which is a character's sheet or a setting."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright import InputError
from rulewright.kit import (
    Choice,
    Findings,
    Number,
    Origin,
    Places,
    Rulings,
    Section,
    Text,
    fold,
    read_document,
)
from rulewright.systems.tugs.files.entries import NAME, named, names_in
from rulewright.systems.tugs.files.library import find_setting, review_document
from rulewright.systems.tugs.files.setting_reader import is_setting
from rulewright.systems.tugs.rules.creation import appraise
from rulewright.systems.tugs.rules.setting import MAX_OTHERS, MAX_SKILLS, OLDEST, Index, Setting, Trait
from rulewright.systems.tugs.rules.sheet import Hobby, Rule, Sheet, Waiver
from rulewright.systems.tugs.rules.skills import HIGHEST, hobby_start

BACKGROUND = Text("Background", 4000, lines=True)
YEARS = Number("Age", 1, OLDEST)
REFERENCE = Text("Setting", 250)
ITEM = Text("Item", 60)
REASON = Text("Reason", 200)
RULE = Choice("Rule", {rule: rule.replace("-", " ").capitalize() for rule in Rule})


def read_file(text: str, origin: Origin) -> tuple[Sheet | None, Findings]:
    """Read and check a sheet, in the setting that it names. A setting is checked too, and gives no sheet."""
    root = read_document(text, Findings())
    if is_setting(root):
        review = review_document(root, origin.rulings)
        return None, Findings(list(review.problems), list(review.notes))
    if not (reference := root.get("setting", REFERENCE)):
        raise InputError('A sheet names its setting: add setting = "FILE". A setting says kind = "setting".')
    return check_sheet(root, find_setting(reference, origin.folder), origin.rulings)


def check_sheet(root: Section, setting: Setting, rulings: Rulings) -> tuple[Sheet, Findings]:
    """Return the sheet in a document, with all that is wrong with it in this setting."""
    appraisal, findings = appraise(_sheet(root, setting), setting, rulings), root.owner.findings
    Places(root).add(findings, appraisal.findings)
    return replace(appraisal.profile.pinned, read_with=setting), findings


def read_sheet(text: str, setting: Setting) -> Sheet:
    """Return the sheet in a TOML text, legal or not. Raises `InputError` if it cannot be read."""
    findings = Findings()
    sheet = _sheet(read_document(text, findings), setting)
    findings.insist()
    return sheet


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
    equipment, wearing = _equipment(root, setting)
    root.finish()
    return replace(sheet, hobbies=hobbies, equipment=equipment, wearing=wearing)


def _equipment(root: Section, setting: Setting) -> tuple[tuple[str, ...], str]:
    """Return what is carried, and what of it is worn. Worn armour need not be listed twice."""
    entries, gear = root.items("equipment"), Index("item", {**setting.weapons, **setting.armour})
    # In a list each text is one item, which may hold a comma.
    is_list = isinstance(getattr(root.entry("equipment"), "value", None), list)
    entries = entries if is_list else [replace(at, value=name) for name, at in names_in(entries, gear)]
    items = [gear.spelt(name) for entry in entries if fold(name := entry.read(ITEM) or "")]
    wearing = gear.spelt(root.get("wearing", ITEM) or "")
    if wearing and wearing not in items:
        items.append(wearing)
    if len(items) > MAX_OTHERS:
        raise InputError(f"A sheet holds {MAX_OTHERS} items. Remove some.")
    return tuple(items), wearing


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
