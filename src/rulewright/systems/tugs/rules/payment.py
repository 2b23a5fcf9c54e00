"""Finding a legal way to pay for a sheet's skills, if there is one, in one pass.

Only two things are open: which skill of each cascade is bought at the full price, and where the common
points go. The opener's one extra point is all that differs between the choices, so they can be ranked:

1. A skill that needs the point to meet its archetype must have it.
2. A common skill under the cap is then best, since either purse can pay.
3. A common skill at the cap must have a common point, and an occupation skill under it a free one. The first
   is better while common points are to spare, and those are counted after every cascade that had no choice.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.systems.tugs.rules.skills import CASCADE_PURCHASE, PURCHASE, Skill


@dataclass(frozen=True)
class Bill:
    """What one skill costs, apart from the price of buying it."""

    skill: Skill
    raising: int
    """The points for its levels, apart from those that hobby points bought."""
    cap: int | None
    """The most free points that may go into it."""
    least: int = 0
    """What an archetype wants spent on it, from the common and free purses."""

    def over_cap(self, price: int) -> int:
        """Return the points that free points may not cover, if it is bought at this price."""
        return 0 if self.cap is None else max(0, price + self.raising - self.cap)


class Share(NamedTuple):
    """How one skill is paid for."""

    price: int
    """Of buying it."""
    common: int
    free: int


def pay(bills: Iterable[Bill], common_points: int) -> dict[str, Share]:
    """Return a payment that is legal if any is, with the fewest free points, whatever the bills' order."""
    ordered = sorted(bills, key=lambda bill: bill.skill.name)
    prices = _prices(ordered, common_points)
    owed = {bill.skill.name: prices[bill.skill.name] + bill.raising for bill in ordered}
    excess = {it.skill.name: it.over_cap(prices[it.skill.name]) for it in ordered if it.skill.common}
    paid = dict.fromkeys(owed, 0)
    for wanted in (excess, owed):
        for name in excess:
            more = min(wanted[name] - paid[name], common_points)
            paid[name] += more
            common_points -= more
    return {name: Share(prices[name], paid[name], owed[name] - paid[name]) for name in owed}


def _prices(bills: list[Bill], common_points: int) -> dict[str, int]:
    prices = {bill.skill.name: CASCADE_PURCHASE if bill.skill.cascade else PURCHASE for bill in bills}
    cascades = defaultdict(list)
    for bill in bills:
        if bill.skill.cascade:
            cascades[bill.skill.cascade].append(bill)

    undecided = []
    for members in cascades.values():
        opener = min(members, key=_rank)
        at_cap = next((bill for bill in members if _rank(bill) == _COMMON_AT_CAP), None)
        if at_cap and _rank(opener) == _OCCUPATION:
            undecided.append((at_cap, opener))
        else:
            prices[opener.skill.name] = PURCHASE

    spare = common_points - sum(it.over_cap(prices[it.skill.name]) for it in bills if it.skill.common)
    for count, (common, occupation) in enumerate(undecided):
        prices[(common if count < spare else occupation).skill.name] = PURCHASE
    return prices


_NEEDED, _COMMON, _OCCUPATION, _COMMON_AT_CAP, _OVER_CAP = range(5)


def _rank(bill: Bill) -> int:
    if bill.raising + CASCADE_PURCHASE < bill.least:
        return _NEEDED
    if bill.over_cap(PURCHASE):
        return _COMMON_AT_CAP if bill.skill.common else _OVER_CAP
    return _COMMON if bill.skill.common else _OCCUPATION
