"""What characters carry and wear."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    Belongings,
    By,
    Character,
    Scene,
    Text,
    View,
    action,
    fold,
    give_sheet,
    pick_short,
    require_sheet,
)
from rulewright.systems.tugs.files.reading import ITEM
from rulewright.systems.tugs.play.inputs import Own
from rulewright.systems.tugs.play.shelves import SHEETS, is_struck, profile_of
from rulewright.systems.tugs.rules.equipment import misspelt_item, portable, with_item, without_item
from rulewright.systems.tugs.rules.profile import Profile
from rulewright.systems.tugs.rules.sheet import Sheet

ItemName = Annotated[str, ITEM]


def _profile(scene: Scene, who: Character) -> Profile:
    """Return the numbers of a character whose equipment is about to change."""
    require_sheet(scene.state, SHEETS, who)
    if not scene.view.seat.referee or is_struck(scene.state, who):
        scene.require_able(who)
    return profile_of(scene.state, who)


@action("Add an item", by=By.ANYONE, reviewed=True)
def equip(scene: Scene, who: Own, item: ItemName) -> None:
    """Add a weapon or armour of the setting, or any plain item. A first armour is put on."""
    profile = _profile(scene, who)
    setting = profile.setting
    item = setting.item(item)
    if not fold(item):
        raise InputError("Give the item a name.")
    sheet = with_item(profile.sheet, item)
    if item in setting.armour and not sheet.wearing:
        sheet = replace(sheet, wearing=item)
    give_sheet(scene, who, sheet)
    scene.tell(
        who.known, f"{who.name} {'puts on' if sheet.wearing != profile.sheet.wearing else 'gets'} {item}."
    )
    if note := misspelt_item(setting, item):
        scene.write(who.played, "note", note)


@action("Drop an item", by=By.ANYONE, reviewed=True)
def unequip(scene: Scene, who: Own, item: ItemName) -> None:
    """Take one item off a sheet."""
    sheet = _profile(scene, who).sheet
    item = pick_short(item, sheet.equipment, f"item of {who.name}’s")
    give_sheet(scene, who, without_item(sheet, item))
    scene.tell(who.known, f"{who.name} drops {item}.")


def wearable(profile: Profile) -> list[str]:
    """Return the armour among a character's equipment."""
    return [item for item in dict.fromkeys(profile.sheet.equipment) if item in profile.setting.armour]


@action("Wear", by=By.ANYONE, reviewed=True)
def wear(
    scene: Scene, who: Own, item: Annotated[str, Text("Armour", 60, help="Empty for none.")] = ""
) -> None:
    """Put on armour that is carried, in place of any other, or take it off."""
    profile = _profile(scene, who)
    item = item and pick_short(item, wearable(profile), f"armour of {who.name}’s")
    if item == profile.sheet.wearing:
        raise InputError(f"{who.name} is wearing {item or 'no armour'} already.")
    give_sheet(scene, who, replace(profile.sheet, wearing=item))
    change = f"puts on {item}" if item else f"takes off {profile.sheet.wearing}"
    scene.tell(who.known, f"{who.name} {change}.")


def _hand_over(scene: Scene, giver: Character, taker: Character, item: str) -> None:
    """Pass an item on. A taker with no sheet gets an average one, since a refusal would betray that."""
    profile = profile_of(scene.state, giver)
    theirs = scene.state.get(SHEETS, taker.id) or Sheet(setting=profile.setting.name)
    give_sheet(scene, giver, without_item(profile.sheet, item))
    give_sheet(scene, taker, with_item(theirs, item))


def _carried(view: View, who: Character) -> list[str]:
    """Return what can be handed over. Nothing can while a blow waits, since armour may meet it."""
    return [] if is_struck(view.state, who) else portable(profile_of(view.state, who))


BELONGINGS = Belongings(carried=_carried, hand_over=_hand_over)
ACTIONS = (equip, unequip, wear)
