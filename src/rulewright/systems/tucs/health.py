"""Damage, healing and death, and the interruption that a blow brings."""

from typing import Annotated

from rulewright.errors import InputError
from rulewright.kit import Audience, By, Character, Number, Scene, Several, Shelf, State, Tone, Who, action
from rulewright.systems.tucs import timeline
from rulewright.systems.tucs.card import CARDS, Card, card_of
from rulewright.systems.tucs.inputs import MOST, Amount, At, roll_amount
from rulewright.systems.tucs.rulings import DEATH, INTERRUPTION, TIES
from rulewright.systems.tucs.spells import abandon, lose_spell
from rulewright.systems.tucs.timeline import EFFECTS, FALLEN

DAMAGE = Shelf("damage", int)
"""What is kept is the damage, so that a card can be rewritten in mid-fight."""


def hit_points(state: State, who: Character, card: Card) -> int:
    return max(card.hit_points - (state.get(DAMAGE, who.id) or 0), 0)


def measure(scene: Scene, amount: str, what: str, *, seen: Audience, known: Audience) -> int:
    """Roll an amount that the referee may overrule. Its dice tell its formula, so they go to `known`."""
    if amount.isdigit():
        return int(amount)
    with scene.rolling(seen=known, known=known, secret=known) as dice:
        rolled = roll_amount(dice, amount)
    total = min(max(int(scene.overrule(str(rolled), ())), 0), MOST)
    scene.conclude(seen, str(total), Tone.PLAIN, f"{total} {what}")
    if total != rolled:
        scene.write(known, "note", f"The referee overrules the dice, which said: {rolled}.")
    return total


def hurt(scene: Scene, who: Character, points: int) -> None:
    timeline.show_time(scene, who.seen)
    scene.tell(who.seen, f"{who.name} takes {points or 'no'} damage.")
    if points:
        lose_spell(scene, who, INTERRUPTION)
        if card := scene.state.get(CARDS, who.id):
            _mark(scene, who, card, (scene.state.get(DAMAGE, who.id) or 0) + points)


def mend(scene: Scene, who: Character, points: int) -> None:
    now, card = timeline.show_time(scene, who.seen), card_of(scene.state, who)
    if scene.state.get(FALLEN, who.id) not in (None, now):
        scene.tell(who.seen, f"{who.name} is dead, and past healing.", DEATH)
        return
    scene.tell(who.seen, f"{who.name} is healed by {points}.")
    _mark(scene, who, card, max((scene.state.get(DAMAGE, who.id) or 0) - points, 0))


def _mark(scene: Scene, who: Character, card: Card, damage: int) -> None:
    """Note the damage so far, and let it kill or revive."""
    scene.put(DAMAGE, who.id, damage, who.known)
    left, standing = card.hit_points - damage, timeline.standing(scene.state, who)
    scene.write(who.known, "note", f"{max(left, 0)} of {card.hit_points} hit points.")
    if left > 0 and not standing:
        timeline.show_time(scene, who.seen)
        scene.drop(FALLEN, who.id)
        scene.tell(who.seen, f"{who.name} is alive after all.")
    elif left <= 0 and standing:
        _die(scene, who)


def _die(scene: Scene, who: Character) -> None:
    scene.put(FALLEN, who.id, timeline.show_time(scene, who.seen), who.seen)
    scene.tell(who.seen, f"{who.name} dies.", DEATH)
    abandon(scene, who, INTERRUPTION)
    if declared := timeline.pending(scene.state, who):
        scene.tell(
            who.seen, f"{who.name}’s {declared.action} is due at this very TU, and still counts.", TIES
        )
    for key, effect in scene.state.all(EFFECTS).items():
        if effect.bearer == who.id:
            scene.drop(EFFECTS, key)


Own = Annotated[tuple[Character, ...], Several("Who", own=True)]
Points = Annotated[str, Amount("Points", help="A number, or dice such as 2d6.")]


def _by_hand(scene: Scene, who: tuple[Character, ...], points: str, what: str, at: int | None) -> int:
    timeline.moment(scene, at)
    audience = timeline.onlookers(who)
    timeline.show_time(scene, audience)
    if not points.isdigit():
        scene.write(audience, "title", f"{scene.view.seat.name}: {points} {what}")
    return measure(scene, points, what, seen=audience, known=audience)


@action("Damage", by=By.ANYONE, rolls=True)
def damage(scene: Scene, who: Own, points: Points, at: At = None) -> None:
    total = _by_hand(scene, who, points, "damage", at)
    for each in who:
        hurt(scene, each, total)


@action("Heal", by=By.ANYONE, rolls=True)
def heal(scene: Scene, who: Own, points: Points, at: At = None) -> None:
    """The referee's healing brings back the dead, counting from 0."""
    total = _by_hand(scene, who, points, "healing", at)
    for each in who:
        card = card_of(scene.state, each)
        if scene.view.seat.referee and not timeline.standing(scene.state, each):
            _mark(scene, each, card, max(card.hit_points - total, 0))
        else:
            mend(scene, each, total)


@action("Set hit points", by=By.REFEREE, name="hit-points")
def set_hit_points(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=True)],
    to: Annotated[int, Number("Hit points", 0, MOST, help="This interrupts no one.")],
) -> None:
    card = card_of(scene.state, who)
    if to > card.hit_points:
        raise InputError(f"{who.name} has at most {card.hit_points} hit points. Rewrite the card for more.")
    scene.tell(who.known, f"The referee sets {who.name}’s hit points.")
    _mark(scene, who, card, card.hit_points - to)


@action("Interrupt", by=By.REFEREE)
def interrupt(scene: Scene, who: Annotated[Character, Who("Who", own=False)], at: At = None) -> None:
    now = timeline.moment(scene, at)
    timeline.show_time(scene, who.seen)
    declared = timeline.pending(scene.state, who)
    if declared and declared.casting_time is not None and declared.due == now:
        scene.tell(who.seen, f"{who.name} is interrupted, but {declared.action} still goes off.", TIES)
    elif not lose_spell(scene, who):
        scene.tell(who.seen, f"{who.name} is interrupted outside any casting window, and loses nothing.")


ACTIONS = (damage, heal, set_hit_points, interrupt)
