"""A roll's way from the dice, through the pause for Courage, to its end."""

from dataclasses import replace

from rulewright.errors import InputError
from rulewright.kit import REFEREE, Character, Scene, Shelf
from rulewright.systems.icon.drama import Hand, Throw, add_up, cast, net_result, penalty, raised
from rulewright.systems.icon.play import courage, prospects
from rulewright.systems.icon.play.endings import conclude
from rulewright.systems.icon.play.open_rolls import PARTS, Kind, OpenRoll, Part, Stage, Terms
from rulewright.systems.icon.play.rounds import take_action

MAX_OPEN = 20
_AGAINST_A_NUMBER = (Kind.TEST, Kind.ATTACK, Kind.HEALING)

COMPLICATIONS = Shelf("complications", str)
"""What each character was doing when their Drama Die last showed 1."""


def begin(scene: Scene, terms: Terms, parts: dict[Character, Part]) -> OpenRoll:
    """Nothing is stored until `carry_on`."""
    roll = OpenRoll(scene.new_id(), replace(terms, members=tuple(who.id for who in parts)))
    # Counted from what the sender can see, since the count is stored and the refusal is told.
    waiting = scene.view.state.all(PARTS)
    for who, part in parts.items():
        orders = [it.order for key, it in waiting.items() if key.startswith(f"{who.id}/")]
        if len(orders) >= MAX_OPEN:
            raise InputError(f"{who.name} has {MAX_OPEN} rolls open. Finish some first.")
        roll = roll.having(who, replace(part, order=max(orders, default=0) + 1))
    return roll


def throw(scene: Scene, roll: OpenRoll, who: Character, hand: Hand, *, immediate: bool = False) -> OpenRoll:
    part, before = roll.parts[who], len(scene.dice.faces)
    if not immediate:
        take_action(scene, who)
    with scene.rolling(seen=part.seen(who), known=part.known(who), secret=part.known(who)) as dice:
        thrown = cast(dice, scene.rulings, hand)
    flag_complication(scene, who, thrown, part.purpose)
    named = len(roll.parts) > 1 or part.kind is Kind.OPPOSED
    hand = replace(hand, thrown=thrown, name=who.name if named else "")
    faces = tuple(scene.dice.faces[before:])
    return roll.having(who, replace(part, stage=Stage.WAIT, hand=hand, faces=faces, typed=scene.typed))


def flag_complication(scene: Scene, who: Character, thrown: Throw, purpose: str) -> None:
    if thrown.complication:
        scene.put(COMPLICATIONS, who.id, purpose, REFEREE)


def alone(
    scene: Scene, terms: Terms, who: Character, part: Part, hand: Hand, *, immediate: bool = False
) -> None:
    """One character's roll, from the start as far as it can go."""
    carry_on(scene, throw(scene, begin(scene, terms, {who: part}), who, hand, immediate=immediate), who)


def carry_on(scene: Scene, roll: OpenRoll, roller: Character | None = None) -> None:
    """Take a roll as far as it goes without anyone's choice. `roller` has only just thrown."""
    if not (roll.first.kind is Kind.OPPOSED and roll.at(Stage.ROLL)):
        for who in roll.at(Stage.WAIT):
            roll = roll.staged(who, Stage.COURAGE) if _may_choose(scene, roll, who) else roll.pledging(who, 0)
    if len(roll.at(Stage.DONE)) == len(roll.parts):
        conclude(scene, roll)
        return
    roll.store(scene)
    if roller:
        _show_result(scene, roll, roller)


def _may_choose(scene: Scene, roll: OpenRoll, who: Character) -> bool:
    """There is no pause that could change nothing, unless going without it would tell of a secret."""
    part, most = roll.parts[who], courage.most(scene.state, scene.rulings, who)
    assert roll.terms
    assert part.hand
    assert part.hand.thrown
    if not most or (part.hand.thrown.all_ones and part.kind is not Kind.OPPOSED):
        return False
    seen, _, informed = roll.witnesses(scene)
    if part.kind not in _AGAINST_A_NUMBER or scene.settle(seen) != scene.settle(informed):
        return True
    plain, bold = (
        prospects.chances(scene.rulings, roll.terms, (replace(part.hand, courage=it),)) for it in (0, most)
    )
    return plain != bold


def _show_result(scene: Scene, roll: OpenRoll, who: Character) -> None:
    part = roll.parts[who]
    assert part.hand
    assert part.hand.thrown
    known, secret = part.known(who), roll.witnesses(scene).secret
    with scene.rolling(seen=known, known=known, secret=secret) as dice:
        if roll.terms and part.kind in _AGAINST_A_NUMBER:
            add_up(dice, scene.rulings, part.hand, part.hand.thrown)
            lost = penalty(dice, scene.rulings, part.hand)
            dice.note(f"The difficulty is {raised(roll.terms.difficulty, lost)}.", secret=True)
        else:
            net_result(dice, scene.rulings, part.hand, part.hand.thrown)
    if part.stage is Stage.COURAGE:
        scene.tell(known, f"{who.name} may spend Courage.")
