"""Taking those who go off stage off the time line."""

from collections.abc import Sequence
from functools import partial

from rulewright.kit import REFEREE, Character, Role, Scene, is_abandoned
from rulewright.systems.tucs.play import effects, timeline
from rulewright.systems.tucs.play.counting import end_fight
from rulewright.systems.tucs.play.shelves import (
    EFFECTS,
    FALLEN,
    INTENTS,
    LOST_SPELLS,
    QUEUE,
    RESULT,
    SKIPPED,
    standing,
)
from rulewright.systems.tucs.play.spells import withdraw


def leave(scene: Scene, leaving: Sequence[Character]) -> None:
    """Withdraw what is declared by and against them, and end a fight that has no foe left."""
    view = scene.view
    declared = any(view.state.get(QUEUE, who.id) for who in view.characters if who.role is not Role.HIDDEN)
    begun = declared or timeline.public_now(view.state) > 0 or view.state.get(RESULT) is not None
    if begun and is_abandoned(view, view.characters, leaving, partial(standing, view.state)):
        end_fight.function(scene)
    for who in leaving:
        _take_off(scene, who)
    gone = {who.id for who in leaving if who.role is not Role.HIDDEN}
    for who in view.characters:
        intent = scene.state.get(INTENTS, who.id)
        if (
            intent
            and intent.targets
            and gone.issuperset(intent.targets)
            and timeline.pending(scene.state, who)
        ):
            withdraw(scene, who)
            scene.tell(who.seen, f"{who.name}’s target is gone. Declare again.")


def _take_off(scene: Scene, who: Character) -> None:
    """Leave a character with nothing that names a TU, since it may come back at any."""
    withdraw(scene, who)
    scene.drop(SKIPPED, who.id)
    scene.drop(LOST_SPELLS, who.id)
    if not standing(scene.state, who):
        scene.put(FALLEN, who.id, -1, who.seen)
    for key, effect in scene.state.about(EFFECTS, who.id).items():
        scene.drop(EFFECTS, key)
        scene.write(REFEREE, "note", f"{effects.title(scene.state, effect)} lapses off stage.")
