"""Changing a card at the table: its attacks, spells, items and numbers."""

from dataclasses import replace
from itertools import chain, count
from typing import Annotated

from rulewright import InputError
from rulewright.kit import Belongings, By, Character, Scene, Text, View, Who, action, give_sheet, listed
from rulewright.systems.tucs.files import phrases
from rulewright.systems.tucs.files.fields import AC, HIT_POINTS, ITEM, SAVE, THAC0
from rulewright.systems.tucs.files.reading import read_deed
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.inputs import Own
from rulewright.systems.tucs.play.shelves import INTENTS, SPENT, card_of
from rulewright.systems.tucs.play.spells import spend, withdraw
from rulewright.systems.tucs.rules import arms
from rulewright.systems.tucs.rules.rulings import HANDING_OVER
from rulewright.systems.tucs.rules.sheet import MAX_DEEDS, MAX_ITEMS, Card, Peril

_HELP = "Such as: long sword (+1 to hit); Fireball (casting time 3, 5d6, several targets); or carries rope."


@action("Save an attack or spell", by=By.ANYONE, reviewed=True)
def equip(scene: Scene, who: Own, line: Annotated[str, Text("Attack or spell", 300, help=_HELP)]) -> None:
    """Save an attack or spell on a card, in place of any of the same name. `carries rope` adds an item."""
    items = [ITEM.read(item, None) for item in phrases.items(line)]
    for each in who:
        card = card_of(scene.state, each)
        if items:
            _store(scene, each, replace(card, items=(*card.items, *items)))
            scene.tell(each.known, f"{each.name} carries {listed(items)}.")
            continue
        deed = read_deed(line, card.size)
        former = card.deed(deed.name)
        if deed.then and card.after(deed) is deed:
            raise InputError(
                f"{each.name} has no attack called {deed.then} to follow it. Save that one first."
            )
        if former and not (deed.then or deed.spell):
            deed = replace(deed, then=former.then)
        deeds = [deed if it == former else it for it in card.deeds] if former else [*card.deeds, deed]
        _store(scene, each, replace(card, deeds=tuple(deeds)))
        scene.tell(each.known, f"{each.name} has {deed.name}: {deed.details}.")


def _store(scene: Scene, who: Character, card: Card) -> None:
    """Store a changed card, with its attacks first, and with no routine leading to one that is gone."""
    if len(card.deeds) > MAX_DEEDS or len(card.items) > MAX_ITEMS:
        raise InputError(
            f"A card holds {MAX_DEEDS} attacks and spells, and as many items. Edit the card to remove some."
        )
    deeds = (replace(it, then="") if it.then and card.after(it) is it else it for it in card.deeds)
    give_sheet(scene, who, replace(card, deeds=tuple(sorted(deeds, key=lambda it: it.spell))))


@action("Go up a level", by=By.ANYONE, reviewed=True)
def improve(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=True)],
    hit_points: Annotated[int | None, replace(HIT_POINTS, help="The new most. This is no healing.")] = None,
    thac0: Annotated[int | None, THAC0] = None,
    ac: Annotated[int | None, replace(AC, help="")] = None,
    save: Annotated[int | None, replace(SAVE, help="For all five. Edit the card to set one.")] = None,
) -> None:
    """Write a new level's numbers on a card. TUCS has no tables of its own for them. Damage stays."""
    card = card_of(scene.state, who)
    improved = replace(
        card,
        hit_points=hit_points or card.hit_points,
        thac0=card.thac0 if thac0 is None else thac0,
        ac=card.ac if ac is None else ac,
        saves=tuple((peril, save) for peril in Peril) if save else card.saves,
    )
    if (hit_points, thac0, ac, save) == (None,) * 4:
        raise InputError("Give the new hit points, THAC0, AC or save.")
    _store(scene, who, improved)
    numbers = f"{improved.hit_points} hit points, THAC0 {improved.thac0} and AC {improved.ac}"
    scene.tell(who.known, f"{who.name} now has {numbers}{f', and saves on {save}' if save else ''}.")


def _carried(view: View, who: Character) -> list[str]:
    card = card_of(view.state, who)
    return [*(it.name for it in card.deeds if not (it.spell or arms.natural(it.name))), *card.items]


def _hand_over(scene: Scene, giver: Character, taker: Character, name: str) -> None:
    mine, theirs = card_of(scene.state, giver), card_of(scene.state, taker)
    weapon = mine.deed(name)
    if weapon is None or name in mine.items:
        left = list(mine.items)
        left.remove(name)
        _store(scene, giver, replace(mine, items=tuple(left)))
        _store(scene, taker, replace(theirs, items=(*theirs.items, name)))
        return
    declared = timeline.pending(scene.state, giver)
    if declared and declared.action == name:
        withdraw(scene, giver)
        scene.tell(giver.seen, f"{giver.name} must declare something else.")
    # A routine closes over the gap.
    others = (
        replace(it, then=weapon.then) if mine.after(it) is weapon else it
        for it in mine.deeds
        if it is not weapon
    )
    _store(scene, giver, replace(mine, deeds=tuple(others)))
    free = next(it for it in chain([name], (f"{name[:55]} {n}" for n in count(2))) if not theirs.deed(it))
    # A speed that came from the weapon's name or its owner's size is now its own.
    ruling = weapon.ruling if free == name and arms.weapon(name) else ""
    _store(
        scene,
        taker,
        replace(theirs, deeds=(*theirs.deeds, replace(weapon, name=free, ruling=ruling, then=""))),
    )
    scene.tell(taker.known, f"{taker.name} has {free}, with the same figures.", HANDING_OVER)


@action("Memorise spells again", by=By.REFEREE)
def memorise(scene: Scene, who: Own) -> None:
    """Restore every spent spell, except one that is being cast."""
    for each in who:
        scene.drop(SPENT, each.id)
        if timeline.pending(scene.state, each) and (intent := scene.state.get(INTENTS, each.id)):
            spend(scene, each, intent.deed)
        scene.tell(each.known, f"{each.name} memorises every spell again.")


ACTIONS = (equip, memorise, improve)
BELONGINGS = Belongings(carried=_carried, hand_over=_hand_over)
