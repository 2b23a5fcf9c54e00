"""Things gained and lost in play, tokens spent late, and blasters that run down."""

from dataclasses import replace
from itertools import count
from typing import Annotated

from rulewright import InputError
from rulewright.kit import (
    REFEREE,
    Belongings,
    By,
    Character,
    Choice,
    Number,
    Scene,
    Text,
    action,
    fold,
    give_sheet,
)
from rulewright.systems.timelord.files.phrases import read_item
from rulewright.systems.timelord.play.inputs import ItemName, Own, Purchase, SpecialAbility, Under
from rulewright.systems.timelord.play.shelves import CHARGES, EMPTY, charge_of, gun_key, is_empty, sheet_of
from rulewright.systems.timelord.rules import creation
from rulewright.systems.timelord.rules.abilities import HIGHEST, NAMES
from rulewright.systems.timelord.rules.blasters import FULL_CHARGE, Charge
from rulewright.systems.timelord.rules.checks import Outcome, chance_of
from rulewright.systems.timelord.rules.sheet import Item, Kind, Sheet


def drain(scene: Scene, who: Character, item: Item) -> None:
    """Count a shot against a gun's charge, and roll to see if it was the last."""
    charge = charge_of(scene.state, scene.rulings, who, item)
    if charge is None:
        return
    charge = charge.after_a_shot()
    scene.put(CHARGES, gun_key(who, item), charge, REFEREE)
    scene.write(
        REFEREE, "title", f"Shot {charge.shots} from {who.name}’s {item.name}, of charge {charge.rating}"
    )
    words = {Outcome.SUCCESS: "runs_out", Outcome.FAILURE: "holds"}
    if scene.roll(charge.running_out(), seen=REFEREE, secret=REFEREE, worded=words) is Outcome.SUCCESS:
        scene.put(EMPTY, gun_key(who, item), True, who.known)
        scene.tell(who.known, f"{who.name}’s {item.name} is empty.")


def refill(scene: Scene, who: Character, item: Item, rating: int) -> None:
    """Give a gun a fresh charge."""
    key = gun_key(who, item)
    if scene.state.get(EMPTY, key):
        scene.tell(who.known, f"{who.name}’s {item.name} can fire again.")
        scene.drop(EMPTY, key)
    scene.put(CHARGES, key, Charge(rating), REFEREE)


def lose(scene: Scene, who: Character, item: Item) -> None:
    """Take an item off a sheet. The token that bought it does not come back."""
    sheet = sheet_of(scene.state, who).swapping(item, None)
    give_sheet(scene, who, replace(sheet, spent=(*sheet.spent, item.cost)) if item.cost else sheet)
    if all(fold(other.name) != fold(item.name) for other in sheet.equipment):
        scene.drop(CHARGES, gun_key(who, item))
        scene.drop(EMPTY, gun_key(who, item))


def _hand_over(scene: Scene, giver: Character, taker: Character, name: str) -> None:
    """Move an item between two sheets. A gun keeps its charge."""
    item, sheet = sheet_of(scene.state, giver).item(name), sheet_of(scene.state, taker)
    charge, empty = scene.state.get(CHARGES, gun_key(giver, item)), is_empty(scene.state, giver, item)
    lose(scene, giver, item)
    received = replace(item, name=_free_name(sheet, item), cost=0)
    give_sheet(scene, taker, sheet.swapping(None, received))
    if charge:
        scene.put(CHARGES, gun_key(taker, received), charge, REFEREE)
    if empty:
        scene.put(EMPTY, gun_key(taker, received), True, taker.known)


def _free_name(sheet: Sheet, item: Item) -> str:
    """Return what to call an item on a sheet. A weapon is chosen by its name, so a second is numbered."""
    taken = {fold(each.name) for each in sheet.equipment} if item.kind else set()
    names = (f"{item.name[:190]} {number}" if number > 1 else item.name for number in count(1))
    return next(name for name in names if fold(name) not in taken)


