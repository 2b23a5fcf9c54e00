"""Improving an officer, with experience or with Development Points that were left over."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulewright import InputError
from rulewright.kit import Findings, Rulings, counted
from rulewright.systems.icon.rules.creation import charges, check, courage_from, receipt, without_dice
from rulewright.systems.icon.rules.pack import Pack
from rulewright.systems.icon.rules.rulings import BUDGET, EDGE_BUDGET
from rulewright.systems.icon.rules.sheet import HIGHEST_ATTRIBUTE, USUAL_SKILL, Sheet, Skill


class Improvement(NamedTuple):
    """A sheet after a purchase, and how the purchase was paid for."""

    sheet: Sheet
    experience: int
    points: int
    """Development Points that were left over from creation."""


@lru_cache(maxsize=1024)
def unspent(sheet: Sheet, pack: Pack, rulings: Rulings) -> int:
    """Return the Development Points left over from creation. A sheet that is held to no budget has none."""
    if sheet.template not in pack.templates or sheet.overlay not in pack.overlays:
        return 0
    spent = sum(charge.points for charge in receipt(sheet, pack, rulings))
    return max(rulings[BUDGET] + sheet.experience_spent - spent, 0)


def improved(sheet: Sheet, purchase: Sheet, pack: Pack, rulings: Rulings) -> Improvement:
    """Return a sheet with a purchase made, from experience and then from unspent Development Points."""
    after = sheet.plus(purchase)
    bill = list(charges(sheet, after, rulings))
    if not bill or any(charge.points < 0 for charge in bill):
        raise InputError(f"That would not improve {sheet.name}. Name a higher level, or a new advantage.")
    price, spare = sum(charge.points for charge in bill), unspent(sheet, pack, rulings)
    if price > sheet.experience + spare:
        also = f" and {counted(spare, 'unspent Development Point')}" if spare else ""
        raise InputError(f"That costs {price}, and {sheet.name} has {sheet.experience} experience{also}.")
    experience = min(price, sheet.experience)
    after = replace(
        after,
        courage=sheet.courage + courage_from(after, pack) - courage_from(sheet, pack),
        experience=sheet.experience - experience,
        experience_spent=sheet.experience_spent + experience,
    )
    # Left-over points are bound by the limit on edges, as they were at creation.
    binding = (
        {"specialization", EDGE_BUDGET.id} if price > experience and purchase.edges else {"specialization"}
    )
    broken = [it for it in check(after, pack, rulings).problems if it.rule in binding]
    Findings([*without_dice(sheet, after), *broken]).insist()
    return Improvement(after, experience, price - experience)


@lru_cache(maxsize=256)
def affordable(sheet: Sheet, pack: Pack, rulings: Rulings) -> dict[str, int]:
    """Return the price of each attribute and skill that can be raised by 1 now, by its phrase."""
    attributes = sheet.attributes.items()
    purchases = {
        f"{it} {at + 1}": Sheet(attributes={it: at + 1})
        for it, at in attributes
        if 0 < at < HIGHEST_ATTRIBUTE
    }
    for skill in sheet.skills:
        if skill.level < USUAL_SKILL:
            raised = Skill(skill.name, skill.on, skill.level + 1)
            purchases[str(raised)] = Sheet(skills=(raised,))
    prices = {}
    for phrase, purchase in purchases.items() if sheet.experience or unspent(sheet, pack, rulings) else ():
        with suppress(InputError):
            _, experience, points = improved(sheet, purchase, pack, rulings)
            prices[phrase] = experience + points
    return prices
