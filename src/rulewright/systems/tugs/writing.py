"""Writing a sheet, or a skill's line of a setting, as TOML that reads back the same."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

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
        "hobbies": {name: _inline(asdict(hobby)) for name, hobby in sheet.hobbies.items()},
        "awards": sheet.awards,
        "waivers": [
            _filled({"rule": str(it.rule), "only": it.only, "reason": it.reason}) for it in sheet.waivers
        ],
    }
    return tomlkit.dumps(_filled(document))


def skill_line(skill: Skill) -> str:
    fields = {
        "attribute": skill.attribute,
        "difficulty": str(skill.difficulty),
        "category": str(skill.category),
        "cascade": skill.cascade,
        "requires": skill.requires[0] if len(skill.requires) == 1 else list(skill.requires),
        "about": skill.about,
    }
    pairs = ", ".join(f"{key} = {tomlkit.item(value).as_string()}" for key, value in _filled(fields).items())
    return f"{tomlkit.key(skill.name).as_string()} = {{ {pairs} }}"


def _inline(fields: Mapping[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(fields)
    return table


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
