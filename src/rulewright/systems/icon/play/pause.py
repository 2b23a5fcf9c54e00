"""A roll's way from the dice, through the pause for Courage, to its end."""

from dataclasses import replace

from rulewright import InputError
from rulewright.chance import GivenDice
from rulewright.kit import REFEREE, Character, Scene, State
from rulewright.systems.icon.play import courage, dodges
from rulewright.systems.icon.play.conclusions import conclude, name_the_winner
from rulewright.systems.icon.play.health import hindrance
from rulewright.systems.icon.play.odds import roll_odds
from rulewright.systems.icon.play.open_rolls import PARTS, OpenRoll, Part, Stage, open_rolls
from rulewright.systems.icon.play.rounds import take_action
from rulewright.systems.icon.play.shelves import COMPLICATIONS
from rulewright.systems.icon.rules.checks import Throw, add_up, cast, net_result, penalty, raised
from rulewright.systems.icon.rules.group_checks import Contest
from rulewright.systems.icon.rules.rulings import DROPPING_OUT, OPEN_DODGE
from rulewright.systems.icon.rules.terms import Kind, Terms

MAX_OPEN = 20
_AGAINST_A_NUMBER = (Kind.TEST, Kind.ATTACK, Kind.HEALING)
_AWAITED = (Kind.DODGE, Kind.ATTACK, Kind.EXTENDED)
"""The end of one of these can free another roll, or leave one waiting for someone who cannot act."""


def begin(scene: Scene, terms: Terms, parts: dict[Character, Part]) -> OpenRoll:
    """Return a new roll, and give its odds. Nothing is stored until `carry_on`."""
    members = list(parts)
    roll = OpenRoll(scene.new_id(), replace(terms, members=tuple(who.id for who in members)), parts)
    scene.expect(roll_odds(scene.view, roll, members[:1] if roll.contested else members))
    return roll


def alone(scene: Scene, terms: Terms, who: Character, part: Part, *, immediate: bool = False) -> None:
    """Take one character's roll from its start as far as it can go."""
    carry_on(scene, throw(scene, begin(scene, terms, {who: part}), who, immediate=immediate), who)


def throw(scene: Scene, roll: OpenRoll, who: Character, *, immediate: bool = False) -> OpenRoll:
    """Throw the hand that a member's part holds, and return the roll with those dice."""
    part, before = roll.parts[who], len(scene.dice.faces)
    assert part.hand
    with scene.rolling(seen=part.seen(who), known=part.known(who), secret=part.known(who)) as dice:
        thrown = cast(dice, scene.rulings, part.hand)
    if not immediate:
        take_action(scene, who)
    flag_complication(scene, who, thrown, part.purpose)
    named = len(roll.parts) > 1 or part.kind is Kind.OPPOSED
    hand = replace(part.hand, thrown=thrown, name=who.name if named else "")
    faces = tuple(scene.dice.faces[before:])
    return roll.having(who, replace(part, stage=Stage.WAIT, hand=hand, faces=faces, typed=scene.typed))


def flag_complication(scene: Scene, who: Character, thrown: Throw, purpose: str) -> None:
    """Tell the referee of a 1 on the Drama Die."""
    if thrown.complication:
        scene.put(COMPLICATIONS, who.id, purpose, REFEREE)


def carry_on(scene: Scene, roll: OpenRoll, roller: Character | None = None) -> None:
    """Take a roll as far as it goes without anyone's choice. `roller` has only just thrown."""
    terms = roll.terms
    if terms is None:
        return  # This is a preview, for someone who may not know the terms.
    roll = _numbered(scene, roll)
    if not (terms.awaits or (roll.contested and roll.at(Stage.ROLL))):
        for who in roll.at(Stage.WAIT):
            roll = roll.staged(who, Stage.COURAGE) if _may_choose(scene, roll, who) else roll.pledging(who, 0)
    if len(roll.at(Stage.DONE)) == len(roll.parts):
        conclude(scene, roll)
        if terms.kind in _AWAITED:
            resume(scene)
        return
    roll.store(scene)
    if roller:
        _show_result(scene, roll, roller)


