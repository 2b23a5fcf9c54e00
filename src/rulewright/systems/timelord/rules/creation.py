"""The rules for a companion built from tokens, and the least change that makes a build keep them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rulewright.kit import Findings, Problem, Rulings, counted, listed
from rulewright.systems.timelord.rules.abilities import COMMON, Ability
from rulewright.systems.timelord.rules.items import price_of, price_of_rank
from rulewright.systems.timelord.rules.rulings import EXPERIENCE_CAP
from rulewright.systems.timelord.rules.sheet import DEVICE_COSTS, Item, Sheet
from rulewright.systems.timelord.rules.tokens import Outlay, Payment, pay, starting_tokens

ROLLS = 4


def price(sheet: Sheet, ability: Ability) -> int:
    """Return the value of the token that bought an ability. Experience takes none."""
    return max(ability.value - sheet.learned(ability.name), 0)


def purchases(sheet: Sheet) -> list[Item]:
    """Return the items and the rank that were bought with tokens."""
    return [item for item in (*sheet.equipment, sheet.rank) if item and item.cost]


def costs(sheet: Sheet) -> list[int]:
    """Return the value of each token that the build has used."""
    prices = [price(sheet, ability) for ability in sheet.as_built().abilities]
    return [cost for cost in (*prices, *(item.cost for item in purchases(sheet)), *sheet.spent) if cost]


def payment(sheet: Sheet) -> Payment:
    """Return how the starting tokens pay for the build."""
    return pay(starting_tokens(sheet.rolls or ()), costs(sheet))


def purse(sheet: Sheet) -> Outlay:
    """Return the most that the starting tokens can pay for."""
    return Outlay.of(starting_tokens(sheet.rolls or ()).elements())


def check(sheet: Sheet, rulings: Rulings, *, whole: bool = True) -> Findings:
    """Return what breaks the creation rules. They do not bind a ready-made sheet.

    Missing abilities count only if the sheet is meant to be `whole`.
    """
    findings = Findings(list(_orphans(sheet)) if whole else [])
    if not sheet.rolls:
        return findings
    built = sheet.as_built()
    findings.problems += _limits(built, sheet, rulings)
    findings.notes += _advice(sheet)
    missing = [name for name in COMMON if not built.value(name)]
    if whole and missing:
        findings.problems.append(Problem("common-abilities", f"Give {listed(missing)} a value.", "creation"))
    paid = payment(sheet)
    if paid.short:
        findings.problems.append(Problem("tokens", f"{_shortfall(built)} {mending(built)}", "creation"))
    elif missing and not findings.problems and not _search(built, 0):
        message = f"That leaves too little for {listed(missing)}. {mending(built)}"
        findings.problems.append(Problem("tokens", message, "creation"))
    else:
        findings.figures["tokens_left"] = {str(value): count for value, count in paid.left.items()}
    return findings


def _orphans(sheet: Sheet) -> Iterator[Problem]:
    for ability in sheet.abilities:
        if not sheet.value(ability.under) and not sheet.rolls:
            message = f"{ability.name} is under {ability.under}, which has no value. Give it one."
            yield Problem("common-abilities", message, f"abilities.{ability.name}")


def _limits(sheet: Sheet, now: Sheet, rulings: Rulings) -> Iterator[Problem]:
    """Yield what is out of range in a sheet as it was built. The grants that it has `now` can only help."""
    for ability in sheet.abilities:
        name, place, allowed = ability.name, f"abilities.{ability.name}", COMMON[ability.under]
        value = ability.value if rulings[EXPERIENCE_CAP] else price(sheet, ability)
        cap = max(sheet.value(ability.under), now.value(ability.under))
        if ability.common and value not in allowed:
            nearest = min(max(value, allowed[0]), allowed[-1])
            message = f"A companion’s {name} is from {allowed[0]} to {allowed[-1]}, not {value}."
            yield Problem("range", f"{message} Make it {nearest}.", place)
        elif min(value, now.value(name)) > cap > 0:
            message = f"{name} {value} may not be above its common ability, {ability.under} {cap}."
            yield Problem("special-cap", f"{message} Lower it to {cap}.", place)
    for item in purchases(sheet):
        if item.device and item.cost != (cost := DEVICE_COSTS[item.device]):
            message = f"The {item.device} takes a token of {cost}, not {item.cost}."
            yield Problem("device-cost", message, f"equipment.{item.name}")


def _advice(sheet: Sheet) -> Iterator[Problem]:
    strength = sheet.value("Strength")
    if strength and sheet.value("Cheat Death") < (advised := advised_cheat_death(strength)):
        message = f"At Strength {strength}, the book urges Cheat Death {advised}."
        yield Problem("cheat-death", message, "abilities.Strength")
    if sheet.value("Size") == 5:
        yield Problem("size", "Size 5 means a child or a very small adult.", "abilities.Size")
    if free := [item.name for item in (*sheet.equipment, sheet.rank) if item and not item.cost]:
        yield Problem("found", f"With no cost, {listed(free)} must have been gained in play.", "creation")
    for item in purchases(sheet):
        usual = price_of_rank(item.name) if item is sheet.rank else price_of(item)
        if item.cost < usual and not item.device:
            message = f"The {item.name} takes a token of {usual}, and only a {item.cost} was paid."
            yield Problem("price", message, f"equipment.{item.name}")
    if sheet.granted:
        changes = listed(f"{each.name} {each.value:+}" for each in sheet.granted)
        yield Problem("granted", f"The sheet says that the referee granted {changes}.", "creation")


def advised_cheat_death(strength: int) -> int:
    """Return the Cheat Death that the book advises for this Strength."""
    return 2 if strength <= 3 else 1 if strength == 4 else 0


def _shortfall(sheet: Sheet) -> str:
    spent, held = Outlay.of(costs(sheet)), purse(sheet)
    if spent.all > held.all:
        return f"This build costs the worth of {spent.all} one-point tokens, and the rolls give {held.all}."
    small, over = (
        ("1", spent.ones - held.ones) if spent.ones > held.ones else ("1 and 2", spent.twos - held.twos)
    )
    return (
        f"The total is within the budget, but a token never splits: the items of value {small} are "
        f"{counted(over, 'one-point token')} short."
    )


class _Mend(NamedTuple):
    """Compared in this order: the points moved, the things changed, and how many common ones those are."""

    points: int = 0
    changes: int = 0
    commons: int = 0
    steps: tuple[str, ...] = ()

    def then(self, name: str, old: int, new: int) -> "_Mend":
        if old == new:
            return self
        step = f"{'raise' if new > old else 'lower'} {name} to {new}" if new else f"drop {name}"
        commons = self.commons + (name in COMMON)
        return _Mend(self.points + abs(new - old), self.changes + 1, commons, (*self.steps, step))


Mends = dict[Outlay, _Mend]


@lru_cache(maxsize=64)
def mending(sheet: Sheet) -> str:
    """Return, in words, the smallest change after which the tokens pay for the build and its finishing."""
    # Most builds are a point or two out, and a small bound keeps the search small.
    for bound in (1, 2, 4, 8, 16):
        if mends := _search(sheet, bound):
            return f"The smallest change that mends it: {listed(min(mends.values()).steps)}."
    return "No change of 16 points or fewer mends it. Start with lower values."


def _search(sheet: Sheet, bound: int) -> Mends:
    held = purse(sheet)

    def vary(mends: Mends, name: str, old: int, values: Iterable[int], free: int = 0) -> Mends:
        return _best(
            (spent, mend.then(name, old + free, value + free))
            for value in values
            for outlay, mend in mends.items()
            if mend.points + abs(value - old) <= bound and (spent := outlay.plus(value)).within(held)
        )

    mends = {Outlay.of(sheet.spent): _Mend()}
    for common, allowed in COMMON.items():
        branches: list[tuple[Outlay, _Mend]] = []
        for cap in allowed:
            # One that is still to be chosen needs its token too, and no value of it counts as a change.
            branch = vary(mends, common, sheet.value(common) or cap, [cap])
            for special in sheet.specials(common):
                learned = special.value - price(sheet, special)
                values = range(max(cap - learned, 0) + 1)
                branch = vary(branch, special.name, price(sheet, special), values, learned)
            branches += branch.items()
        mends = _best(branches)
    for item in purchases(sheet):
        mends = vary(mends, item.name, item.cost, [item.cost, 0])
    return mends


def _best(candidates: Iterable[tuple[Outlay, _Mend]]) -> Mends:
    best: Mends = {}
    for outlay, mend in candidates:
        if outlay not in best or mend < best[outlay]:
            best[outlay] = mend
    return best


def affordable(sheet: Sheet, ability: Ability | None = None) -> list[int]:
    """Return what an ability could be, or a new item cost, leaving enough for all eight commons."""
    rest = sheet.having(ability, 0) if ability else sheet
    held, outlays = purse(sheet), {Outlay.of(costs(rest))}
    for name, allowed in COMMON.items():
        if not rest.value(name) and not (ability and ability.name == name):
            # A value above 3 costs more in every way than a 3, which every range includes.
            outlays = {outlay.plus(value) for outlay in outlays for value in range(allowed[0], 4)}
    return [value for value in range(1, 7) if any(outlay.plus(value).within(held) for outlay in outlays)]
