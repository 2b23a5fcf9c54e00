"""What a character carries and wears."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    Belongings,
    By,
    Character,
    Scene,
    View,
    action,
    give_sheet,
    pick_short,
    require_sheet,
)
from rulewright.systems.icon.files import phrases
from rulewright.systems.icon.files.packs import pack_of
from rulewright.systems.icon.files.parts import ARMOUR, ITEM
from rulewright.systems.icon.play.inputs import Own
from rulewright.systems.icon.play.shelves import SHEETS
from rulewright.systems.icon.rules.rulings import RESISTANCE
from rulewright.systems.icon.rules.sheet import Weapon, spelt

MAX_CARRIED = 50

Item = Annotated[str, replace(ITEM, help="A weapon from the pack, or anything else.")]


def require_able_or_referee(scene: Scene, who: Character) -> None:
    """Refuse a player whose character cannot act. The referee may still change the sheet."""
    if not scene.view.seat.referee:
        scene.require_able(who)


def _carried(view: View, who: Character) -> list[str]:
    return require_sheet(view.state, SHEETS, who).carried


def _receive(scene: Scene, who: Character, thing: Weapon | str) -> None:
    sheet = require_sheet(scene.state, SHEETS, who)
    if len(sheet.carried) >= MAX_CARRIED:
        raise InputError(f"{who.name} can carry no more. Drop something first.")
    give_sheet(scene, who, sheet.holding(thing))


def _give_up(scene: Scene, who: Character, name: str) -> Weapon | str:
    sheet, thing = require_sheet(scene.state, SHEETS, who).giving_up(name)
    give_sheet(scene, who, sheet)
    return thing


def _hand_over(scene: Scene, giver: Character, taker: Character, name: str) -> None:
    _receive(scene, taker, _give_up(scene, giver, name))


@action("Pick up an item", by=By.ANYONE, name="pick-up", reviewed=True)
def pick_up(scene: Scene, who: Own, item: Item) -> None:
    """Add one thing to a sheet. The name of a weapon in the pack gives that weapon."""
    require_able_or_referee(scene, who)
    names = phrases.split_items(item)
    if len(names) != 1:
        raise InputError("Name one item, with no comma or semicolon.")
    weapons = pack_of(scene.state, who).weapons
    weapon = spelt(names[0], weapons)
    _receive(scene, who, weapons[weapon] if weapon else names[0])
    scene.tell(who.known, f"{who.name} now carries {weapon or names[0]}.")


@action("Drop an item", by=By.ANYONE, reviewed=True)
def drop(scene: Scene, who: Own, item: Annotated[str, ITEM]) -> None:
    """Take one weapon or item off a sheet."""
    require_able_or_referee(scene, who)
    name = pick_short(item, _carried(scene.view, who), f"item of {who.name}’s")
    _give_up(scene, who, name)
    scene.tell(who.known, f"{who.name} no longer carries {name}.")


@action("Change armour", by=By.ANYONE, reviewed=True)
def wear(scene: Scene, who: Own, armour: Annotated[int, ARMOUR]) -> None:
    """Change a character's armour."""
    require_able_or_referee(scene, who)
    sheet = replace(require_sheet(scene.state, SHEETS, who), armour=armour)
    give_sheet(scene, who, sheet)
    scene.tell(who.known, f"{who.name} has armour {armour}, and Resistance {sheet.resistance}.", RESISTANCE)


ACTIONS = (wear, pick_up, drop)
BELONGINGS = Belongings(carried=_carried, hand_over=_hand_over)
