"""Writing a sheet as TOML that reads back the same."""

from dataclasses import asdict
from typing import Any

from rulewright.kit import filled, inline, write_document
from rulewright.systems.timelord.rules.abilities import SPECIAL, Ability
from rulewright.systems.timelord.rules.sheet import Item, Sheet


def write(sheet: Sheet) -> str:
    """Return a sheet as TOML."""
    experience = {"adventures": sheet.adventures, "log": [asdict(lesson) for lesson in sheet.lessons]}
    granted = {ability.name: _value(ability) for ability in sheet.granted}
    creation = {"rolls": list(sheet.rolls or ()), "spent": list(sheet.spent), "granted": granted}
    document = {
        "system": "timelord",
        "name": sheet.name,
        "background": sheet.background,
        "creation": sheet.rolls and filled(creation),
        "abilities": {ability.name: _value(ability) for ability in sheet.abilities},
        "rank": sheet.rank and _item(sheet.rank),
        "equipment": [_item(item) for item in sheet.equipment],
        "experience": filled(experience),
    }
    return write_document(document)


def _value(ability: Ability) -> object:
    if ability.common or SPECIAL.get(ability.stem) == ability.under:
        return ability.value
    return inline({"under": ability.under, "value": ability.value})


def _item(item: Item) -> dict[str, Any]:
    return filled({key: str(it) if isinstance(it, str) else it for key, it in asdict(item).items()})
