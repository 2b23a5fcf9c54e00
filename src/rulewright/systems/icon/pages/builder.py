"""What the builder's page is given: the receipt, and a button for each thing that can be bought."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rulewright.kit import View
from rulewright.systems.icon.files.packs import pack_of, shipped_text
from rulewright.systems.icon.play.builder import buy, open_build, set_skill
from rulewright.systems.icon.rules import creation
from rulewright.systems.icon.rules.pack import Pack, Quality
from rulewright.systems.icon.rules.sheet import (
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    HIGHEST_EDGE,
    USUAL_SKILL,
    Sheet,
    Skill,
)

Command = dict[str, Any]


class Row(NamedTuple):
    """Something with a level, and for each level on offer the command that buys it."""

    name: str
    level: int
    choices: dict[int, Command]
    minor: bool = False
    signed: bool = False


def _purchases(name: str, levels: range) -> dict[int, Command]:
    return {level: {"do": buy.name, "buy": f"{name} {level}"} for level in levels}


def _attribute_rows(sheet: Sheet, base: Sheet) -> Iterator[Row]:
    for name, edges in ATTRIBUTES.items():
        levels = range(base.attributes[name], HIGHEST_ATTRIBUTE + 1)
        yield Row(name, sheet.attributes[name], _purchases(name, levels))
        for edge in edges if sheet.attributes[name] else ():
            choices = _purchases(edge, range(-HIGHEST_EDGE, HIGHEST_EDGE + 1))
            yield Row(edge, sheet.edges.get(edge, 0), choices, minor=True, signed=True)


def _skill_rows(skill: Skill, given: Skill | None) -> Iterator[Row]:
    command = {"do": set_skill.name, "skill": skill.name}
    levels = range(given.level if given else 1, USUAL_SKILL + 1)
    yield Row(skill.name, skill.level, {level: {**command, "level": level} for level in levels})
    for name, level in skill.specializations.items():
        lowest = max(skill.level + 1, given.specializations.get(name, 0) if given else 0)
        levels = range(lowest, USUAL_SKILL + 2)
        choices = {it: {**command, "specialization": name, "level": it} for it in levels}
        yield Row(name, level, choices, minor=True)


def _on_offer(sheet: Sheet, pack: Pack) -> Iterator[tuple[str, str]]:
    """Yield each skill and specialization that the sheet lacks, with the phrase that buys it."""
    for name, listed in pack.skills.items():
        skill = sheet.skill(name) or Skill(name, listed.on, 1)
        if not sheet.attributes[skill.attribute]:
            continue
        if not (sheet.skill(name) or (listed.must_specialize and listed.specializations)):
            yield name, str(skill)
        for each in listed.specializations:
            if each not in skill.specializations:
                gained = {**skill.specializations, each: skill.level + 1}
                yield f"{name} ({each})", str(replace(skill, specializations=gained))


def _priced(qualities: dict[str, Quality], verb: str) -> list[tuple[str, str]]:
    return [(f"{name}, {verb} {it.points}. {it.about}", name) for name, it in qualities.items()]


def context(view: View) -> dict[str, Any]:
    """Return the variables of the builder."""
    build, pack = open_build(view), pack_of(view.state)
    start = {"build": build, "pack": pack, "shipped_text": shipped_text()}
    if not (build.template and build.overlay):
        return start | {"sheet": None}
    sheet, base = build.sheet(pack, view.rulings), creation.foundation(pack, build.template, build.overlay)
    usable = (skill for skill in sheet.skills if sheet.attributes[skill.attribute])
    return start | {
        "sheet": sheet,
        "findings": creation.check_new(sheet, pack, view.rulings),
        "receipt": creation.receipt(sheet, pack, view.rulings),
        "attributes": list(_attribute_rows(sheet, base)),
        "skills": [row for skill in usable for row in _skill_rows(skill, base.skill(skill.name))],
        "offers": list(_on_offer(sheet, pack)),
        "advantages": _priced(pack.advantages, "costs"),
        "disadvantages": _priced(pack.disadvantages, "gives"),
    }
