"""Memorised copies, and the ways in which a pending action is given up."""

from rulewright.errors import InputError
from rulewright.kit import Character, Ruling, Scene, Shelf, State
from rulewright.systems.tucs import timeline
from rulewright.systems.tucs.card import Deed
from rulewright.systems.tucs.timeline import INTENTS, LOST_SPELLS, QUEUE, Loss

SPENT = Shelf("spent", dict[str, int])
"""A copy counts as spent from when it is declared, and is given back if it is safely abandoned."""


def copies_left(state: State, who: Character, deed: Deed) -> int:
    return max(deed.copies - (state.get(SPENT, who.id) or {}).get(deed.name, 0), 0)


def spend(scene: Scene, who: Character, deed: Deed, copies: int = 1) -> None:
    if not deed.copies:
        return
    if copies > copies_left(scene.state, who, deed):
        raise InputError(f"{who.name} has no {deed.name} left. Choose something else, or memorise it again.")
    spent = scene.state.get(SPENT, who.id) or {}
    scene.put(SPENT, who.id, {**spent, deed.name: max(spent.get(deed.name, 0) + copies, 0)}, who.known)


def clear(scene: Scene, who: Character) -> None:
    scene.drop(QUEUE, who.id)
    scene.drop(INTENTS, who.id)


def lose_spell(scene: Scene, who: Character, ruling: Ruling | None = None) -> bool:
    """Lose the spell whose casting window this is, if there is one."""
    declared, now = scene.state.get(QUEUE, who.id), timeline.now(scene.state)
    if declared is None or now not in declared.window:
        return False
    clear(scene, who)
    lost = scene.state.get(LOST_SPELLS, who.id) or ()
    scene.put(LOST_SPELLS, who.id, (*lost, Loss(declared.action, now)), who.seen)
    scene.tell(who.seen, f"{who.name} loses {declared.action}, inside its casting window.", ruling)
    return True


def abandon(scene: Scene, who: Character, ruling: Ruling | None = None) -> None:
    """Give up an action that is not yet due. One that is due now is simultaneous, and stands."""
    declared = scene.state.get(QUEUE, who.id)
    if declared and declared.due > timeline.now(scene.state) and not lose_spell(scene, who, ruling):
        withdraw(scene, who)


def withdraw(scene: Scene, who: Character) -> None:
    """Take an action off the time line at no cost."""
    if timeline.pending(scene.state, who) and (intent := scene.state.get(INTENTS, who.id)):
        spend(scene, who, intent.deed, -1)
    clear(scene, who)
