"""Distances and walks between figures, for a game's range and movement."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rulewright.errors import InputError
from rulewright.kit.characters import CHARACTERS, Character
from rulewright.kit.figures import area_of, explores, move_figures, reveal_area
from rulewright.kit.inputs import Text
from rulewright.kit.names import pick_short
from rulewright.kit.plans import KNOWN_PLAN, Plan, plan_of
from rulewright.kit.scene import Scene
from rulewright.kit.state import State
from rulewright.kit.view import View

Key = TypeVar("Key", bound=Hashable)

_MOST_NEARBY = 12


def area_names(view: View) -> list[str]:
    """Return the names of the areas that someone can see."""
    plan = plan_of(view.state)
    return list(plan.named) if plan else []


AREA = Text("To area", 200, suggestions=area_names, menu=True)
"""The input for where a figure is to go. Give its value to `destination`."""


def is_apart(state: State, one: Character, other: Character) -> bool:
    """Return whether two figures are both on the plan, and in different areas."""
    start = area_of(state, one)
    return start is not None and area_of(state, other) not in (None, start)


def distance(state: State, one: Character, other: Character) -> int | None:
    """Return the fewest ways between two figures, or None if either is off the plan or nothing joins them."""
    start = area_of(state, one)
    end = start and area_of(state, other)
    plan = plan_of(state) if end else None
    return plan.distance(start, end) if plan and start and end else None


def steps(state: State, who: Character, goal: Character | str) -> int | None:
    """Return the fewest open ways to a figure or an area, or None if there is no walk to it."""
    start = area_of(state, who)
    end = start and (goal if isinstance(goal, str) else area_of(state, goal))
    plan = plan_of(state) if end else None
    return plan.distance(start, end, on_foot=True) if plan and start and end else None


def _plan_for(state: State, who: Character) -> Plan | None:
    # What the players' characters mean to do is public, so they head only for what the players know.
    return state.get(KNOWN_PLAN) if explores(state, who) else plan_of(state)


def nearby(state: State, who: Character, most: int) -> dict[str, int]:
    """Return the dozen nearest areas that a character could head for within some steps, with the steps."""
    start = area_of(state, who)
    plan = _plan_for(state, who) if start else None
    if plan is None or start is None:
        return {}
    walks = ((plan.distance(start, area, on_foot=True), area) for area in plan.goals)
    within = sorted((length, area) for length, area in walks if length and length <= most)
    return {area: length for length, area in within[:_MOST_NEARBY]}


def destination(state: State, who: Character, name: str) -> tuple[str, int]:
    """Return the area that a character is to head for and the steps to it, or refuse if it cannot."""
    plan = _plan_for(state, who)
    if plan is None or area_of(state, who) is None:
        raise InputError(f"{who.name} is not on a plan, so there is no area to go to.")
    area = name if name in plan.goals else pick_short(name, plan.named, "area")
    length = steps(state, who, area)
    if not length:
        raise InputError(f"{who.name} {'is already in' if length == 0 else 'has no open way to'} {area}.")
    return area, length


def walk(scene: Scene, who: Character, area: str, most: int) -> None:
    """Move a figure some steps towards an area, if it can go. The party sees the areas that it passes."""
    plan, start = plan_of(scene.state), area_of(scene.state, who)
    mover = scene.state.get(CHARACTERS, who.id)
    if plan and start and mover and (entered := (plan.route(start, area) or [])[:most]):
        for passed in entered[:-1] if explores(scene.state, mover) else ():
            reveal_area(scene, passed)
        move_figures(scene, [mover], entered[-1])


@dataclass(frozen=True)
class Positions(Generic[Key]):
    """Where everyone stands, as a small value for a fight that is played with no table."""

    plan: Plan
    areas: Mapping[Key, str]
    """Those who are off the plan are left out, and are within anyone's reach."""

    @classmethod
    def of(cls, state: State, fighters: Mapping[Key, Character]) -> "Positions[Key] | None":
        """Return where these characters stand, or None if none is on a plan."""
        areas = {key: area for key, who in fighters.items() if (area := area_of(state, who))}
        plan = plan_of(state) if areas else None
        return cls(plan, areas) if plan else None

    def distance(self, one: Key, other: Key, *, on_foot: bool = False) -> int | None:
        """Return the fewest ways between two, or None if nothing joins them."""
        start, end = self.areas.get(one), self.areas.get(other)
        return self.plan.distance(start, end, on_foot=on_foot) if start and end else 0

    def nearest(self, who: Key, others: Iterable[Key], *, on_foot: bool = False) -> tuple[int, list[Key]]:
        """Return the distance to the nearest of some others, and all who are that near."""
        lengths = {other: self.distance(who, other, on_foot=on_foot) for other in others}
        least = min((length for length in lengths.values() if length is not None), default=0)
        return least, [other for other, length in lengths.items() if length == least]

    def after_walk(self, who: Key, area: str, most: int) -> "Positions[Key]":
        """Return the positions after someone has gone some steps towards an area."""
        entered = (self.plan.route(self.areas[who], area) or [])[:most] if who in self.areas else []
        return replace(self, areas={**self.areas, who: entered[-1]}) if entered else self
