"""What a deed does to a target, and to the action that the target has declared.

Acting at a table, the odds of a casting window and forecasts all go by `impact` and `fate`.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

from rulewright.chance import Dice
from rulewright.kit import draw_amount
from rulewright.systems.tucs.rules.checks import MODIFIERS, Blow, Throw, saving_throw, to_hit
from rulewright.systems.tucs.rules.sheet import Card, Condition, Deed, Save
from rulewright.systems.tucs.rules.timeline import TU_PER_ROUND, Effect

Who = TypeVar("Who")


class Impact(NamedTuple):
    """What a deed does to one target. An amount is None if the deed has none of it."""

    damage: int | None = None
    healing: int | None = None
    rounds: int | None = None
    """How long the deed's effect lasts, or its poison takes to set in."""
    condition: Condition | None = None


class Fate(IntEnum):
    """What becomes of a declared action. Of two fates, the greater is the one that comes first."""

    STANDS = 0
    LOST = 1
    """Inside its casting window, so the spell is spent."""
    CANCELLED = 2
    """Outside any casting window, at no cost."""


class Defence(NamedTuple):
    """A target's numbers against one deed."""

    ac: int
    save: int
    advantage: int = 0
    """What the target's state adds to the attack roll."""

    @classmethod
    def of(cls, card: Card, deed: Deed, advantage: int = 0) -> "Defence":
        """Return the numbers on a card."""
        return cls(card.ac, card.save(deed.against), advantage)


def impact(deed: Deed, rolled: Impact, *, hit: bool, saved: bool) -> Impact:
    """Return what comes to one target of the amounts that were `rolled` for all."""
    if not hit:
        return Impact()
    if not saved:
        return rolled._replace(condition=deed.condition)
    left = rolled.damage and (rolled.damage // 2 if deed.save is Save.HALF else 0)
    return Impact(left, rolled.healing)


def fate(dealt: Impact, window: range, now: int, *, dies: bool = False) -> Fate:
    """Return what an impact does to its target's declared action, which has this casting `window`."""
    stopped = dies or (dealt.rounds and dealt.condition is Condition.STUNNED)
    if now in window and (stopped or dealt.damage):
        return Fate.LOST
    # What is due at this very TU is simultaneous.
    return Fate.CANCELLED if stopped and now < window.stop else Fate.STANDS


def strike(dice: Dice, deed: Deed, thac0: int, defences: Sequence[Defence]) -> tuple[Impact, ...]:
    """Roll a deed, and return its impact on each target. The dice fall as they do at a table."""
    hits = [
        not deed.attack or to_hit(dice, thac0, it.ac, deed.bonus + it.advantage) is Blow.HIT
        for it in defences
    ]
    damage, healing = draw(dice, deed.damage), draw(dice, deed.healing)
    saves = [bool(deed.save) and saving_throw(dice, it.save, 0) is Throw.SAVED for it in defences]
    rolled = Impact(damage, healing, draw(dice, deed.rounds))
    return tuple(impact(deed, rolled, hit=hit, saved=saved) for hit, saved in zip(hits, saves, strict=True))


def poisoning(dice: Dice, poison: str, save: int) -> Impact:
    """Roll what a poison does when it sets in."""
    saved = saving_throw(dice, save, 0) is Throw.SAVED
    damage = draw_amount(dice, poison)
    return Impact() if saved else Impact(damage)


def draw(dice: Dice, amount: str) -> int | None:
    """Roll one of a deed's amounts, if it has that one."""
    return draw_amount(dice, amount) if amount else None


def effect_of(deed: Deed, rounds: int, bearer: str, now: int) -> Effect:
    """Return the effect that a deed leaves behind."""
    name = f"Poison from {deed.name}" if deed.poison else deed.name
    return Effect(name, now, now + rounds * TU_PER_ROUND, bearer, deed.condition, deed.poison)


def advantage(borne: Iterable[Effect], now: int) -> int:
    """Return what a target's effects add to an attack. A stun that begins at this TU adds nothing."""
    stunned = any(it.condition is Condition.STUNNED and it.began < now < it.ends for it in borne)
    return MODIFIERS["target stunned"] * stunned


def next_targets(who: Who, done: Deed, targets: Sequence[Who], following: Deed) -> tuple[Who, ...]:
    """Return whom the next deed is aimed at: the same, unless only one of the two is meant for a friend."""
    if following.kindly != done.kindly or not following.aimed:
        return ()
    kept = tuple(targets[: following.targets])
    return tuple(each for each in kept if each != who) if following.attack and who in kept else kept
