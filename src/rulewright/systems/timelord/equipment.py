"""Things gained and lost in play, tokens spent late, and blasters that run down."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import (
    REFEREE,
    By,
    Character,
    Choice,
    Number,
    Odds,
    Rulings,
    Scene,
    Setting,
    Shelf,
    State,
    Text,
    View,
    Who,
    action,
)
from rulewright.kit.cast import give_sheet
from rulewright.kit.names import fold
from rulewright.systems.timelord import creation
from rulewright.systems.timelord.abilities import HIGHEST, NAMES, SPECIAL
from rulewright.systems.timelord.builder import Purchase, Under
from rulewright.systems.timelord.difference import chances, contest
from rulewright.systems.timelord.phrases import read_item
from rulewright.systems.timelord.rulings import CHARGE, SAFE_COMBAT, UNRATED_CHARGE
from rulewright.systems.timelord.sheet import Device, Item, Kind, Sheet, sheet_of

FULL_CHARGE = 20

Own = Annotated[Character, Who("Who", own=True)]


@dataclass(frozen=True)
class Charge:
    rating: int
    shots: int = 0


CHARGES = Shelf("charges", Charge)
"""The referee's alone."""
EMPTY = Shelf("empty", bool)


def gun_key(who: Character, item: Item) -> str:
    return f"{who.id}/{fold(item.name)}"


def option(rulings: Rulings, setting: Setting[bool]) -> bool:
    """The three blaster options are part of safe combat."""
    return rulings[SAFE_COMBAT] and rulings[setting]


def charge_of(state: State, rulings: Rulings, who: Character, item: Item) -> Charge | None:
    if not option(rulings, CHARGE):
        return None
    usual = FULL_CHARGE if item.device is Device.INFALLIBLE else rulings[UNRATED_CHARGE]
    return state.get(CHARGES, gun_key(who, item)) or (Charge(usual) if item.kind is Kind.BLASTER else None)


def drain(scene: Scene, who: Character, item: Item) -> None:
    """After a shot, the shots so far are an ability that may beat the charge rating."""
    charge = charge_of(scene.state, scene.rulings, who, item)
    if charge is None:
        return
    charge = replace(charge, shots=charge.shots + 1)
    scene.put(CHARGES, gun_key(who, item), charge, REFEREE)
    scene.write(
        REFEREE, "note", f"Shot {charge.shots} from {who.name}’s {item.name}, of charge {charge.rating}:"
    )
    if contest(scene, charge.shots, charge.rating, ("runs_out", "holds"), seen=REFEREE, secret=REFEREE):
        scene.put(EMPTY, gun_key(who, item), True, who.known)
        scene.tell(who.known, f"{who.name}’s {item.name} is empty.")


def refill(scene: Scene, who: Character, item: Item, rating: int) -> None:
    key = gun_key(who, item)
    if scene.state.get(EMPTY, key):
        scene.tell(who.known, f"{who.name}’s {item.name} can fire again.")
        scene.drop(EMPTY, key)
    scene.put(CHARGES, key, Charge(rating), REFEREE)


def lose(scene: Scene, who: Character, item: Item) -> None:
    """The token that bought it does not come back."""
    sheet = sheet_of(scene.state, who).swapping(item, None)
    give_sheet(scene, who, replace(sheet, spent=(*sheet.spent, item.cost)) if item.cost else sheet)
    scene.drop(CHARGES, gun_key(who, item))
    scene.drop(EMPTY, gun_key(who, item))


_RATING = Number("Charge rating", 1, FULL_CHARGE, help="Secret. It counts if the charge ruling is on.")


@action("Give an item", by=By.REFEREE)
def give(
    scene: Scene,
    who: Own,
    item: Purchase,
    found: Annotated[
        int, Choice("If a blaster", {0: "Familiar", 6: "Found, Earth-built", 8: "Found, alien"})
    ] = 0,
    charge: Annotated[int | None, _RATING] = None,
) -> None:
    given = replace(read_item(item), cost=0)
    given = replace(given, puzzle=found if given.kind is Kind.BLASTER else 0)
    give_sheet(scene, who, sheet_of(scene.state, who).swapping(None, given))
    scene.tell(who.known, f"{who.name} gains: {given.name}.")
    if charge:
        refill(scene, who, given, charge)