def resume(scene: Scene) -> None:
    """Go on with each roll that waits in vain: for a dodge that is over, or for someone who cannot act."""
    # Going on with one can change the others, so they are read afresh each time.
    while roll := next((it for it in open_rolls(scene.state) if _waits_in_vain(scene.state, it)), None):
        if roll.terms and roll.terms.awaits:
            [who] = roll.parts
            scene.announce(who, who.seen, f"{who.name}: {roll.first.purpose}")
            carry_on(scene, replace(roll, terms=dodges.against_finished_dodge(scene, roll.terms)[0]), who)
        elif remaining := without_the_fallen(scene, roll):
            carry_on(scene, remaining)


def _waits_in_vain(state: State, roll: OpenRoll) -> bool:
    if roll.terms is None:
        return False
    return bool(_fallen(state, roll) or (roll.terms.awaits and not dodges.is_open(state, roll.terms)))


def _fallen(state: State, roll: OpenRoll) -> list[Character]:
    return [who for who in roll.at(Stage.ROLL) if hindrance(state, who)]


def without_the_fallen(scene: Scene, roll: OpenRoll) -> OpenRoll | None:
    """Return a roll without the members who can no longer throw, or None if that ends it."""
    assert roll.terms
    fallen = _fallen(scene.state, roll)
    if not fallen:
        return roll
    roll.drop(scene)
    for who in fallen:
        reason = f"{who.name} is {hindrance(scene.state, who)}, and drops out: {roll.parts[who].purpose}"
        scene.tell(who.seen, reason, DROPPING_OUT)
    parts = {who: part for who, part in roll.parts.items() if who not in fallen}
    if not parts:
        scene.tell(roll.witnesses(scene).seen, "No one is left to roll, so it is called off.")
        return None
    if roll.contested:
        name_the_winner(scene, roll, Contest.LOSE if roll.parts[fallen[0]] is roll.first else Contest.WIN)
        return None
    gone = {who.id for who in fallen}
    members = tuple(it for it in roll.terms.members if it not in gone)
    return replace(roll, terms=replace(roll.terms, members=members), parts=parts)


def _numbered(scene: Scene, roll: OpenRoll) -> OpenRoll:
    """Return the roll with each new part placed after that character's other open rolls."""
    for who, part in roll.parts.items():
        if not part.order:
            # Counted from what the sender can see, since the count is stored and the refusal is told.
            orders = [it.order for it in scene.view.state.about(PARTS, who.id).values()]
            if len(orders) >= MAX_OPEN:
                raise InputError(f"{who.name} has {MAX_OPEN} rolls open. Finish some first.")
            roll = roll.having(who, replace(part, order=max(orders, default=0) + 1))
    return roll


def _may_choose(scene: Scene, roll: OpenRoll, who: Character) -> bool:
    """Return whether to pause: if Courage could matter, or if not pausing would tell a secret."""
    part, most = roll.parts[who], courage.most(scene.state, scene.rulings, who)
    assert roll.terms
    assert part.hand
    assert part.hand.thrown
    if not most or (part.hand.thrown.all_ones and part.kind is not Kind.OPPOSED):
        return False
    seen, _, informed = roll.witnesses(scene)
    if part.kind not in _AGAINST_A_NUMBER or scene.settle(seen) != scene.settle(informed):
        return True
    hands = (replace(part.hand, courage=points) for points in (0, most))
    plain, bold = (roll.terms.chance("", scene.rulings, (hand,)).roll(GivenDice(())) for hand in hands)
    return bool(plain != bold)


def _show_result(scene: Scene, roll: OpenRoll, who: Character) -> None:
    part = roll.parts[who]
    assert part.hand
    assert part.hand.thrown
    known, secret = part.known(who), roll.witnesses(scene).secret
    with scene.rolling(seen=known, known=known, secret=secret) as dice:
        if roll.terms and roll.terms.awaits:
            add_up(dice, scene.rulings, part.hand, part.hand.thrown)
            dice.note("The attack waits for the target’s dodge.", secret=False, ruling=OPEN_DODGE.id)
        elif roll.terms and part.kind in _AGAINST_A_NUMBER:
            add_up(dice, scene.rulings, part.hand, part.hand.thrown)
            lost = penalty(dice, scene.rulings, part.hand)
            dice.note(f"The difficulty is {raised(roll.terms.difficulty, lost)}.", secret=True)
        else:
            net_result(dice, scene.rulings, part.hand, part.hand.thrown)
    if part.stage is Stage.COURAGE:
        scene.write(known, "story", f"{who.name} may spend Courage.", brief="Before Courage", opens=roll.key)
