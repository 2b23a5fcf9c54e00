"""What a change of setting would do to a character. No sheet is ever rewritten to fit."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulewright.kit import Rulings, counted
from rulewright.systems.tugs.rules.creation import Appraisal, appraise
from rulewright.systems.tugs.rules.renaming import Renamer
from rulewright.systems.tugs.rules.setting import Setting
from rulewright.systems.tugs.rules.sheet import Sheet


class Impact(NamedTuple):
    """What a new setting does to one character."""

    breaks: list[str]
    """The problems that it would have, and does not have now."""
    moves: list[str]
    """The numbers that would follow the new setting."""


def impact(sheet: Sheet, old: Setting, new: Setting, rulings: Rulings, renamer: Renamer) -> Impact:
    """Return what changing from the `old` setting to the `new` does to a sheet."""
    before, after = appraise(sheet, old, rulings), appraise(renamer.sheet(sheet), new, rulings)
    had = {(problem.rule, problem.place) for problem in before.problems}
    breaks = [problem.message for problem in after.problems if (problem.rule, problem.place) not in had]
    return Impact(breaks, list(_moves(before, after, renamer)))


def _moves(before: Appraisal, after: Appraisal, renamer: Renamer) -> Iterator[str]:
    def numbers(appraisal: Appraisal) -> Mapping[str, int]:
        profile, left = appraisal.profile, appraisal.receipt.left._asdict()
        unspent = {f"Unspent {purse} points": points for purse, points in left.items()}
        return profile.attributes | profile.secondary | profile.familiar | unspent

    was = renamer.keys("pool", renamer.keys("skill", renamer.keys("attribute", numbers(before))))
    now = numbers(after)
    for name in {**was, **now}:
        if was.get(name) != now.get(name):
            yield f"{name}: {was.get(name, 'none')} → {now.get(name, 'none')}"
    old, new = before.profile, after.profile
    had = {renamer.name("gift", it) for it in old.gifts}
    had |= {renamer.name("drawback", it) for it in old.drawbacks}
    for name in sorted(had ^ {*new.gifts, *new.drawbacks}):
        yield f"{name}: {'gained' if name in (*new.gifts, *new.drawbacks) else 'lost'}"
    for name in [it for it in old.weapons if renamer.name("item", it) not in new.weapons]:
        yield f"{name}: no longer a weapon"
    if old.armour != new.armour:
        yield f"Armour: {old.armour} → {new.armour}"
    unbought = (old.levels.keys() & new.levels.keys()) - old.familiar.keys()
    if moved := sum(old.levels[name] != new.levels[name] for name in unbought):
        yield f"A new level in {counted(moved, 'unbought skill')}"
