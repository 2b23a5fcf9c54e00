"""Ordinary things: what their names mean, and which token buys them."""

import re

from rulewright.systems.timelord.rules.sheet import DEVICE_COSTS, USUAL_WOUNDS, Item, Kind

_HAND_WEAPON, _GUN, _MARVEL = 3, 4, 5
_PARTIAL_ARMOUR, _FULL_ARMOUR = 3, 4


def _weapon(kind: Kind, cost: int) -> Item:
    return Item("", cost, kind, USUAL_WOUNDS[kind])


_BLASTER = _weapon(Kind.BLASTER, _GUN)
_NAMES = {
    Item(
        "", 1
    ): "cricket ball, house keys, loose change, pen knife, penknife, string, umbrella, walking stick",
    Item(
        "", 2
    ): "binoculars, gold jewellery, mobile phone, mobile telephone, skeleton keys, transistor radio",
    Item("", 4): "car, lorry, motorbike, motorcycle, security pass, van",
    _weapon(Kind.EDGED, 2): "hunting knife, knife",
    _weapon(Kind.EDGED, _HAND_WEAPON): "axe, broadsword, cutlass, dagger, dirk, rapier, sabre, spear, sword",
    _weapon(Kind.BLUNT, _HAND_WEAPON): "club, cudgel, mace, truncheon",
    _weapon(Kind.RANGED, _HAND_WEAPON): "bow, crossbow, longbow",
    Item("", 3, Kind.FIREARM, 4): "flintlock, flintlock pistol, musket, muzzle loading pistol",
    _weapon(Kind.FIREARM, _GUN): "firearm, gun, handgun, machine gun, pistol, revolver, rifle, shotgun",
    _BLASTER: "blaster, laser gun, ray gun",
    Item("", _MARVEL, Kind.BLASTER, 8, stun=4): "dalek gun",
    Item("", 3, armour=_PARTIAL_ARMOUR): "leather armour, partial armour, shield",
    Item("", 4, armour=_FULL_ARMOUR): "armour, full armour",
}
ORDINARY = {name: item for item, names in _NAMES.items() for name in names.split(", ")}
RANKS = {"sergeant": 3, "captain": 4, "president": 5, "prince": 5, "princess": 5}

_ONLY_ALONE = {"bow", "car", "club", "gun", "knife", "shield", "string"}
"""A violin bow or a glue gun is something else."""
_HARMLESS = {"broken", "cardboard", "fake", "model", "plastic", "replica", "starting", "toy", "water"}
_ENERGY = {"blaster", "laser", "plasma", "ray"}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("armor", "armour"))


def ordinary(name: str) -> Item | None:
    """Return the ordinary thing that a name means. Its last words decide: a rusty sword is a sword."""
    if _HARMLESS.intersection(_words(name)):
        return None
    words = [word for word in _words(name.partition("(")[0]) if word not in ("a", "an", "the")]
    for start in range(len(words)):
        ending = " ".join(words[start:])
        if ending in ORDINARY and not (start and ending in _ONLY_ALONE):
            found = ORDINARY[ending]
            return _BLASTER if found.kind is Kind.FIREARM and _ENERGY.intersection(words) else found
    return None


def price_of(item: Item) -> int:
    """Return the least token that buys an item, or 0 if that is for the referee to judge."""
    if item.device:
        return DEVICE_COSTS[item.device]
    usual = ordinary(item.name) or Item("")
    prices = [usual.cost]
    if item.kind and (item.kind is not usual.kind or item.wounds > usual.wounds):
        plain = _GUN if item.kind in (Kind.FIREARM, Kind.BLASTER) else _HAND_WEAPON
        prices.append(_MARVEL if item.wounds > USUAL_WOUNDS[item.kind] else plain)
    if item.armour:
        prices.append(3 if item.armour <= _PARTIAL_ARMOUR else 4 if item.armour <= _FULL_ARMOUR else _MARVEL)
    return max(prices)


def price_of_rank(name: str) -> int:
    """Return the least token that buys a rank, or 0 if that is for the referee to judge."""
    return max((RANKS.get(word, 0) for word in _words(name)), default=0)
