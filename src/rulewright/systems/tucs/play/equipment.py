"""Changing a card at the table: saving an attack or a spell, and memorising spells afresh."""

from dataclasses import replace
from typing import Annotated

from rulewright import InputError
from rulewright.kit import By, Scene, Text, action, give_sheet
from rulewright.systems.tucs.files.reading import read_deed
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.inputs import Own
from rulewright.systems.tucs.play.shelves import INTENTS, SPENT, card_of
from rulewright.systems.tucs.play.spells import spend
from rulewright.systems.tucs.rules.sheet import MAX_DEEDS

_HELP = "Such as: long sword (+1 to hit), or Fireball (casting time 3, 5d6, several targets, save for half)."


@action("Save an attack or spell", by=By.ANYONE)
def equip(scene: Scene, who: Own, line: Annotated[str, Text("Attack or spell", 300, help=_HELP)]) -> None:
    """Save an attack or spell on a card, in place of any of the same name."""
    for each in who:
        card = card_of(scene.state, each)
        deed = read_deed(line, card.size)
        former = card.deed(deed.name)
        deeds = [deed if it == former else it for it in card.deeds] if former else [*card.deeds, deed]
        if len(deeds) > MAX_DEEDS:
            raise InputError(f"A card holds {MAX_DEEDS} attacks and spells. Remove some under Cast.")
        give_sheet(scene, each, replace(card, deeds=tuple(sorted(deeds, key=lambda it: it.spell))))
        scene.tell(each.known, f"{each.name} has {deed.name}: {deed.details}.")


@action("Memorise spells again", by=By.REFEREE)
def memorise(scene: Scene, who: Own) -> None:
    """Restore every spent spell, except one that is being cast."""
    for each in who:
        scene.drop(SPENT, each.id)
        if timeline.pending(scene.state, each) and (intent := scene.state.get(INTENTS, each.id)):
            spend(scene, each, intent.deed)
        scene.tell(each.known, f"{each.name} memorises every spell again.")


ACTIONS = (equip, memorise)
