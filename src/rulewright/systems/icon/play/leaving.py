"""Taking those who go off stage out of open rolls and rounds."""

from collections.abc import Sequence
from typing import Any

from rulewright.kit import EVERYONE, Character, Scene, Shelf, is_abandoned
from rulewright.systems.icon.play import fights
from rulewright.systems.icon.play.health import hindrance
from rulewright.systems.icon.play.open_rolls import open_rolls
from rulewright.systems.icon.play.shelves import COMPLICATIONS, DODGES, FIGHTERS, PLANS, ROUND

_OF_THE_MOMENT: tuple[Shelf[Any], ...] = (PLANS, DODGES, FIGHTERS, COMPLICATIONS)


def leave(scene: Scene, leaving: Sequence[Character]) -> None:
    """Call off every roll by or against them, and end a fight that has no foe left."""
    view, number = scene.view, scene.state.get(ROUND)
    _call_off_rolls(scene, {who.id for who in leaving})
    # As in judging a victory, everyone in sight counts until the first round is over.
    fighters = [who for who in view.characters if number == 1 or scene.state.get(FIGHTERS, who.id)]
    if is_abandoned(view, [*fighters, *leaving], leaving, lambda who: not hindrance(view.state, who)):
        fights.clear(scene)
        if number:
            scene.tell(EVERYONE, "The fight is over. Back to free posting.")
    for who in leaving:
        for shelf in _OF_THE_MOMENT:
            scene.drop(shelf, who.id)


def _call_off_rolls(scene: Scene, gone: set[str]) -> None:
    rolls = [(roll, roll.terms) for roll in open_rolls(scene.state) if roll.terms]
    off = {roll.key for roll, terms in rolls if not gone.isdisjoint((*terms.members, terms.target))}
    dodges = {terms.awaits for roll, terms in rolls if roll.key in off}
    off |= dodges - {terms.awaits for roll, terms in rolls if roll.key not in off}
    for roll, _ in rolls:
        if roll.key in off:
            roll.drop(scene)
            scene.tell(roll.witnesses(scene).seen, f"The roll is called off: {roll.first.purpose}")
