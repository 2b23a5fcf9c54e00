"""Blows and moves on a plan."""

from collections.abc import Sequence

from rulewright.kit import Character, Scene, State, area_of, is_apart, steps, walk
from rulewright.systems.tucs.rules.rulings import REACH
from rulewright.systems.tucs.rules.sheet import Deed
from rulewright.systems.tucs.rules.timeline import Intent


def reaches(state: State, who: Character, deed: Deed, target: Character) -> bool:
    """Return whether a deed can get from one figure to another."""
    return not (deed.blow and is_apart(state, who, target))


def out_of_reach(state: State, who: Character, deed: Deed, targets: Sequence[Character]) -> str | None:
    """Return why a blow cannot meet one of its targets, if it cannot."""
    for each in targets:
        if not reaches(state, who, deed, each):
            rule = f"{deed.name} needs the same one (house ruling: {REACH.id})"
            return f"{each.name} is in another area, and {rule}. Close with them first."
    return None


def nearest(state: State, who: Character, foes: Sequence[Character]) -> Character | None:
    """Return the first of the foes who are the fewest steps away, if there is a walk to any."""
    walks = {foe: steps(state, who, foe) if is_apart(state, who, foe) else 0 for foe in foes}
    known = {foe: length for foe, length in walks.items() if length is not None}
    return min(known, key=known.__getitem__, default=None)


def step(scene: Scene, who: Character, intent: Intent, targets: Sequence[Character]) -> None:
    """Carry out a move: one way towards its area, or towards where its target now is."""
    start = area_of(scene.state, who)
    if goal := intent.to or next((area_of(scene.state, each) for each in targets), None):
        walk(scene, who, goal, 1)
    if area_of(scene.state, who) == start:
        scene.tell(who.seen, f"{who.name} stays put.")
