"""Writing a sheet as TOML that reads back the same."""

from dataclasses import asdict
from typing import Any

import tomlkit

from rulewright.systems.timelord.abilities import SPECIAL, Ability
from rulewright.systems.timelord.sheet import Item, Sheet


def write(sheet: Sheet) -> str:
    experience = {"adventures": sheet.adventures, "log": [asdict(lesson) for lesson in sheet.lessons]}
    document = {
        "system": "timelord",
        "name": sheet.name,
        "background": sheet.background,
        "creation": sheet.rolls and _filled({"rolls": list(sheet.rolls), "spent": list(sheet.spent)}),
        "abilities": {ability.name: _value(ability) for ability in sheet.abilities},
        "rank": sheet.rank and _item(sheet.rank),
        "equipment": [_item(item) for item in sheet.equipment],
        "experience": _filled(experience),
    }
    return tomlkit.dumps(_filled(document))


def _value(ability: Ability) -> object:
    if ability.common or SPECIAL.get(ability.stem) == ability.under:
        return ability.value
    added = tomlkit.inline_table()
    added.update(under=ability.under, value=ability.value)
    return added


def _item(item: Item) -> dict[str, Any]:
    return _filled({key: str(it) if isinstance(it, str) else it for key, it in asdict(item).items()})


def _filled(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