BELONGINGS = Belongings(
    carried=lambda view, who: [item.name for item in sheet_of(view.state, who).equipment],
    hand_over=_hand_over,
)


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
    """Add an item that was found or issued."""
    given = replace(read_item(item), cost=0)
    given = replace(given, puzzle=found if given.kind is Kind.BLASTER else 0)
    give_sheet(scene, who, sheet_of(scene.state, who).swapping(None, given))
    figures = f" ({given.details})" if given.details else ""
    scene.tell(who.known, f"{who.name} gains: {given.name}{figures}.")
    if charge:
        refill(scene, who, given, charge)


@action("Drop", by=By.ANYONE, reviewed=True)
def drop(scene: Scene, who: Own, item: ItemName) -> None:
    """Give up an item. The referee may also take one from someone who is down."""
    if not scene.view.seat.referee:
        scene.require_able(who)
    dropped = sheet_of(scene.state, who).item(item)
    lose(scene, who, dropped)
    scene.tell(who.known, f"{who.name} loses: {dropped.name}.")


@action("Set the charge", by=By.REFEREE)
def recharge(scene: Scene, who: Own, item: ItemName, charge: Annotated[int, _RATING]) -> None:
    """Set a gun's secret charge rating."""
    gun = sheet_of(scene.state, who).item(item)
    scene.tell(REFEREE, f"{who.name}’s {gun.name} has a charge rating of {charge}.")
    refill(scene, who, gun, charge)


@action("Work it out", by=By.ANYONE, rolls=True, shows_odds=True)
def understand(
    scene: Scene,
    who: Own,
    item: ItemName,
    using: Annotated[str, Text("Using")] = "Knowledge",
) -> None:
    """Test Knowledge to work out a found blaster."""
    scene.require_able(who)
    sheet = sheet_of(scene.state, who)
    blaster, ability = sheet.item(item), sheet.ability(using)
    if not blaster.puzzle:
        raise InputError(f"{who.name} already understands the {blaster.name}.")
    if ability.under != "Knowledge":
        raise InputError("Use Knowledge, or a special ability under it.")
    scene.announce(who, who.known, f"{who.name} studies the {blaster.name}")
    chance = chance_of("To understand it", sheet.total(ability), blaster.puzzle)
    words = {Outcome.SUCCESS: "understood", Outcome.FAILURE: "baffled"}
    if scene.roll(chance, seen=who.known, secret=who.known, worded=words) is Outcome.SUCCESS:
        give_sheet(scene, who, sheet.swapping(blaster, replace(blaster, puzzle=0)))


def _spend(scene: Scene, who: Character, sheet: Sheet, on: str) -> None:
    if not sheet.rolls:
        raise InputError(f"{who.name} was not built from tokens, so has none to spend.")
    if creation.payment(sheet).short:
        raise InputError(f"{who.name}’s kept tokens cannot pay for {on}. Choose a lower value.")
    creation.check(sheet, scene.rulings).insist()
    give_sheet(scene, who, sheet)
    scene.tell(who.known, f"{who.name} spends kept tokens on {on}.")


@action("Spend on an ability", by=By.ANYONE, reviewed=True)
def spend(
    scene: Scene,
    who: Own,
    ability: SpecialAbility,
    value: Annotated[int, Number("Value", 1, 6)] = 1,
    under: Under = None,
) -> None:
    """Spend tokens that were kept from creation."""
    scene.require_able(who)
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
    """Change an ability with no roll and no tokens."""
    sheet = sheet_of(scene.state, who)
    changed = sheet.ability(ability, under)
    sheet = sheet.granting(changed, value)
    # The referee is held only to what binds a ready-made sheet.
    creation.check(replace(sheet, rolls=None), scene.rulings).insist()
    give_sheet(scene, who, sheet)
    scene.tell(who.known, f"The referee sets {who.name}’s {changed.name} to {value}.")


ACTIONS = (give, drop, recharge, understand, spend, set_ability)
