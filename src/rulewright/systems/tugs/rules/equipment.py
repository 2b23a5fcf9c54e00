"""Gaining and losing equipment."""

from dataclasses import replace
from functools import lru_cache

from rulewright import InputError
from rulewright.kit import nearest
from rulewright.systems.tugs.rules.gear import WeaponKind
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.setting import MAX_OTHERS, Setting
from rulewright.systems.tugs.rules.sheet import Sheet


def portable(profile: Profile) -> list[str]:
    """Return the equipment that can be handed over, which a bite cannot."""
    weapons = profile.setting.weapons
    fixed = {name for name in profile.weapons if weapons[name].kind is WeaponKind.NATURAL}
    return [name for name in dict.fromkeys(profile.sheet.equipment) if name not in fixed]


def with_item(sheet: Sheet, item: str) -> Sheet:
    """Return the sheet with one more item, which is carried and not worn."""
    if len(sheet.equipment) >= MAX_OTHERS:
        raise InputError(f"A sheet holds {MAX_OTHERS} items. Drop one first.")
    return replace(sheet, equipment=(*sheet.equipment, item))


def without_item(sheet: Sheet, item: str) -> Sheet:
    """Return the sheet with one of an item gone. Armour stays on if there was a spare."""
    equipment = list(sheet.equipment)
    equipment.remove(item)
    wearing = sheet.wearing if sheet.wearing in equipment else ""
    return replace(sheet, equipment=tuple(equipment), wearing=wearing)


@lru_cache(maxsize=1024)
def misspelt_item(setting: Setting, item: str) -> str | None:
    """Return a warning if a plain item's name is close to that of a weapon or armour."""
    gear = (*setting.weapons, *setting.armour)
    if item not in gear and (meant := nearest(item, gear, cutoff=0.8)):
        return f"{item} is a plain item, with no effect in a fight. Did you mean {meant}?"
    return None


def gear_of(setting: Setting) -> list[str]:
    """Return the weapons and armour that a sheet can list."""
    listable = (WeaponKind.CARRIED, WeaponKind.NATURAL)
    return [*(name for name, it in setting.weapons.items() if it.kind in listable), *setting.armour]
