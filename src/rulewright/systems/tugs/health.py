"""Hit Points."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from math import floor
from operator import or_
from typing import Annotated, NamedTuple

from rulewright.errors import InputError
from rulewright.kit import (
    By,
    Character,
    Number,
    Odds,
    Scene,
    Several,
    Shelf,
    State,
    Text,
    Tone,
    View,
    Who,
    action,
)
from rulewright.kit.lines import dice_line
from rulewright.kit.names import counted
from rulewright.notation import TABLE_BUDGET, parse
from rulewright.systems.tugs.library import profile_at_table
from rulewright.systems.tugs.rulings import COMBAT

MOST = 1_000_000
_DRAWN = 60


@dataclass(frozen=True)
class Health:
    left: int | None = None
    """None while unhurt, so that it follows the setting's formula."""
    most: int | None = None
    """The referee's figure, in place of the formula."""


HEALTH = Shelf("health", Health)
DOWN = Shelf("down", bool)
"""Apart from the numbers, since those who may not read them can still see someone fall."""


class HitPoints(NamedTuple):
    left: int
    most: int

    @classmethod
    def of(cls, state: State, who: Character) -> "HitPoints":
        health = state.get(HEALTH, who.id) or Health()
        most = health.most or max(1, profile_at_table(state, who).hit_points)
        return cls(most if health.left is None else min(health.left, most), most)

    def after(self, change: int) -> int:
        return max(0, min(self.left + change, self.most))


class _Amount(Text):
    """Dice, or a number, which a program may send as one."""

    def read(self, value: object, view: View | None) -> str:
        return super().read(str(value) if isinstance(value, int) else value, view)


Targets = Annotated[tuple[Character, ...], Several("Who", own=True)]
Amount = Annotated[str, _Amount("Points", 200, help="A number, or dice such as 2d6-1.")]


def _points(total: int | Fraction) -> int:
    """Armour may take a roll below 0, which does not turn a blow into a cure."""
    return max(0, min(floor(total), MOST))


def _roll(scene: Scene, title: str, who: tuple[Character, ...], amount: str) -> int:
    """One roll serves all who are caught in it."""
    seen = scene.settle(reduce(or_, (each.seen for each in who)))
    roll = parse(amount).explain(scene.dice)
    scene.write(seen, "title", f"{title}: {roll.expression}" if scene.dice.faces else title)
    if scene.dice.faces:
        pieces = roll.pieces if len(scene.dice.faces) <= _DRAWN else [str(roll)]
        scene.lines.append(dice_line(seen, str(roll), pieces, typed=scene.typed))
    points = _points(int(scene.overrule(str(_points(roll.total)), ())))
    scene.conclude(seen, str(points), Tone.PLAIN, counted(points, "point"))
    return points


def _set(scene: Scene, who: Character, left: int) -> None:
    most = HitPoints.of(scene.state, who).most
    health = scene.state.get(HEALTH, who.id) or Health()
    scene.put(HEALTH, who.id, replace(health, left=None if left == most else left), who.known)
    scene.write(who.known, "note", f"{who.name} has {left} of {counted(most, 'Hit Point')}.")
    if left and scene.state.get(DOWN, who.id):
        scene.drop(DOWN, who.id)
        scene.tell(who.seen, f"{who.name} is up again.")
    elif not left and not scene.state.get(DOWN, who.id):
        scene.put(DOWN, who.id, True, who.seen)
        scene.tell(who.seen, f"{who.name} is down.", COMBAT)


def _damage_odds(view: View, who: tuple[Character, ...], amount: str) -> list[Odds]:
    totals = parse(amount).odds(budget=TABLE_BUDGET)

    def standing(hit_points: HitPoints, name: str) -> Odds:
        outcomes = totals.map(lambda total: "up" if hit_points.after(-_points(total)) else "down")
        return Odds.of(f"{name} stays up", outcomes, {"up": Tone.GOOD, "down": Tone.BAD})

    return [standing(HitPoints.of(view.state, each), each.name) for each in who[:10]]


@action("Damage", by=By.ANYONE, rolls=True, odds=_damage_odds)
def damage(scene: Scene, who: Targets, amount: Amount) -> None:
    points = _roll(scene, "Damage", who, amount)
    for each in who:
        scene.tell(each.seen, f"{each.name} takes {points}.")
        _set(scene, each, HitPoints.of(scene.state, each).after(-points))


@action("Heal", by=By.ANYONE, rolls=True)
def heal(scene: Scene, who: Targets, amount: Amount) -> None:
    points = _roll(scene, "Healing", who, amount)
    for each in who:
        scene.tell(each.seen, f"{each.name} is healed by up to {points}.")
        _set(scene, each, HitPoints.of(scene.state, each).after(points))


@action("Set Hit Points", by=By.REFEREE, name="hit-points")
def set_hit_points(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=False)],
    left: Annotated[int | None, Number("Left", 0, MOST, help="Empty for unhurt.")] = None,
    most: Annotated[int | None, Number("Out of", 0, MOST, help="0 goes back to the formula.")] = None,
) -> None:
    if most is not None:
        scene.put(HEALTH, who.id, Health(most=most or None), who.known)
    full = HitPoints.of(scene.state, who).most
    if left is not None and left > full:
        raise InputError(f"{who.name} has {full} Hit Points when unhurt. To give more, raise that too.")
    _set(scene, who, full if left is None else left)


ACTIONS = (damage, heal, set_hit_points)
