"""Spending a spell's copies, and the ways in which a pending action is given up."""

from rulewright.kit import Character, Ruling, Scene
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.shelves import INTENTS, LOST_SPELLS, QUEUE, SPENT, Loss, copies_left
from rulewright.systems.tucs.rules.combat import Fate, Impact, fate
from rulewright.systems.tucs.rules.rulings import INTERRUPTION
from rulewright.systems.tucs.rules.sheet import Deed


def spend(scene: Scene, who: Character, deed: Deed, copies: int = 1) -> None:
    """Use up copies of a spell, or give them back if the number is negative."""
    if not deed.copies:
        return
    if copies > copies_left(scene.state, who, deed):
        scene.refuse_for_now(f"{who.name} has no {deed.name} left. Choose another, or memorise it again.")
    spent = scene.state.get(SPENT, who.id) or {}
    scene.put(SPENT, who.id, {**spent, deed.name: max(spent.get(deed.name, 0) + copies, 0)}, who.known)


def clear(scene: Scene, who: Character) -> None:
    """Take an action off the time line."""
    scene.drop(QUEUE, who.id)
    scene.drop(INTENTS, who.id)


def withdraw(scene: Scene, who: Character) -> None:
    """Take an action off the time line, and give back the copy of a spell."""
    if timeline.pending(scene.state, who) and (intent := scene.state.get(INTENTS, who.id)):
        spend(scene, who, intent.deed, -1)
    clear(scene, who)


def lose_spell(scene: Scene, who: Character, ruling: Ruling | None = None) -> bool:
    """Lose the spell whose casting window this is, and return whether there was one."""
    declared, now = scene.state.get(QUEUE, who.id), timeline.now(scene.state)
    if declared is None or now not in declared.window:
        return False
    clear(scene, who)
    lost = scene.state.get(LOST_SPELLS, who.id) or ()
    scene.put(LOST_SPELLS, who.id, (*lost, Loss(declared.action, now)), who.seen)
    scene.tell(who.seen, f"{who.name} loses {declared.action}, inside its casting window.", ruling)
    return True


def disturb(scene: Scene, who: Character, dealt: Impact, *, dies: bool = False) -> None:
    """Let an impact lose or cancel a character's pending action, if it does."""
    declared = timeline.pending(scene.state, who)
    if declared is None:
        return
    outcome = fate(dealt, declared.window, timeline.now(scene.state), dies=dies)
    if outcome is Fate.LOST:
        lose_spell(scene, who, INTERRUPTION)
    elif outcome is Fate.CANCELLED:
        if not dies:
            scene.tell(who.seen, f"That cancels {declared.action}.", INTERRUPTION)
        withdraw(scene, who)
