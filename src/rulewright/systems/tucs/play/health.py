"""Damage, healing and death, and the interruption that a blow brings."""

from typing import Annotated

from rulewright import InputError
from rulewright.kit import Audience, By, Character, Number, Scene, Who, action, roll_amount
from rulewright.systems.tucs.files.fields import MOST, Quantity
from rulewright.systems.tucs.play import timeline
from rulewright.systems.tucs.play.inputs import At, Own
from rulewright.systems.tucs.play.shelves import (
    CARDS,
    DAMAGE,
    EFFECTS,
    FALLEN,
    card_of,
    damage_of,
    standing,
)
from rulewright.systems.tucs.play.spells import disturb, lose_spell
from rulewright.systems.tucs.play.victory import judge
from rulewright.systems.tucs.rules.combat import Impact
from rulewright.systems.tucs.rules.health import after_healing, is_fatal
from rulewright.systems.tucs.rules.rulings import DEATH, TIES
from rulewright.systems.tucs.rules.sheet import Card


def measure(scene: Scene, amount: str, unit: str, *, seen: Audience, known: Audience) -> int:
    """Return an amount: a number as it is, and dice as they fall or are overruled."""
    return int(amount) if amount.isdigit() else roll_amount(scene, amount, unit, seen=seen, known=known)


def hurt(scene: Scene, who: Character, points: int, *, brief: str | None = None) -> None:
    """Deal damage, which may lose a spell or kill. `brief` is as in `Scene.tell`."""
    timeline.show_time(scene, who.seen)
    scene.tell(who.seen, f"{who.name} takes {points or 'no'} damage.", brief=brief)
    disturb(scene, who, Impact(damage=points))
    if points and (card := scene.state.get(CARDS, who.id)):
        _mark(scene, who, card, damage_of(scene.state, who) + points)


def mend(scene: Scene, who: Character, points: int) -> None:
    """Heal someone who is alive, or who fell at this very TU."""
    now, card = timeline.show_time(scene, who.seen), card_of(scene.state, who)
    if scene.state.get(FALLEN, who.id) not in (None, now):
        scene.tell(who.seen, f"{who.name} is dead, and past healing.", DEATH)
        return
    scene.tell(who.seen, f"{who.name} is healed by {points}.")
    _mark(scene, who, card, after_healing(damage_of(scene.state, who), points))


def _mark(scene: Scene, who: Character, card: Card, damage: int) -> None:
    """Note the damage so far, and let it kill or revive."""
    scene.put(DAMAGE, who.id, damage, who.known)
    scene.write(who.known, "note", f"{max(card.hit_points - damage, 0)} of {card.hit_points} hit points.")
    fatal, alive = is_fatal(card, damage), standing(scene.state, who)
    if not (fatal or alive):
        timeline.show_time(scene, who.seen)
        scene.drop(FALLEN, who.id)
        scene.tell(who.seen, f"{who.name} is alive after all.")
    elif fatal and alive:
        _die(scene, who)


def _die(scene: Scene, who: Character) -> None:
    scene.put(FALLEN, who.id, timeline.show_time(scene, who.seen), who.seen)
    scene.tell(who.seen, f"{who.name} dies.", DEATH)
    disturb(scene, who, Impact(), dies=True)
    if declared := timeline.pending(scene.state, who):
        scene.tell(
            who.seen, f"{who.name}’s {declared.action} is due at this very TU, and still counts.", TIES
        )
    for key in scene.state.about(EFFECTS, who.id):
        scene.drop(EFFECTS, key)


Points = Annotated[str, Quantity("Points", help="A number, or dice such as 2d6.")]


def _by_hand(scene: Scene, who: tuple[Character, ...], points: str, what: str, at: int | None) -> int:
    timeline.moment(scene, at)
    audience = timeline.onlookers(who)
    timeline.show_time(scene, audience)
    if not points.isdigit():
        scene.write(audience, "title", f"{scene.view.seat.name}: {points} {what}")
    return measure(scene, points, what, seen=audience, known=audience)


@action("Damage", by=By.ANYONE, rolls=True)
def damage(scene: Scene, who: Own, points: Points, at: At = None) -> None:
    """Deal the same damage to each of them."""
    total = _by_hand(scene, who, points, "damage", at)
    for each in who:
        hurt(scene, each, total)
    judge(scene)


@action("Heal", by=By.ANYONE, rolls=True)
def heal(scene: Scene, who: Own, points: Points, at: At = None) -> None:
    """Heal each of them. The referee's healing brings back the dead, counting from 0."""
    total = _by_hand(scene, who, points, "healing", at)
    for each in who:
        card = card_of(scene.state, each)
        if scene.view.seat.referee and not standing(scene.state, each):
            _mark(scene, each, card, after_healing(card.hit_points, total))
        else:
            mend(scene, each, total)
    judge(scene)


@action("Set hit points", by=By.REFEREE, name="hit-points")
def set_hit_points(
    scene: Scene,
    who: Annotated[Character, Who("Who", own=True)],
    to: Annotated[int, Number("Hit points", 0, MOST, help="This interrupts no one.")],
) -> None:
    """Correct a character's hit points."""
    card = card_of(scene.state, who)
    if to > card.hit_points:
        raise InputError(f"{who.name} has at most {card.hit_points} hit points. Rewrite the card for more.")
    scene.tell(who.known, f"The referee sets {who.name}’s hit points.")
    _mark(scene, who, card, card.hit_points - to)
    judge(scene)


@action("Interrupt", by=By.REFEREE)
def interrupt(scene: Scene, who: Annotated[Character, Who("Who", own=False)], at: At = None) -> None:
    """Make a caster lose a spell that is in its casting window."""
    now = timeline.moment(scene, at)
    timeline.show_time(scene, who.seen)
    declared = timeline.pending(scene.state, who)
    if declared and declared.casting_time is not None and declared.due == now:
        scene.tell(who.seen, f"{who.name} is interrupted, but {declared.action} still goes off.", TIES)
    elif not lose_spell(scene, who):
        scene.tell(who.seen, f"{who.name} is interrupted outside any casting window, and loses nothing.")


ACTIONS = (damage, heal, set_hit_points, interrupt)