@action("Drop", by=By.ANYONE)
def drop(scene: Scene, who: Own, item: Annotated[str, Text("Item", 200)]) -> None:
    dropped = sheet_of(scene.state, who).item(item)
    lose(scene, who, dropped)
    scene.tell(who.known, f"{who.name} loses: {dropped.name}.")


@action("Set the charge", by=By.REFEREE)
def recharge(
    scene: Scene, who: Own, item: Annotated[str, Text("Item", 200)], charge: Annotated[int, _RATING]
) -> None:
    gun = sheet_of(scene.state, who).item(item)
    scene.tell(REFEREE, f"{who.name}’s {gun.name} has a charge rating of {charge}.")
    refill(scene, who, gun, charge)


def _puzzle(state: State, who: Character, item: str, using: str) -> tuple[Sheet, Item, int]:
    sheet = sheet_of(state, who)
    blaster, ability = sheet.item(item), sheet.ability(using)
    if not blaster.puzzle:
        raise InputError(f"{who.name} already understands the {blaster.name}.")
    if ability.under != "Knowledge":
        raise InputError("Use Knowledge, or a special ability under it.")
    return sheet, blaster, sheet.total(ability)


def _understand_odds(view: View, who: Character, item: str, using: str = "Knowledge") -> list[Odds]:
    _, blaster, ability = _puzzle(view.state, who, item, using)
    return [chances("To understand it", ability, blaster.puzzle)]


@action("Work it out", by=By.ANYONE, rolls=True, odds=_understand_odds)
def understand(
    scene: Scene,
    who: Own,
    item: Annotated[str, Text("Item", 200)],
    using: Annotated[str, Text("Using")] = "Knowledge",
) -> None:
    sheet, blaster, ability = _puzzle(scene.state, who, item, using)
    scene.write(who.known, "title", f"{who.name} studies the {blaster.name}")
    if contest(scene, ability, blaster.puzzle, ("understood", "baffled"), seen=who.known, secret=who.known):
        give_sheet(scene, who, sheet.swapping(blaster, replace(blaster, puzzle=0)))


def _spend(scene: Scene, who: Character, sheet: Sheet, on: str) -> None:
    if not sheet.rolls:
        raise InputError(f"{who.name} was not built from tokens, so has none to spend.")
    if creation.payment(sheet).short:
        raise InputError(f"{who.name}’s kept tokens cannot pay for {on}. Choose a lower value.")
    creation.check(sheet, scene.rulings).insist()
    give_sheet(scene, who, sheet)
    scene.tell(who.known, f"{who.name} spends kept tokens on {on}.")


@action("Spend on an ability", by=By.ANYONE)
def spend(
    scene: Scene,
    who: Own,
    ability: Annotated[str, Text("Special ability", 60, suggestions=lambda view: list(SPECIAL))],
    value: Annotated[int, Number("Value", 1, 6)] = 1,
    under: Under = None,
) -> None:
    sheet = sheet_of(scene.state, who)
    talent = sheet.ability(ability, under)
    if talent.common or value <= talent.value:
        raise InputError("Kept tokens buy a new special ability, or a higher value in one.")
    _spend(scene, who, sheet.having(talent, value), f"{talent.name} {value}")


@action("Set an ability", by=By.REFEREE, name="set-ability")
def set_ability(
    scene: Scene,
    who: Own,
    ability: Annotated[str, Text("Ability", 60, suggestions=lambda view: list(NAMES))],
    value: Annotated[int, Number("Value", 0, HIGHEST)],
    under: Under = None,
) -> None:
    sheet = sheet_of(scene.state, who)
    changed = sheet.ability(ability, under)
    sheet = sheet.having(changed, value)
    scene.tell(who.known, f"The referee sets {who.name}’s {changed.name} to {value}.")
    if sheet.rolls and creation.check(sheet, scene.rulings).problems:
        sheet = replace(sheet, rolls=None)
        scene.tell(who.known, "Tokens could not build that, so the sheet now counts as ready-made.")
    creation.check(sheet, scene.rulings).insist()
    give_sheet(scene, who, sheet)


ACTIONS = (give, drop, recharge, understand, spend, set_ability)
