"""Writing a sheet as TOML that reads back the same."""

import tomlkit
from tomlkit.items import Array

from rulewright.kit import inline
from rulewright.systems.icon.files.packs import shipped
from rulewright.systems.icon.rules.pack import Pack, Quality
from rulewright.systems.icon.rules.sheet import Sheet, Skill, stem


def write(sheet: Sheet) -> str:
    """Return a sheet as TOML. What the shipped pack lacks is spelt out, so that it needs no pack."""
    pack = Pack() if sheet.pack else shipped()
    document = {
        "system": "icon",
        "pack": sheet.pack,
        "name": sheet.name,
        "rank": sheet.rank,
        "template": sheet.template,
        "overlay": sheet.overlay,
        "background": sheet.background,
        "courage": sheet.courage,
        "armour": sheet.armour,
        "experience": sheet.experience,
        "experience_spent": sheet.experience_spent,
        "skills": _lines([_skill(skill, pack) for skill in sheet.skills]),
        "advantages": _qualities(sheet.advantages, pack.advantages),
        "disadvantages": _qualities(sheet.disadvantages, pack.disadvantages),
        "items": list(sheet.items),
        "attributes": sheet.attributes,
        "edges": sheet.edges,
        "renown": sheet.renown,
        "weapons": {it.name: inline({"skill": it.skill, "damage": it.damage}) for it in sheet.weapons},
    }
    return tomlkit.dumps({key: value for key, value in document.items() if value or key == "courage"})


def _lines(phrases: list[str]) -> Array:
    array = tomlkit.array().multiline(True)
    array.extend(phrases)
    return array


def _skill(skill: Skill, pack: Pack) -> str:
    listed = pack.skills.get(skill.name)
    return str(skill) if listed and listed.on == skill.on else f"{skill} on {skill.on}"


def _qualities(qualities: dict[str, int], listed: dict[str, Quality]) -> list[str]:
    usual = {name: quality.points for name, quality in listed.items()}
    return [
        name if usual.get(stem(name)) == points else f"{name} {points}" for name, points in qualities.items()
    ]
