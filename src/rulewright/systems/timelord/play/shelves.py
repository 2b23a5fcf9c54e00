"""What a table stores, and the ways to read it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rulewright.kit import (
    CHARACTERS,
    REFEREE,
    Character,
    Rulings,
    Scene,
    Shelf,
    State,
    View,
    distance,
    fold,
    in_order,
    is_apart,
    require_sheet,
    steps,
)
from rulewright.systems.timelord.rules import blasters
from rulewright.systems.timelord.rules.blasters import Charge
from rulewright.systems.timelord.rules.health import Boxes, Health, Status, Untold
from rulewright.systems.timelord.rules.sheet import Item, Sheet
from rulewright.systems.timelord.rules.turn import Attack, Declaration, Fighter, attacks

SHEETS = Shelf("sheets", Sheet)
BOXES = Shelf("boxes", Boxes)
UNTOLD = Shelf("untold", Untold)
STATUS = Shelf("status", Status)
DECLARATIONS = Shelf("declarations", Declaration)
TURNS = Shelf("turns", int)
VICTORY = Shelf("victory", str)
"""How the last fight ended, until the next one's first turn."""
LEFT_OVER = Shelf("left-over", bool)
"""A fight was won in the middle of a turn, and its declarations are still there."""
CHARGES = Shelf("charges", Charge)
"""The referee's alone. This and the next are keyed by `gun_key`."""
EMPTY = Shelf("empty", bool)
ANSWERS = Shelf("answers", dict[str, Any], draft=True)
"""Each seat's answers to the questionnaire."""

DEAD, DOWN = "dead", "down"
_UNHURT = Status()


def sheet_of(state: State, who: Character) -> Sheet:
    """Return a character's sheet, or refuse if there is none."""
    return require_sheet(state, SHEETS, who)


def status_of(state: State, who: Character) -> Status:
    """Return what anyone who looks can tell of a character's health."""
    return state.get(STATUS, who.id) or _UNHURT


def health_of(state: State, who: Character) -> Health:
    """Return a character's injuries, as far as this state shows them."""
    boxes, untold = state.get(BOXES, who.id), state.get(UNTOLD, who.id)
    return Health(boxes or Boxes(), untold or Untold(), status_of(state, who))


def hindrance(state: State, who: Character) -> str | None:
    """Return why a character cannot act, if it cannot. Its player's view gives the same as the referee's."""
    status, boxes = status_of(state, who), state.get(BOXES, who.id)
    if status.dead:
        return DEAD
    if boxes and boxes.at_stake:
        return "between life and death until the referee settles it"
    return DOWN if status.down else None


def store_health(scene: Scene, who: Character, health: Health) -> None:
    """Store each part of a character's health for those who may know it."""
    boxes = replace(health.boxes, at_stake=health.at_stake and not health.boxes.unknown)
    scene.put(BOXES, who.id, boxes, who.known)
    scene.put(UNTOLD, who.id, health.untold, REFEREE)
    scene.put(STATUS, who.id, health.status, who.seen)


def is_fighting(view: View) -> bool:
    """Return whether this person can tell that a fight has begun."""
    return bool(view.state.get(TURNS) or view.state.all(DECLARATIONS))


def gun_key(who: Character, item: Item) -> str:
    """Return the key of the facts about one character's gun."""
    return f"{who.id}/{fold(item.name)}"


def charge_of(state: State, rulings: Rulings, who: Character, item: Item) -> Charge | None:
    """Return a gun's charge, if it has one and charges count."""
    return blasters.charge_of(rulings, item, state.get(CHARGES, gun_key(who, item)))


def is_empty(state: State, who: Character, item: Item) -> bool:
    """Return whether a gun has run out."""
    return bool(state.get(EMPTY, gun_key(who, item)))


def fighters(state: State, declarations: Mapping[str, Declaration]) -> list[Fighter]:
    """Return those who made these declarations and can still act: real dice first, then by name."""
    declarers = filter(None, (state.get(CHARACTERS, key) for key in declarations))
    able = [who for who in declarers if not status_of(state, who).down]
    # Once their faces are given, the table can roll for the rest.
    able.sort(key=lambda who: (not declarations[who.id].real_dice, in_order(who.name)))
    return [measured(state, Fighter(who, sheet_of(state, who), declarations[who.id])) for who in able]


def measured(state: State, fighter: Fighter) -> Fighter:
    """Return a fighter with the range and move that the plan gives now, since figures may have moved."""
    who, declared = fighter.who, fighter.declared
    if declared.to:
        # The way may since have been locked, or the plan put away.
        declared = replace(declared, move=steps(state, who, declared.to) or 0)
    target = state.get(CHARACTERS, declared.target) if declared.measured else None
    weapon = (
        next((it for it in fighter.sheet.weapons if it.name == declared.weapon), None) if target else None
    )
    if target and weapon and (length := range_on_plan(state, who, target, weapon)) is not None:
        declared = declared.at_range(length, ranged=weapon.ranged)
    return fighter if declared is fighter.declared else replace(fighter, declared=declared)


def range_on_plan(state: State, who: Character, target: Character, weapon: Item) -> int | None:
    """Return how far a shot must fly, or how far there is to close by open ways."""
    return distance(state, who, target) if weapon.ranged else steps(state, who, target)


def is_cut_off(state: State, who: Character, target: Character, weapon: Item) -> bool:
    """Return whether the plan gives an attack no way to get to its target."""
    return is_apart(state, who, target) and range_on_plan(state, who, target, weapon) is None


def attacks_by(state: State, rulings: Rulings, everyone: list[Fighter]) -> list[Attack]:
    """Return these fighters' attacks, less any on someone who has left or whose sheet is out of sight."""
    targets = {}
    for key in {fighter.declared.target for fighter in everyone}:
        target, sheet = state.get(CHARACTERS, key), state.get(SHEETS, key)
        if target and sheet:
            targets[key] = (target, sheet)
    return list(attacks(rulings, everyone, targets))
