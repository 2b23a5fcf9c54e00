"""Writing a sheet, or a skill's line of a setting, as TOML that reads back the same."""

from dataclasses import asdict

import tomlkit

from rulewright.kit import filled, inline, write_document
from rulewright.systems.tugs.sheet import Sheet
from rulewright.systems.tugs.skills import Skill


def write(sheet: Sheet) -> str:
    """A sheet as TOML."""
    document = {
        "system": "tugs",
        "setting": sheet.setting,
        "name": sheet.name,
        "race": sheet.race,
        "archetype": sheet.archetype,
        "age": sheet.age,
        "gifts": list(sheet.gifts),
        "drawbacks": list(sheet.drawbacks),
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


def skill_line(skill: Skill) -> str:
    fields = {
        "attribute": skill.attribute,
        "difficulty": str(skill.difficulty),
        "category": str(skill.category),
        "cascade": skill.cascade,
        "requires": skill.requires[0] if len(skill.requires) == 1 else list(skill.requires),
        "about": skill.about,
    }
    pairs = ", ".join(f"{key} = {tomlkit.item(value).as_string()}" for key, value in filled(fields).items())
    return f"{tomlkit.key(skill.name).as_string()} = {{ {pairs} }}"
