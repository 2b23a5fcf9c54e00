"""Writing a sheet, or a skill's line of a setting, as TOML that reads back the same."""

from dataclasses import asdict
from typing import Any

import tomlkit
from pydantic import TypeAdapter

from rulewright.kit import filled, inline, write_document
from rulewright.systems.tugs.rules.sheet import Sheet
from rulewright.systems.tugs.rules.skills import Skill


def write(sheet: Sheet) -> str:
    """Return a sheet as TOML."""
    document = {
        "system": "tugs",
        "setting": sheet.setting,
        "name": sheet.name,
        "race": sheet.race,
        "archetype": sheet.archetype,
        "age": sheet.age,
        "gifts": list(sheet.gifts),
        "drawbacks": list(sheet.drawbacks),
        "equipment": list(sheet.equipment),
        "wearing": sheet.wearing,
        "background": sheet.background,
        "attributes": sheet.attributes,
        "skills": dict(sorted(sheet.skills.items())),
        "hobby_levels": sheet.hobby_levels,
        "hobbies": {name: inline(asdict(hobby)) for name, hobby in sheet.hobbies.items()},
        "awards": sheet.awards,
        "waivers": [
            filled({"rule": str(it.rule), "only": it.only, "reason": it.reason}) for it in sheet.waivers
        ],
    }
    return write_document(document)


def sheet_json(sheet: Sheet) -> Any:
    """Return a sheet as JSON, as a table stores it."""
    return TypeAdapter(Sheet).dump_python(sheet, mode="json")


def skill_line(skill: Skill) -> str:
    """Return a skill as one line of a setting."""
    fields = {
        "attribute": skill.attribute,
        "difficulty": str(skill.difficulty),
        "category": str(skill.category),
        "cascade": skill.cascade,
        "requires": skill.requires[0] if len(skill.requires) == 1 else list(skill.requires),
        "heals": skill.heals,
        "about": skill.about,
    }
    pairs = ", ".join(f"{key} = {tomlkit.item(value).as_string()}" for key, value in filled(fields).items())
    return f"{tomlkit.key(skill.name).as_string()} = {{ {pairs} }}"
